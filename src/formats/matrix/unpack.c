/* libarchive has a gzip filter too, but it does not verify the checksum. */
#include "formats/matrix/unpack.h"

#include "base/error.h"

#include <glib/gi18n.h>

/* Matrices pack to between a half and a thirtieth; a run of one line packs to a thousandth. */
#define MAX_EXPANSION 100
#define FREE_MIB 64

typedef struct {
    ClaStream *packed;
    GConverter *converter;
    const char *what;
    guint64 bytes_in;
    guint64 bytes_out;
    gboolean finished; /* the converter has reached the end of a gzip member, or of the text */
} Decoder;

/* Converts some of the input, which may give no output yet. */
static gssize convert(Decoder *decoder, char *buffer, gsize size, GError **error)
{
    ClaStream *packed = decoder->packed;
    g_autoptr(GError) failure = NULL;
    gsize taken = 0;
    gsize given = 0;
    GConverterResult result = g_converter_convert(
        decoder->converter, packed->data, packed->length, buffer, size,
        packed->ended ? G_CONVERTER_INPUT_AT_END : G_CONVERTER_NO_FLAGS, &taken, &given, &failure);

    if (result == G_CONVERTER_ERROR) {
        gboolean starved = g_error_matches(failure, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT);

        if (starved && !packed->ended)
            return cla_stream_fill(packed, packed->length + 1, error) ? 0 : -1;
        cla_fail(error, CLA_ERROR_INPUT,
                 starved ? _("the %s is cut short") : _("the %s is damaged"), decoder->what);
        return -1;
    }
    cla_stream_consume(packed, taken);
    decoder->bytes_in += taken;
    decoder->bytes_out += given;
    decoder->finished = result == G_CONVERTER_FINISHED;
    return (gssize) given;
}

/* What follows a gzip member is another member, or the zeros that some tar programs pad with. */
static void start_next_member(Decoder *decoder)
{
    ClaStream *packed = decoder->packed;

    for (; packed->length > 0 && *packed->data == '\0'; decoder->bytes_in++)
        cla_stream_consume(packed, 1);
    if (packed->length > 0) {
        g_converter_reset(decoder->converter);
        decoder->finished = FALSE;
    }
}

static gboolean check_proportion(const Decoder *decoder, GError **error)
{
    if (decoder->bytes_out > (FREE_MIB << 20) + MAX_EXPANSION * decoder->bytes_in)
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("unpacks to more than the limit of %d MiB plus %d times its size; if it "
                          "really is a matrix, unpack it first"),
                        FREE_MIB, MAX_EXPANSION);
    if (decoder->bytes_in > (1 << 20) + 4 * decoder->bytes_out)
        return cla_fail(error, CLA_ERROR_INPUT, _("the %s goes on without unpacking to anything"),
                        decoder->what);
    return TRUE;
}

static gssize read_decoded(gpointer source, char *buffer, gsize size, GError **error)
{
    Decoder *decoder = source;
    gssize count = 0;

    while (count == 0) {
        if (!check_proportion(decoder, error) || !cla_stream_fill(decoder->packed, 1, error))
            return -1;
        if (!decoder->finished)
            count = convert(decoder, buffer, size, error);
        else if (decoder->packed->length > 0)
            start_next_member(decoder);
        else
            break;
    }
    return count;
}

static void free_decoder(gpointer source)
{
    g_object_unref(((Decoder *) source)->converter);
    g_free(source);
}

static ClaStream *decode(ClaStream *packed, gpointer converter, const char *what)
{
    Decoder decoder = {.packed = packed, .converter = converter, .what = what};

    return cla_stream_new(read_decoded, g_memdup2(&decoder, sizeof decoder), free_decoder,
                          packed->cancellable);
}

ClaStream *cla_unpack_gzip(ClaStream *packed)
{
    return decode(packed, g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP), _("gzip data"));
}

ClaStream *cla_unpack_utf16(ClaStream *packed, GError **error)
{
    GCharsetConverter *converter = g_charset_converter_new("UTF-8", "UTF-16", error);

    return converter ? decode(packed, converter, _("UTF-16 text")) : NULL;
}
