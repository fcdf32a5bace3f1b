#include "app/added-sdks.h"

#include "app/settings.h"
#include "base/error.h"
#include "base/text.h"
#include "engine/discovery/sdk-search.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

/* The names of .icd files in the user's own folder of them. */
#define SETTING "added-sdks"

gboolean cla_added_sdks_add(const char *path, GError **error)
{
    g_autofree char *icd = cla_sdk_search_register(path, error);
    g_autofree char *name = icd ? g_path_get_basename(icd) : NULL;

    if (name)
        cla_settings_include(SETTING, name, TRUE);
    return name != NULL;
}

void cla_added_sdks_append(char ***paths)
{
    g_autofree char *folder = cla_sdk_search_own_folder();
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);

    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);

        if (cla_settings_has(SETTING, name) && g_file_test(path, G_FILE_TEST_EXISTS))
            cla_text_append(paths, path);
    }
}

gboolean cla_added_sdks_remove(const char *path, GError **error)
{
    g_autofree char *name = g_path_get_basename(path);

    if (g_unlink(path) != 0 && errno != ENOENT)
        return cla_fail(error, CLA_ERROR_FAULT, _("Cannot delete %s: %s"), path, g_strerror(errno));
    cla_settings_include(SETTING, name, FALSE);
    return TRUE;
}
