#include "formats/matrix/tar.h"

#include "base/error.h"
#include "formats/matrix/lines.h"
#include "formats/matrix/matrix-market.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <glib/gi18n.h>
#include <string.h>

#define MAX_MEMBERS 20000
#define MAX_SKIPPED_GIB 8
#define MAX_PADDING (16 << 20)
#define MAX_QUOTED_NAME 100

/* A member's claim to be the matrix. */
typedef enum {
    RANK_NONE,
    RANK_STRAY, /* a .mtx file in an archive that someone packed by hand */
    RANK_MAIN,
} Rank;

typedef struct {
    ClaStream *stream;
    struct archive *archive;
    guint64 skipped;

    /* The first member of the highest rank so far. Whether it is the matrix, and so whether its
     * refusal matters, is known only at the end. */
    Rank rank;
    char *name;
    char *rival; /* another member of that rank */
    ClaCsr *csr;
    GError *refusal;
} Tar;

static void forget_choice(Tar *tar)
{
    g_clear_pointer(&tar->name, g_free);
    g_clear_pointer(&tar->rival, g_free);
    g_clear_pointer(&tar->csr, cla_csr_free);
    g_clear_error(&tar->refusal);
}

static void clear_tar(Tar *tar)
{
    forget_choice(tar);
    archive_read_free(tar->archive);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tar, clear_tar)

gboolean cla_tar_detect(const ClaStream *stream)
{
    /* POSIX's mark and GNU's. Each ends in a NUL, which no text has. */
    return cla_stream_holds(stream, 257, "ustar", sizeof "ustar") ||
           cla_stream_holds(stream, 257, "ustar  ", sizeof "ustar  ");
}

static la_ssize_t feed_archive(struct archive *archive, void *source, const void **buffer)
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

/* If the stream under the archive failed, that is the cause, and the stream repeats it. */
static gboolean refuse_damage(const Tar *tar, GError **error)
{
    return cla_stream_fill(tar->stream, 0, error) &&
           cla_fail(error, CLA_ERROR_INPUT, _("the tar archive is damaged or cut short"));
}

static gssize read_member(gpointer source, char *buffer, gsize size, GError **error)
{
    Tar *tar = source;
    la_ssize_t count = archive_read_data(tar->archive, buffer, size);

    if (count >= 0)
        return count;
    refuse_damage(tar, error);
    return -1;
}

static Rank rank_member(const char *path)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    g_autofree char *parent = g_path_get_dirname(lower);
    g_autofree char *folder = g_path_get_basename(parent);
    g_autofree char *file = g_path_get_basename(lower);

    /* macOS stores each file's attributes in a hidden twin. */
    if (!g_str_has_suffix(file, ".mtx") || *file == '.')
        return RANK_NONE;
    if (!g_str_has_prefix(file, folder))
        return RANK_STRAY;
    const char *rest = file + strlen(folder);
    if (g_str_equal(rest, ".mtx"))
        return RANK_MAIN;
    return *rest == '_' ? RANK_NONE : RANK_STRAY;
}

static void choose_member(Tar *tar, const char *path, Rank rank)
{
    g_autoptr(ClaStream) member = cla_stream_new(read_member, tar, NULL, tar->stream->cancellable);

    forget_choice(tar);
    tar->rank = rank;
    tar->name = cla_lines_quote(path, MAX_QUOTED_NAME);
    tar->csr = cla_market_read(member, &tar->refusal);
    g_prefix_error(&tar->refusal, "%s: ", tar->name);
}

static gboolean refuse_choice(Tar *tar, GError **error)
{
    g_propagate_error(error, g_steal_pointer(&tar->refusal));
    return FALSE;
}

static gboolean visit_member(Tar *tar, struct archive_entry *entry, GError **error)
{
    const char *path = archive_entry_pathname(entry);
    guint64 size = archive_entry_size(entry);
    Rank rank = path && archive_entry_filetype(entry) == AE_IFREG ? rank_member(path) : RANK_NONE;

    if (rank > tar->rank) {
        choose_member(tar, path, rank);
        if (tar->csr)
            return TRUE;
        if (rank == RANK_MAIN || !g_error_matches(tar->refusal, CLA_ERROR, CLA_ERROR_INPUT))
            return refuse_choice(tar, error);
    } else if (rank == tar->rank && rank != RANK_NONE && !tar->rival) {
        tar->rival = cla_lines_quote(path, MAX_QUOTED_NAME);
    }
    if (size > ((guint64) MAX_SKIPPED_GIB << 30) - tar->skipped)
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("the files beside the matrix are beyond the limit of %d GiB; unpack the "
                          "matrix first"),
                        MAX_SKIPPED_GIB);
    tar->skipped += size;
    return archive_read_data_skip(tar->archive) == ARCHIVE_OK || refuse_damage(tar, error);
}

static gboolean visit_members(Tar *tar, GError **error)
{
    archive_read_support_format_tar(tar->archive);
    if (archive_read_open(tar->archive, tar->stream, NULL, feed_archive, NULL) != ARCHIVE_OK)
        return refuse_damage(tar, error);
    for (int count = 0; count <= MAX_MEMBERS; count++) {
        struct archive_entry *entry = NULL;
        int status = archive_read_next_header(tar->archive, &entry);

        if (status == ARCHIVE_EOF)
            return TRUE;
        /* A name that the locale cannot spell draws a warning. */
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
            return refuse_damage(tar, error);
        if (!visit_member(tar, entry, error))
            return FALSE;
    }
    return cla_fail(error, CLA_ERROR_INPUT, _("the archive holds more than the limit of %d files"),
                    MAX_MEMBERS);
}

/* The checksum of a packed archive comes after the padding. */
static gboolean read_padding(ClaStream *stream, GError **error)
{
    return cla_stream_drain(stream, MAX_PADDING, error) &&
           (stream->ended ||
            cla_fail(error, CLA_ERROR_INPUT, _("data goes on after the end of the tar archive")));
}

static gboolean check_choice(Tar *tar, GError **error)
{
    if (tar->rank == RANK_NONE)
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("the archive holds no main matrix, which would be NAME/NAME.mtx"));
    if (tar->rival)
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("the archive holds both “%s” and “%s”; unpack the one you mean"),
                        tar->name, tar->rival);
    return tar->csr || refuse_choice(tar, error);
}

ClaCsr *cla_tar_read(ClaStream *stream, GError **error)
{
    g_auto(Tar) tar = {.stream = stream, .archive = archive_read_new()};

    if (!visit_members(&tar, error) || !read_padding(stream, error) || !check_choice(&tar, error))
        return NULL;
    return g_steal_pointer(&tar.csr);
}
