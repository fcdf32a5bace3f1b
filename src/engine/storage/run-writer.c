#include "engine/storage/run-writer.h"

#include "base/error.h"
#include "base/json.h"
#include "base/file-lock.h"
#include "base/text.h"
#include "engine/storage/run-reader.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Room is left for the closing line, and for names. */
#define MAX_BYTES ((gsize) (CLA_READER_MAX_FILE_MIB - 1) << 20)
#define MAX_LINES (CLA_READER_MAX_LINES - 1000)

/* Logs and calls may not take the room that results need. */
#define MAX_BYTES_WITH_EVIDENCE (MAX_BYTES / 2)

struct ClaStore {
    char *path;
    int fd;
    GString *all;    /* what the file holds, until it has had to move */
    GError *failure; /* the first */
    ClaTexts *texts;
    gsize bytes;
    guint lines;
};

char *cla_store_folder(void)
{
    return g_build_filename(g_get_user_data_dir(), "clarena", "runs", NULL);
}

static gboolean write_all(int fd, const char *text)
{
    for (gsize left = strlen(text); left > 0;) {
        gssize count = write(fd, text, left);

        if (count < 0 && errno != EINTR)
            return FALSE;
        text += MAX(count, 0);
        left -= MAX(count, 0);
    }
    return TRUE;
}

/* Only the last line may be torn, so nothing follows a failure. */
static void give_up(ClaStore *store)
{
    if (!store->failure)
        cla_fail(&store->failure, CLA_ERROR_FAULT, _("Cannot write the run file %s: %s"),
                 store->path,
                 errno == EWOULDBLOCK ? _("a run that is still going has it") : g_strerror(errno));
    if (store->fd >= 0)
        close(store->fd);
    else
        g_clear_pointer(&store->path, g_free);
    store->fd = -1;
}

static void move_to_safety(ClaStore *store)
{
    g_autoptr(GString) all = g_steal_pointer(&store->all);
    g_autofree char *path = g_build_filename(g_get_tmp_dir(), "clarena-XXXXXX.jsonl", NULL);
    int fd = all ? g_mkstemp_full(path, O_WRONLY | O_CLOEXEC, 0600) : -1;

    if (fd >= 0 && write_all(fd, all->str)) {
        store->fd = fd;
        cla_text_set(&store->path, path);
    } else if (fd >= 0) {
        unlink(path);
        close(fd);
    }
}

static void write_line(ClaStore *store, const char *line)
{
    store->bytes += strlen(line);
    store->lines++;
    if (store->all)
        g_string_append(store->all, line);
    if (store->fd >= 0 && !write_all(store->fd, line))
        give_up(store);
    if (store->fd < 0)
        move_to_safety(store);
}

gboolean cla_store_check(const ClaStore *store, GError **error)
{
    if (store->failure)
        g_propagate_error(error, g_error_copy(store->failure));
    return !store->failure;
}

static gboolean claim(int fd, int flags)
{
    struct stat status;

    /* A device or a pipe needs no lock. */
    if (fstat(fd, &status) != 0 || !S_ISREG(status.st_mode))
        return TRUE;
    if (!cla_lock_take(fd))
        return FALSE;
    return !(flags & O_TRUNC) || ftruncate(fd, 0) == 0;
}

static void open_locked(ClaStore *store, int flags)
{
    store->fd = open(store->path, (flags & ~O_TRUNC) | O_APPEND | O_CLOEXEC, 0666);
    if (store->fd < 0 || !claim(store->fd, flags))
        give_up(store);
}

static ClaStore *new_store(char *path)
{
    ClaStore store = {path, .fd = -1, .texts = cla_texts_new()};

    return g_memdup2(&store, sizeof store);
}

static gboolean check_header(const char *header, GError **error)
{
    gsize length = strlen(header);

    if (length > (gsize) CLA_READER_MAX_LINE_MIB << 20)
        return cla_fail(error, CLA_ERROR_INPUT, _("its plan takes more than %d MiB"),
                        CLA_READER_MAX_LINE_MIB);

    g_autoptr(ClaRun) run = cla_reader_parse_header(header, length, error);
    return run != NULL;
}

ClaStore *cla_store_create(const ClaRun *run, const char *path, GError **error)
{
    g_autofree char *folder = cla_store_folder();
    g_autoptr(ClaStore) store =
        new_store(path ? g_strdup(path) : g_strdup_printf("%s/%s.jsonl", folder, run->id));
    /* Made first, so that the file is hardly ever seen empty. */
    g_autofree char *header = cla_record_to_line("run", run);

    if (!check_header(header, error)) {
        g_prefix_error(error, _("This is too much for one run file, so run it in parts: "));
        return NULL;
    }
    store->all = g_string_new(NULL);
    if (path || g_mkdir_with_parents(folder, 0700) == 0)
        open_locked(store, O_WRONLY | O_CREAT | (path ? O_TRUNC : O_EXCL));
    else
        give_up(store);
    if (path && !cla_store_check(store, error))
        return NULL;
    write_line(store, header);
    return g_steal_pointer(&store);
}

/* Cuts off a torn last line, or ends a whole one. */
static void mend_last_line(ClaStore *store, const char *line, gsize length)
{
    g_autoptr(JsonObject) object = cla_json_parse(line, length, NULL);

    if (object || store->bytes == 0) {
        store->bytes += length;
        if (store->all)
            g_string_append_len(store->all, line, (gssize) length);
        write_line(store, "\n");
    } else if (ftruncate(store->fd, (off_t) store->bytes) != 0) {
        give_up(store);
    }
}

static void take_stock(ClaStore *store, gboolean movable)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(store->fd, FALSE, NULL);
    gsize length = file ? g_mapped_file_get_length(file) : 0;
    const char *text = length ? g_mapped_file_get_contents(file) : "";

    for (const char *end; (end = memchr(text + store->bytes, '\n', length - store->bytes));) {
        store->bytes = end + 1 - text;
        store->lines++;
    }
    if (movable && file)
        store->all = g_string_new_len(text, (gssize) store->bytes);
    if (store->bytes < length)
        mend_last_line(store, text + store->bytes, length - store->bytes);
}

ClaStore *cla_store_reopen(const char *path, gboolean movable)
{
    ClaStore *store = new_store(g_strdup(path));

    open_locked(store, O_RDWR);
    if (store->fd >= 0)
        take_stock(store, movable);
    return store;
}

const char *cla_store_path(const ClaStore *store)
{
    return store->path;
}

/* Writes nothing unless the reader will take the line, and the file stays within @most_bytes. */
static gboolean try_to_write(ClaStore *store, const ClaAttempt *attempt, gsize most_bytes)
{
    if (store->bytes >= most_bytes || store->lines >= MAX_LINES)
        return FALSE;

    /* Readers that know nothing of diagnoses must not count them as attempts. */
    const char *type = attempt->purpose == CLA_PURPOSE_DIAGNOSE ? "diagnosis" : "attempt";
    g_autofree char *line = cla_record_store(type, attempt, store->texts);
    gsize length = strlen(line);

    if (length <= (gsize) CLA_READER_MAX_LINE_MIB << 20 && store->bytes + length <= most_bytes &&
        cla_json_check_shape(line, length, NULL)) {
        write_line(store, line);
        return TRUE;
    }
    /* Later lines must not refer to this one's texts. */
    cla_texts_free(store->texts);
    store->texts = cla_texts_new();
    return FALSE;
}

static ClaAttempt *copy_without_evidence(const ClaAttempt *attempt)
{
    ClaAttempt *bare = cla_record_copy(attempt);

    if (*bare->log || bare->calls->len > 0)
        cla_text_set(&bare->log, "The run file had no room for the log and the calls.");
    g_ptr_array_set_size(bare->calls, 0);
    return bare;
}

gboolean cla_store_append(ClaStore *store, const ClaAttempt *attempt)
{
    if (try_to_write(store, attempt, MAX_BYTES_WITH_EVIDENCE))
        return TRUE;

    g_autoptr(ClaAttempt) bare = copy_without_evidence(attempt);
    if (try_to_write(store, bare, MAX_BYTES))
        return TRUE;
    if (!store->failure)
        cla_fail(&store->failure, CLA_ERROR_FAULT,
                 _("The run ends here, since a run file may have %d MiB in at most %d lines."),
                 CLA_READER_MAX_FILE_MIB, CLA_READER_MAX_LINES);
    return FALSE;
}

void cla_store_rename(ClaStore *store, const char *name)
{
    g_autoptr(JsonObject) object = json_object_new();
    g_autofree char *clean = cla_text_line(name);

    json_object_set_string_member(object, "type", "name");
    json_object_set_string_member(object, "name", clean);

    g_autofree char *line = cla_json_print(object, FALSE);

    write_line(store, line);
}

gboolean cla_store_finish(ClaStore *store, gboolean stopped, GError **error)
{
    g_autofree char *line = cla_record_to_line(stopped ? "stopped" : "finished", NULL);

    write_line(store, line);
    return cla_store_check(store, error);
}

void cla_store_free(ClaStore *store)
{
    if (store->fd >= 0)
        close(store->fd);
    if (store->all)
        g_string_free(store->all, TRUE);
    g_clear_error(&store->failure);
    cla_texts_free(store->texts);
    g_free(store->path);
    g_free(store);
}
