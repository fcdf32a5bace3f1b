#include "base/file.h"

#include "base/error.h"
#include "base/text.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>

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

gboolean cla_file_has_extension(const char *name, const char *extension)
{
    const char *dot = strrchr(name, '.');

    return dot && g_ascii_strcasecmp(dot, extension) == 0;
}

gsize cla_file_count_mark(const char *bytes, gsize length)
{
    return length >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

char *cla_file_copy_lines(const char *bytes, gsize length)
{
    gsize mark = cla_file_count_mark(bytes, length);
    char *lines = g_strndup(length ? bytes + mark : "", length - mark);

    for (char *next = lines; (next = strchr(next, '\r')); next++)
        *next = next[1] == '\n' ? '\r' : '\n';
    return lines;
}

char *cla_file_to_text(const char *bytes, gsize length, GError **error)
{
    if (length == 0 || !memchr(bytes, '\0', length))
        return cla_file_copy_lines(bytes, length);
    cla_fail(error, CLA_ERROR_INPUT, _("this is not text, or it is in UTF-16; save it as UTF-8"));
    return NULL;
}

void cla_file_plain_spaces(char **text)
{
    g_autofree char *valid = g_utf8_make_valid(*text, -1);
    GString *plain = g_string_new(NULL);

    for (const char *next = valid; *next; next = g_utf8_next_char(next)) {
        gunichar character = g_utf8_get_char(next);

        g_string_append_unichar(
            plain, g_unichar_type(character) == G_UNICODE_SPACE_SEPARATOR ? ' ' : character);
    }
    cla_text_take(text, g_string_free(plain, FALSE));
}

char *cla_file_read_attribute(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *text = NULL;

    return cla_text_line(g_file_get_contents(path, &text, NULL, NULL) ? text : "");
}

typedef struct {
    char *path;
    gint64 touched;
    guint64 size;
} Entry;

static int compare_latest_first(gconstpointer a, gconstpointer b)
{
    gint64 first = ((const Entry *) a)->touched;
    gint64 second = ((const Entry *) b)->touched;

    return (first < second) - (first > second);
}

void cla_file_trim_folder(const char *folder, guint64 most_bytes)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    guint64 total = 0;

    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        GStatBuf status;

        if (g_lstat(path, &status) == 0 && status.st_size > 0)
            g_array_append_vals(
                entries, &(Entry){g_steal_pointer(&path), status.st_mtime, status.st_size}, 1);
    }
    g_array_sort(entries, compare_latest_first);
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);

        total += entry->size;
        if (total > most_bytes)
            g_unlink(entry->path);
        g_free(entry->path);
    }
}
