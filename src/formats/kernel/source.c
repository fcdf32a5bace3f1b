#include "formats/kernel/source.h"

#include "base/error.h"
#include "base/file.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

/* These match bytes, since comments, literals and the prose of directives may be in any encoding.
 */
#define COMMENT "//[^\\n]*+|/\\*(?:[^*]++|\\*(?!/))*+(?:\\*/)?"
#define LITERAL "\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|'(?:[^'\\\\\\n]++|\\\\.)*+'"
#define PROSE "#\\s*+(?:if\\s++0\\b(?:[^#]++|#(?!\\s*+e(?:ndif|l)))*+|(?:error|warning)[^\\n]*+)"
#define ODD_SPACE "\\xC2\\xA0|\\xE2\\x80[\\x80-\\x8B\\xAF]|\\xE3\\x80\\x80|\\xEF\\xBB\\xBF"
#define ODD_MARK "\\xE2\\x80[\\x90-\\x9F]|\\xE2\\x88\\x92"

/* The first match of @pattern in the code of @source, or NULL. */
static const char *find_in_code(const char *source, const char *pattern)
{
    g_autofree char *whole =
        g_strconcat("(?:" COMMENT "|" LITERAL "|" PROSE ")(*SKIP)(*FAIL)|", pattern, NULL);
    g_autoptr(GRegex) regex = g_regex_new(whole, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int start = 0;

    return g_regex_match(regex, source, 0, &match) && g_match_info_fetch_pos(match, 0, &start, NULL)
               ? source + start
               : NULL;
}

gunichar cla_source_find_odd_space(const char *source)
{
    const char *space = find_in_code(source, ODD_SPACE);

    return space ? g_utf8_get_char(space) : 0;
}

/* No compiler takes those. */
static gboolean check_marks(const char *source, GError **error)
{
    const char *place = find_in_code(source, ODD_MARK);
    guint line = 1;

    if (!place)
        return TRUE;
    for (; source < place; source++)
        line += *source == '\n';

    g_autofree char *mark = g_strndup(place, g_utf8_next_char(place) - place);
    return cla_fail(
        error, CLA_ERROR_INPUT,
        _("line %u: the code has the typographic character %s (U+%04X); type a plain \", ' "
          "or - in its place"),
        line, mark, g_utf8_get_char(mark));
}

char *cla_source_read(const char *path, GError **error)
{
    g_autofree char *bytes = NULL;
    gsize size = 0;
    GStatBuf status;

    if (g_stat(path, &status) != 0 || g_access(path, R_OK) != 0) {
        cla_fail(error, CLA_ERROR_INPUT, _("%s: cannot be read: %s"), path, g_strerror(errno));
        return NULL;
    }
    if (!S_ISREG(status.st_mode) || status.st_size > CLA_SOURCE_MAX_BYTES) {
        cla_fail(error, CLA_ERROR_INPUT, _("%s: a kernel must be a plain file of at most 4 MiB"),
                 path);
        return NULL;
    }
    if (!g_file_get_contents(path, &bytes, &size, error))
        return NULL;

    g_autofree char *source = cla_file_to_text(bytes, size, error);

    if (source && check_marks(source, error))
        return g_steal_pointer(&source);
    g_prefix_error(error, "%s: ", path);
    return NULL;
}

gboolean cla_source_has_code(const char *source)
{
    return !g_regex_match_simple("^(?:\\s++|" COMMENT ")*+$", source, G_REGEX_RAW | G_REGEX_DOTALL,
                                 0);
}
