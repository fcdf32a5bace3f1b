#include "fuzz.h"

#include <ftw.h>
#include <glib/gstdio.h>
#include <stdlib.h>

static char *folder;

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int kind, G_GNUC_UNUSED struct FTW *place)
{
    return g_remove(path);
}

static void remove_folder(void)
{
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *fuzz_folder(void)
{
    if (!folder) {
        folder = g_dir_make_tmp("clarena-fuzz-XXXXXX", NULL);
        g_setenv("XDG_CONFIG_HOME", folder, TRUE);
        g_setenv("XDG_DATA_HOME", folder, TRUE);
        atexit(remove_folder);
    }
    return folder;
}

char *fuzz_write(const char *name, const guint8 *data, gsize size)
{
    char *path = g_build_filename(fuzz_folder(), name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);

    g_mkdir_with_parents(parent, 0700);
    g_unlink(path);
    g_assert_true(g_file_set_contents_full(path, size ? (const char *) data : "", (gssize) size,
                                           G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    return path;
}

void fuzz_assert_either(gconstpointer result, const GError *error)
{
    g_assert_true(result ? !error : error && *error->message);
}

void fuzz_assert_harmless(const char *text)
{
    g_assert_true(g_utf8_validate(text, -1, NULL));
    g_assert_null(strpbrk(text, "\033\a\b"));
}
