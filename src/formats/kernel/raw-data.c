#include "formats/kernel/raw-data.h"

#include "base/error.h"
#include "base/file-magic.h"
#include "base/file.h"

#include <glib/gi18n.h>
#include <string.h>

/* How much of a file has to be text. */
#define OPENING 4096
#define ALLOWED_CONTROLS "\t\r\n"

#define TEXT_NAME "\\.(?:txt|csv|tsv|json)$"

/* ASCII as Windows saves it in UTF-16. */
#define WIDE_TEXT "^(?:\\xFF\\xFE(?:[\\s -~]\\x00)++|\\xFE\\xFF(?:\\x00[\\s -~])++)\\z"

#define NUMBER "[-+]?(?:\\.?\\d[\\d.]*+(?:[ed][-+]?\\d++)?|nan|inf)"
#define BETWEEN "[\\s,;\"\\[\\]]"
/* It takes a separator, so that the odd value whose bytes are digits is left alone. */
#define NUMBERS "^" BETWEEN "*+(?:" NUMBER BETWEEN "++)++(?:" NUMBER BETWEEN "*+)?$"

static guint32 load_length(const guint8 *bytes)
{
    guint32 length = 0;

    memcpy(&length, bytes, sizeof length);
    return GUINT32_FROM_LE(length);
}

/* An unformatted record of Fortran has its length before it and after it. */
static gboolean is_fortran_record(const guint8 *bytes, gsize size)
{
    return size > 2 * sizeof(guint32) && load_length(bytes) == size - 2 * sizeof(guint32) &&
           load_length(bytes + size - sizeof(guint32)) == load_length(bytes);
}

/* Two letters are too weak a mark, but the file's size follows them. */
static gboolean is_bitmap(const guint8 *bytes, gsize size)
{
    return size > 6 && memcmp(bytes, "BM", 2) == 0 && load_length(bytes + 2) == size;
}

static const char *find_format(const char *path, const guint8 *bytes, gsize size)
{
    /* Its fourth version has no mark. */
    if (cla_file_has_extension(path, ".mat"))
        return "MATLAB";
    if (is_fortran_record(bytes, size))
        return "Fortran";
    return is_bitmap(bytes, size) ? "BMP" : cla_file_magic_find(bytes, size);
}

/* The start of the file if it is text in UTF-8, or else NULL. The caller frees it. */
static char *copy_text(const char *bytes, gsize size)
{
    const char *end = NULL;

    /* The opening may end within a character. */
    if (!g_utf8_validate_len(bytes, MIN(size, OPENING), &end) &&
        (size <= OPENING || bytes + OPENING - end >= 4))
        return NULL;
    for (const char *at = bytes; at < end; at++)
        if (g_ascii_iscntrl(*at) && !strchr(ALLOWED_CONTROLS, *at))
            return NULL;
    return cla_file_copy_lines(bytes, end - bytes);
}

static gboolean is_wide_text(const char *bytes, gsize size)
{
    g_autoptr(GRegex) regex = g_regex_new(WIDE_TEXT, G_REGEX_RAW, 0, NULL);

    return g_regex_match_full(regex, bytes, (gssize) MIN(size, OPENING), 0, 0, NULL, NULL);
}

/* Text is a fit input for a kernel that takes characters, unless it lists numbers. And the bytes of
 * a few wider values may all be printable. */
static gboolean is_misread_text(const ClaTestArgument *argument, const char *bytes, gsize size,
                                gboolean named_raw)
{
    g_autofree char *text = copy_text(bytes, size);

    if (size > 0 && is_wide_text(bytes, size))
        return TRUE;
    /* Text in another encoding is known only by its name. */
    if (!text)
        return g_regex_match_simple(TEXT_NAME, argument->path, G_REGEX_CASELESS | G_REGEX_RAW, 0) &&
               cla_scalar_size(argument->scalar) > 1;
    if (cla_scalar_size(argument->scalar) > 1 && !named_raw)
        return strpbrk(text, ALLOWED_CONTROLS " ,;") ||
               g_regex_match_simple("^" NUMBER "$", text, G_REGEX_CASELESS, 0);

    /* The opening may end within a number, too. */
    for (gsize end = strlen(text); size > OPENING && end > 0 && strchr("+-.eE", text[end - 1]);)
        text[--end] = '\0';
    return g_regex_match_simple(NUMBERS, text, G_REGEX_CASELESS, 0);
}

gboolean cla_raw_data_check(const ClaTestArgument *argument, GBytes *bytes, GError **error)
{
    gsize size = 0;
    gconstpointer start = g_bytes_get_data(bytes, &size);
    gboolean named_raw = g_str_has_suffix(argument->path, ".bin");
    const char *format = named_raw ? NULL : find_format(argument->path, start, size);

    if (named_raw && cla_scalar_size(argument->scalar) == 1)
        return TRUE;
    if (g_strcmp0(format, "zip") == 0)
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("it is a zip archive, as NumPy’s .npz is. Data is raw binary, or .npy: "
                          "write one array with numpy.save"));
    if (format)
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("it is in the format %s. Data is raw binary, or .npy; to pass this file "
                          "as it is, name it .bin"),
                        format);
    if (is_misread_text(argument, start, size, named_raw))
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("it is text. Data is raw binary, or .npy: convert it with numpy.loadtxt "
                          "and numpy.save. To pass its characters, name it .bin and give the type "
                          "as “byte”"));
    return TRUE;
}
