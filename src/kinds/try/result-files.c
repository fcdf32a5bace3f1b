#include "kinds/try/result-files.h"

#include "base/error.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

char *cla_result_file_name_backup(const char *path)
{
    return g_strconcat(path, ".before-try", NULL);
}

static gboolean check(const char *path, GError **error)
{
    g_autofree char *backup = cla_result_file_name_backup(path);
    GStatBuf status;

    if (!*path || (g_lstat(path, &status) == 0 && !S_ISREG(status.st_mode)))
        return cla_fail(error, CLA_ERROR_INPUT, _("--result takes a plain file, which “%s” is not"),
                        path);
    return g_lstat(backup, &status) != 0 ||
           cla_fail(error, CLA_ERROR_INPUT,
                    _("%s is your file from before an earlier try; rename or remove it first"),
                    backup);
}

gboolean cla_result_files_check(char *const *paths, GError **error)
{
    for (; *paths; paths++)
        if (!check(*paths, error))
            return FALSE;
    return TRUE;
}

gboolean cla_result_files_set_aside(char *const *paths, GError **error)
{
    if (!cla_result_files_check(paths, error))
        return FALSE;
    for (char *const *path = paths; *path; path++) {
        g_autofree char *backup = cla_result_file_name_backup(*path);

        if (g_rename(*path, backup) != 0 && errno != ENOENT) {
            cla_fail(error, CLA_ERROR_INPUT, _("Cannot write %s: %s"), backup, g_strerror(errno));
            cla_result_files_put_back(paths);
            return FALSE;
        }
    }
    return TRUE;
}

void cla_result_files_put_back(char *const *paths)
{
    for (; *paths; paths++) {
        g_autofree char *backup = cla_result_file_name_backup(*paths);

        g_rename(backup, *paths);
    }
}

GBytes *cla_result_file_take(const char *path)
{
    GStatBuf status;

    if (g_lstat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return NULL;

    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);

    /* One that stays would pass for the next turn's. */
    return g_unlink(path) == 0 && file ? g_mapped_file_get_bytes(file) : NULL;
}
