#include "core/file.h"

#include "core/error.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

char *cla_file_read(const char *path, int most_mib, gsize *length, GError **error)
{
    GStatBuf status;
    char *text = NULL;

    if (g_stat(path, &status) == 0 &&
        (!S_ISREG(status.st_mode) || status.st_size > (gint64) most_mib << 20))
        cla_fail(error, CLA_ERROR_INPUT, _("%s is not a file of at most %d MiB"), path, most_mib);
    else
        g_file_get_contents(path, &text, length, error);
    return text;
}
