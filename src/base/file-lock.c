#include "base/file-lock.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <sys/file.h>
#include <unistd.h>

gboolean cla_file_lock_take(int fd)
{
    return flock(fd, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

gboolean cla_file_lock_is_held(const char *path)
{
    /* Merely opening a pipe or a device has effects. */
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return FALSE;

    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return FALSE;

    gboolean held = flock(fd, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    close(fd);
    return held;
}

gboolean cla_file_lock_check_free(const char *path, GError **error)
{
    if (!cla_file_lock_is_held(path))
        return TRUE;
    return cla_fail(error, CLA_ERROR_INPUT, _("Cannot write %s: %s"), path,
                    _("a run that is still going has it"));
}
