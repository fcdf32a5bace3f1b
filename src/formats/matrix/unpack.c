#include "formats/matrix/unpack.h"

#include "base/error.h"

#include <glib/gi18n.h>

/* Matrices pack to between a half and a thirtieth; a run of one line packs to a thousandth. */
#define MAX_EXPANSION 100
#define FREE_MIB 64

/* More than a block of bzip2, which gives nothing until it is whole. */
#define MAX_IDLE_INPUT (4 << 20)

/* How far past a refusal to look for a wrong checksum. */
#define DAMAGE_SEARCH (8 << 20)

#define LONGEST_MAGIC 6

typedef struct {
    const char *magic;
    gsize size;
    int filter;
    const char *what;
} Packing;

static const Packing packings[] = {
    {CLA_MAGIC("\x1F\x8B"), ARCHIVE_FILTER_GZIP, N_("gzip data")},
    {CLA_MAGIC("BZh"), ARCHIVE_FILTER_BZIP2, N_("bzip2 data")},
    {CLA_MAGIC("\3757zXZ\0"), ARCHIVE_FILTER_XZ, N_("xz data")},
    {CLA_MAGIC("\x28\xB5\x2F\xFD"), ARCHIVE_FILTER_ZSTD, N_("zstd data")},
    {CLA_MAGIC("P*M\x18"), ARCHIVE_FILTER_ZSTD, N_("zstd data")}, /* from pzstd */
};

/* It has either a converter or an archive. */
typedef struct {
    ClaStream *packed;
    const char *what;
    guint64 bytes_in;
    guint64 bytes_out;

    GConverter *converter;
    gboolean finished; /* the converter has reached the end of a gzip member, or of the text */

    struct archive *archive;
    gboolean opened;
    GError *failure; /* why the archive was given no more input */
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

gboolean cla_unpack_check_size(const ClaStream *packed, guint64 unpacked, GError **error)
{
    return unpacked <= (FREE_MIB << 20) + MAX_EXPANSION * packed->file->total ||
           cla_fail(error, CLA_ERROR_INPUT,
                    _("unpacks to more than the limit of %d MiB plus %d times its size; if it "
                      "really is a matrix, unpack it first"),
                    FREE_MIB, MAX_EXPANSION);
}

static gboolean check_proportion(const Decoder *decoder, GError **error)
{
    if (decoder->bytes_in > MAX_IDLE_INPUT + 4 * decoder->bytes_out)
        return cla_fail(error, CLA_ERROR_INPUT, _("the %s goes on without unpacking to anything"),
                        decoder->what);
    return cla_unpack_check_size(decoder->packed, decoder->bytes_out, error);
}

static gssize read_converted(gpointer source, char *buffer, gsize size, GError **error)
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

la_ssize_t cla_unpack_feed(struct archive *archive, void *source, const void **buffer)
{
    ClaStream *stream = source;

    if (!cla_stream_fill(stream, 1, NULL)) {
        archive_set_error(archive, EIO, "unreadable");
        return ARCHIVE_FATAL;
    }
    gsize length = stream->length;
    *buffer = stream->data;
    cla_stream_consume(stream, length);
    return (la_ssize_t) length;
}

static la_ssize_t feed_filter(struct archive *archive, void *source, const void **buffer)
{
    Decoder *decoder = source;

    if (decoder->failure || !check_proportion(decoder, &decoder->failure))
        return ARCHIVE_FATAL;
    la_ssize_t count = cla_unpack_feed(archive, decoder->packed, buffer);
    decoder->bytes_in += MAX(count, 0);
    return count;
}

/* To libarchive, packed data is an archive of one member, or of none if it is empty. */
static la_ssize_t read_only_member(Decoder *decoder, char *buffer, gsize size)
{
    if (!decoder->opened) {
        struct archive_entry *entry = NULL;

        /* Data that fails at once passes for empty, but leaves its error. */
        if (archive_read_open(decoder->archive, decoder, NULL, feed_filter, NULL) != ARCHIVE_OK ||
            archive_error_string(decoder->archive))
            return -1;

        int status = archive_read_next_header(decoder->archive, &entry);
        if (status != ARCHIVE_OK)
            return status == ARCHIVE_EOF ? 0 : -1;
        decoder->opened = TRUE;
    }
    return archive_read_data(decoder->archive, buffer, size);
}

static gssize read_filtered(gpointer source, char *buffer, gsize size, GError **error)
{
    Decoder *decoder = source;

    if (!check_proportion(decoder, error))
        return -1;

    la_ssize_t count = read_only_member(decoder, buffer, size);
    if (decoder->failure) {
        g_propagate_error(error, g_steal_pointer(&decoder->failure));
        return -1;
    }
    /* If the packed stream failed, that is the cause, and the stream repeats it. */
    if (!cla_stream_fill(decoder->packed, 0, error))
        return -1;
    if (count < 0) {
        cla_fail(error, CLA_ERROR_INPUT, _("the %s is damaged or cut short"), decoder->what);
        return -1;
    }
    decoder->bytes_out += count;
    return count;
}

static void free_decoder(gpointer source)
{
    Decoder *decoder = source;

    g_clear_object(&decoder->converter);
    archive_read_free(decoder->archive);
    g_free(decoder);
}

static ClaStream *decode(Decoder decoder)
{
    return cla_stream_new(decoder.packed, decoder.converter ? read_converted : read_filtered,
                          g_memdup2(&decoder, sizeof decoder), free_decoder);
}

static ClaStream *unpack(ClaStream *packed, const Packing *packing)
{
    Decoder decoder = {.packed = packed, .what = _(packing->what)};

    /* libarchive's gzip filter does not verify the checksum. */
    if (packing->filter == ARCHIVE_FILTER_GZIP) {
        decoder.converter = G_CONVERTER(g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP));
        return decode(decoder);
    }
    /* Left to choose, libarchive would stack filters, and those between would have no limit. */
    decoder.archive = archive_read_new();
    archive_read_append_filter(decoder.archive, packing->filter);
    archive_read_support_format_raw(decoder.archive);
    archive_read_support_format_empty(decoder.archive);
    return decode(decoder);
}

static const Packing *find_packing(const ClaStream *stream)
{
    for (guint i = 0; i < G_N_ELEMENTS(packings); i++)
        if (cla_stream_holds(stream, 0, packings[i].magic, packings[i].size))
            return &packings[i];
    return NULL;
}

void cla_unpack_blame(ClaStream *unpacked, GError *refusal, GError **error)
{
    if (cla_stream_drain(unpacked, DAMAGE_SEARCH, error))
        g_propagate_error(error, g_error_copy(refusal));
}

ClaCsr *cla_unpack_read(ClaStream *stream, ClaMatrixRead read, ClaFileKind kind,
                        ClaMatrixReading **reading, GError **error)
{
    if (!cla_stream_fill(stream, LONGEST_MAGIC, error))
        return NULL;

    const Packing *packing = find_packing(stream);
    if (!packing)
        return read(stream, kind, reading, error);

    g_autoptr(ClaStream) unpacked = unpack(stream, packing);
    if (!cla_stream_fill(unpacked, LONGEST_MAGIC, error))
        return NULL;
    if (find_packing(unpacked)) {
        cla_fail(error, CLA_ERROR_INPUT, _("this is packed twice; unpack it first"));
        return NULL;
    }

    g_autoptr(GError) refusal = NULL;
    ClaCsr *csr = read(unpacked, kind, reading, &refusal);
    if (!csr)
        cla_unpack_blame(unpacked, refusal, error);
    return csr;
}

ClaStream *cla_unpack_utf16(ClaStream *packed, GError **error)
{
    GCharsetConverter *converter = g_charset_converter_new("UTF-8", "UTF-16", error);

    if (!converter)
        return NULL;
    return decode(
        (Decoder){.packed = packed, .what = _("UTF-16 text"), .converter = G_CONVERTER(converter)});
}
