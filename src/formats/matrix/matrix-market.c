#include "formats/matrix/matrix-market.h"

#include "base/error.h"
#include "formats/matrix/assemble.h"
#include "formats/matrix/number.h"
#include "formats/matrix/unpack.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define MAGIC(text) text, sizeof(text) - 1
#define LONGEST_MAGIC 8

/* What people are likely to hand over in place of a matrix. */
static const struct {
    const char *magic;
    gsize size;
    const char *cause;
} strangers[] = {
    {MAGIC("PK\3\4"), N_("this is a zip archive; unpack it first")},
    {MAGIC("BZh"), N_("this is packed with bzip2; unpack it first")},
    {MAGIC("\3757zXZ"), N_("this is packed with xz; unpack it first")},
    {MAGIC("\x28\xB5\x2F\xFD"), N_("this is packed with zstd; unpack it first")},
    {MAGIC("\x1F\x8B"), N_("this is packed twice; unpack it first")},
    {MAGIC("MATLAB"), N_("this is a MATLAB file; get the matrix in Matrix Market format")},
};

/* Counted from 0. */
typedef struct {
    guint64 row;
    guint64 column;
} Place;

static gboolean refuse_index(ClaLines *lines, const char *what, guint limit, GError **error)
{
    if (cla_lines_at_end(lines))
        return cla_lines_fail(lines->number, error, _("the entry lacks its %s index"), what);

    g_autofree char *word = cla_lines_take_word(lines);
    return cla_lines_fail(
        lines->number, error, _("the %s index “%s” is not a whole number from 1 to %u%s"), what,
        word, limit,
        g_str_equal(word, "0") ? _("; if the file counts from 0, add 1 to every index") : "");
}

static gboolean read_index(ClaLines *lines, const char *what, guint64 limit, guint64 *index,
                           GError **error)
{
    const char *end = cla_number_count(lines->at, index);

    *index -= 1;
    return (*index < limit && cla_lines_accept(lines, end)) ||
           refuse_index(lines, what, limit, error);
}

static gboolean refuse_value(ClaLines *lines, gboolean too_large, GError **error)
{
    if (cla_lines_at_end(lines))
        return cla_lines_fail(lines->number, error, _("the entry lacks its value"));

    g_autofree char *word = cla_lines_take_word(lines);
    const char *cause = _("is not a decimal number");

    if (too_large)
        cause = _("is too large for double precision");
    else if (!isfinite(g_ascii_strtod(word, NULL)))
        cause = _("is not finite, so no result could be verified");
    else if (strchr(word, ','))
        cause = _("has a comma; write numbers with a decimal point and no separators");
    return cla_lines_fail(lines->number, error, _("the value “%s” %s"), word, cause);
}

static gboolean read_value(ClaLines *lines, double *value, GError **error)
{
    const char *end = cla_number_real(lines->at, value);

    return (isfinite(*value) && cla_lines_accept(lines, end)) ||
           refuse_value(lines, isinf(*value), error);
}

/* Reads what the line holds of @place and @value, and leaves the rest as it is. */
static gboolean read_entry(const ClaMatrixHeader *header, ClaLines *lines, Place *place,
                           double *value, GError **error)
{
    if (!header->array) {
        if (!read_index(lines, "row", header->rows, &place->row, error))
            return FALSE;
        if (!header->vector && !read_index(lines, "column", header->cols, &place->column, error))
            return FALSE;
    }
    if (header->pattern)
        return cla_lines_expect_end(lines, _("the indices, though the banner says “pattern”"),
                                    error);
    return read_value(lines, value, error) && cla_lines_expect_end(lines, _("the value"), error);
}

static gboolean store(ClaEntries *entries, Place place, double value, guint32 line, GError **error)
{
    ClaSymmetry symmetry = entries->header.symmetry;
    ClaEntry entry = {cla_entry_key(place.row, place.column, FALSE), value, line};

    if (symmetry == CLA_SYMMETRY_SKEW && place.row == place.column && value != 0)
        return cla_lines_fail(line, error,
                              _("a skew-symmetric matrix has only zeros on its diagonal"));
    if (symmetry != CLA_SYMMETRY_GENERAL && place.row > place.column) {
        entry.key = cla_entry_key(place.column, place.row, TRUE);
        entry.value = symmetry == CLA_SYMMETRY_SKEW ? -value : value;
    }
    if (entries->count == entries->capacity && !cla_entries_grow(entries, error))
        return FALSE;
    entries->items[entries->count++] = entry;
    return TRUE;
}

/* Where an array's values for @column begin. */
static Place column_top(const ClaMatrixHeader *header, guint64 column)
{
    if (header->symmetry == CLA_SYMMETRY_GENERAL)
        return (Place){0, column};
    return (Place){column + (header->symmetry == CLA_SYMMETRY_SKEW), column};
}

static gboolean read_entries(ClaEntries *entries, ClaLines *lines, GError **error)
{
    const ClaMatrixHeader *header = &entries->header;
    Place place = column_top(header, 0);

    for (guint done = 0; done < header->entries; done++) {
        double value = 1;

        if (!cla_lines_next_data(lines, error))
            return FALSE;
        if (!lines->at)
            return cla_lines_fail(
                lines->number, error,
                _("the file ends after %u of the %u entries that line %u declares"), done,
                (guint) header->entries, header->line);
        if (!read_entry(header, lines, &place, &value, error))
            return FALSE;
        if ((!header->array || value != 0) && !store(entries, place, value, lines->number, error))
            return FALSE;
        if (header->array && ++place.row == header->rows)
            place = column_top(header, place.column + 1);
    }
    return TRUE;
}

/* An appendix is checked, lest entries beyond the declared number be taken for it. */
static gboolean read_end(const ClaMatrixHeader *header, ClaLines *lines, GError **error)
{
    ClaMatrixHeader appendix = {.vector = TRUE, .rows = header->rows};

    for (guint64 done = 0;; done++) {
        Place place;
        double value = 0;

        if (!cla_lines_next_data(lines, error))
            return FALSE;
        if (!lines->at)
            return TRUE;
        if (done == header->appendix)
            return cla_lines_fail(lines->number, error,
                                  _("more entries than the %u that line %u declares"),
                                  (guint) header->entries, header->line);
        if (!read_entry(&appendix, lines, &place, &value, error))
            return FALSE;
    }
}

static ClaCsr *read_text(ClaStream *stream, GError **error)
{
    ClaLines lines = {.stream = stream};
    g_auto(ClaEntries) entries = {0};
    const ClaMatrixHeader *header = &entries.header;

    if (!cla_matrix_header_read(&entries.header, &lines, error) ||
        !cla_entries_check_memory(&entries, cla_assemble_bytes(header), error) ||
        !read_entries(&entries, &lines, error) || !read_end(header, &lines, error))
        return NULL;
    return cla_assemble(&entries, stream->cancellable, error);
}

ClaCsr *cla_market_read(ClaStream *stream, GError **error)
{
    if (!cla_stream_fill(stream, LONGEST_MAGIC, error))
        return NULL;
    for (guint i = 0; i < G_N_ELEMENTS(strangers); i++) {
        if (cla_stream_holds(stream, 0, strangers[i].magic, strangers[i].size)) {
            cla_fail(error, CLA_ERROR_INPUT, "%s", _(strangers[i].cause));
            return NULL;
        }
    }
    if (cla_stream_holds(stream, 0, MAGIC("\xFF\xFE")) ||
        cla_stream_holds(stream, 0, MAGIC("\xFE\xFF"))) {
        g_autoptr(ClaStream) decoded = cla_unpack_utf16(stream, error);

        return decoded ? read_text(decoded, error) : NULL;
    }
    if (cla_stream_holds(stream, 0, MAGIC("\xEF\xBB\xBF")))
        cla_stream_consume(stream, 3);
    return read_text(stream, error);
}
