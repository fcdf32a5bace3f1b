#include "base/input-store.h"

#include "base/file.h"

#include <glib/gstdio.h>

static char *find_path(const char *name)
{
    return g_build_filename(g_get_user_cache_dir(), "clarena", "inputs", name, NULL);
}

char *cla_input_store_save(gconstpointer data, gsize size)
{
    g_autofree char *name = g_compute_checksum_for_data(G_CHECKSUM_SHA256, data, size);
    g_autofree char *folder = find_path(NULL);
    g_autofree char *path = find_path(name);

    g_mkdir_with_parents(folder, 0700);
    /* With no old file there is no wait for the disk, and a damaged one does not stay. */
    g_unlink(path);
    if (!g_file_set_contents_full(
            path, data, (gssize) size,
            G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0600, NULL))
        return NULL;
    return g_steal_pointer(&name);
}

GBytes *cla_input_store_load(const char *name)
{
    /* It comes from a run file. */
    if (!g_regex_match_simple("^[0-9a-f]{64}\\z", name, G_REGEX_RAW, 0))
        return NULL;

    g_autofree char *path = find_path(name);
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    if (!file)
        return NULL;

    g_autoptr(GBytes) data = g_mapped_file_get_bytes(file);
    g_autofree char *sum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, data);
    return g_str_equal(sum, name) ? g_steal_pointer(&data) : NULL;
}

void cla_input_store_trim(void)
{
    g_autofree char *folder = find_path(NULL);

    cla_file_trim_folder(folder, (guint64) CLA_INPUT_STORE_GIB << 30);
}
