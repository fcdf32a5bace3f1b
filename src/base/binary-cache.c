#include "base/binary-cache.h"

#include <glib/gstdio.h>
#include <string.h>

#define MAX_BYTES (256 << 20)
#define MAX_ENTRY_BYTES (MAX_BYTES / 8)
#define BAR_SUFFIX ".barred"

/* An entry is the SHA-256 of its key and its binary, in hexadecimal, and then the binary. */
#define SEAL_LENGTH 64

typedef struct {
    char *path;
    gint64 used;
    gsize size;
} Entry;

char *cla_binary_cache_folder(void)
{
    return g_build_filename(g_get_user_cache_dir(), "clarena", "programs", NULL);
}

static char *find_path(const char *name, const char *suffix)
{
    g_autofree char *folder = cla_binary_cache_folder();

    return g_strconcat(folder, "/", name, suffix, NULL);
}

char *cla_binary_cache_key(const char *owner, const char *options, const char *source)
{
    g_autofree char *all = g_strjoin("\n", owner, options, source, NULL);

    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
}

static char *seal(const char *key, GBytes *binary)
{
    return g_compute_hmac_for_data(G_CHECKSUM_SHA256, (const guchar *) key, strlen(key),
                                   g_bytes_get_data(binary, NULL), g_bytes_get_size(binary));
}

GBytes *cla_binary_cache_load(const char *key)
{
    g_autofree char *path = find_path(key, "");
    g_autofree char *contents = NULL;
    gsize size = 0;
    GStatBuf status;

    if (g_stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_size > MAX_ENTRY_BYTES || !g_file_get_contents(path, &contents, &size, NULL) ||
        size <= SEAL_LENGTH)
        return NULL;

    g_autoptr(GBytes) binary = g_bytes_new(contents + SEAL_LENGTH, size - SEAL_LENGTH);
    g_autofree char *expected = seal(key, binary);
    if (memcmp(contents, expected, SEAL_LENGTH) != 0)
        return NULL;
    g_utime(path, NULL);
    return g_steal_pointer(&binary);
}

static int compare_latest_first(gconstpointer a, gconstpointer b)
{
    gint64 first = ((const Entry *) a)->used;
    gint64 second = ((const Entry *) b)->used;

    return (first < second) - (first > second);
}

static void trim(void)
{
    g_autofree char *folder = cla_binary_cache_folder();
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    gsize total = 0;

    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = find_path(name, "");
        GStatBuf status;

        if (!g_str_has_suffix(name, BAR_SUFFIX) && g_lstat(path, &status) == 0)
            g_array_append_vals(
                entries, &(Entry){g_steal_pointer(&path), status.st_mtime, status.st_size}, 1);
    }
    g_array_sort(entries, compare_latest_first);
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);

        total += entry->size;
        if (total > MAX_BYTES)
            g_unlink(entry->path);
        g_free(entry->path);
    }
}

static void write_file(const char *name, const char *suffix, const char *contents, gsize size)
{
    g_autofree char *folder = cla_binary_cache_folder();
    g_autofree char *path = find_path(name, suffix);

    g_mkdir_with_parents(folder, 0700);
    g_file_set_contents_full(path, contents, (gssize) size,
                             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                             0600, NULL);
}

void cla_binary_cache_save(const char *key, GBytes *binary)
{
    g_autofree char *sum = seal(key, binary);
    g_autoptr(GString) contents = g_string_new(sum);

    g_string_append_len(contents, g_bytes_get_data(binary, NULL),
                        (gssize) g_bytes_get_size(binary));
    if (contents->len > MAX_ENTRY_BYTES)
        return;
    write_file(key, "", contents->str, contents->len);
    trim();
}

void cla_binary_cache_bar(const char *owner)
{
    write_file(owner, BAR_SUFFIX, "", 0);
}

gboolean cla_binary_cache_are_barred(const char *owner)
{
    g_autofree char *path = find_path(owner, BAR_SUFFIX);

    return g_file_test(path, G_FILE_TEST_EXISTS);
}
