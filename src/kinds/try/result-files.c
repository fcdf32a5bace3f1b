#include "kinds/try/result-files.h"

#include "base/error.h"
#include "base/text.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

char *cla_result_file_name_backup(const char *path)
{
    return g_strconcat(path, ".before-try", NULL);
}

GStrv cla_result_files_list_distinct(char *const *paths)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GStrv distinct = g_new0(char *, 1);

    for (; paths && *paths; paths++)
        if (g_hash_table_add(seen, g_canonicalize_filename(*paths, NULL)))
            cla_text_append(&distinct, *paths);
    return distinct;
}

static gboolean check(const char *path, GError **error)
{
    g_autofree char *backup = cla_result_file_name_backup(path);
    GStatBuf status;

    if (!*path || (g_lstat(path, &status) == 0 && !S_ISREG(status.st_mode)))
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("A result must be a plain file, which “%s” is not"), path);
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

/* The contents are held too, for a program that empties the folder. */
typedef struct {
    char *path;
    GMappedFile *contents;
    mode_t mode;
} Original;

static void clear_original(gpointer data)
{
    g_free(((Original *) data)->path);
    g_mapped_file_unref(((Original *) data)->contents);
}

static gboolean set_aside(GArray *originals, const char *path, GError **error)
{
    g_autofree char *backup = cla_result_file_name_backup(path);
    GStatBuf status;

    if (g_lstat(path, &status) != 0)
        return TRUE;

    g_autoptr(GMappedFile) contents = g_mapped_file_new(path, FALSE, error);
    if (!contents)
        return FALSE;
    if (g_rename(path, backup) != 0)
        return cla_fail(error, CLA_ERROR_INPUT, _("Cannot write %s: %s"), backup,
                        g_strerror(errno));
    g_array_append_vals(originals,
                        &(Original){g_strdup(path), g_steal_pointer(&contents), status.st_mode}, 1);
    return TRUE;
}

GArray *cla_result_files_set_aside(char *const *paths, GError **error)
{
    g_autoptr(GArray) originals = g_array_new(FALSE, FALSE, sizeof(Original));

    g_array_set_clear_func(originals, clear_original);
    if (!cla_result_files_check(paths, error))
        return NULL;
    for (; *paths; paths++) {
        if (!set_aside(originals, *paths, error)) {
            cla_result_files_put_back(originals, NULL);
            return NULL;
        }
    }
    return g_steal_pointer(&originals);
}

static gboolean put_back(const Original *original, GError **error)
{
    g_autofree char *backup = cla_result_file_name_backup(original->path);
    g_autofree char *folder = g_path_get_dirname(original->path);
    gsize length = g_mapped_file_get_length(original->contents);

    if (g_rename(backup, original->path) == 0)
        return TRUE;
    g_mkdir_with_parents(folder, 0777);
    return g_file_set_contents_full(
        original->path, length ? g_mapped_file_get_contents(original->contents) : "",
        (gssize) length, G_FILE_SET_CONTENTS_CONSISTENT, (int) (original->mode & 0777), error);
}

void cla_result_files_put_back(const GArray *originals, GError **error)
{
    for (guint i = 0; i < originals->len; i++)
        if (!put_back(&g_array_index(originals, Original, i), error))
            error = NULL;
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
