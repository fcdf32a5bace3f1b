#include "formats/matrix/text-format.h"

#include "base/file.h"
#include "formats/matrix/edge-list.h"
#include "formats/matrix/harwell-boeing.h"
#include "formats/matrix/matrix-market.h"
#include "formats/matrix/other-formats.h"
#include "formats/matrix/unpack.h"

/* How much of the text decides its format. */
#define OPENING (64 << 10)

/* A banner counts even if it is misspelt. The reader of Matrix Market also gets a file that shows
 * nothing but its comments, and says what is wrong with an empty one. */
static gboolean has_banner(const ClaStream *stream)
{
    return cla_stream_matches(stream,
                              "\\s*+(?:%[^\\r\\n]*+\\s*+)*?(?:[#%][#% \\t]*+Matrix ?Mark(?:et)?+"
                              "(?! format| file)|$)");
}

/* KONECT's edges, and those with a # at the top, may be named .mtx. */
static gboolean is_named_market(const ClaStream *stream, ClaFileKind kind)
{
    return kind == CLA_FILE_MATRIX && !cla_stream_matches(stream, "\\s*+(?:#|% *(?:a?sym|bip)\\s)");
}

static ClaCsr *read_utf8(ClaStream *stream, ClaFileKind kind, ClaMatrixReading *reading,
                         GError **error)
{
    if (!cla_stream_fill(stream, OPENING, error))
        return NULL;
    if (cla_boeing_detect(stream)) {
        reading->format = CLA_MATRIX_FORMAT_BOEING;
        return cla_boeing_read(stream, error);
    }

    gboolean bannered = has_banner(stream);
    if (!bannered && !cla_other_formats_check_text(stream, error))
        return NULL;
    if (bannered || is_named_market(stream, kind)) {
        reading->format = CLA_MATRIX_FORMAT_MARKET;
        return cla_market_read(stream, error);
    }
    reading->format = CLA_MATRIX_FORMAT_TABLE;
    return cla_edge_list_read(stream, kind, reading, error);
}

ClaCsr *cla_text_format_read(ClaStream *stream, ClaFileKind kind, ClaMatrixReading **reading,
                             GError **error)
{
    g_autoptr(ClaMatrixReading) fresh = cla_matrix_reading_new();

    cla_record_set(reading, fresh);
    if (!cla_stream_fill(stream, OPENING, error) || !cla_other_formats_check_binary(stream, error))
        return NULL;
    if (cla_stream_matches(stream, "\\xFF\\xFE|\\xFE\\xFF")) {
        g_autoptr(ClaStream) decoded = cla_unpack_utf16(stream, error);

        return decoded ? read_utf8(decoded, kind, fresh, error) : NULL;
    }
    cla_stream_consume(stream, cla_file_count_mark(stream->data, stream->length));
    return read_utf8(stream, kind, fresh, error);
}
