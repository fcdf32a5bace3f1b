#include "base/binary-cache.h"

#include "base/file.h"

#include <glib/gstdio.h>
#include <string.h>

#define MAX_BYTES (256 << 20)
#define MAX_ENTRY_BYTES (MAX_BYTES / 8)
#define BAR_SUFFIX ".barred"

/* An entry is the SHA-256 of its key and its binary, in hexadecimal, and then the binary. */
#define SEAL_LENGTH 64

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
    g_autofree char *folder = cla_binary_cache_folder();
    g_autofree char *sum = seal(key, binary);
    g_autoptr(GString) contents = g_string_new(sum);

    g_string_append_len(contents, g_bytes_get_data(binary, NULL),
                        (gssize) g_bytes_get_size(binary));
    if (contents->len > MAX_ENTRY_BYTES)
        return;
    write_file(key, "", contents->str, contents->len);
    cla_file_trim_folder(folder, MAX_BYTES);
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
