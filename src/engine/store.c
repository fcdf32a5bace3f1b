#include "engine/store.h"

#include "core/error.h"
#include "core/json.h"
#include "core/text.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

struct ClaStore {
    char *path;
    int fd;
    GString *all;    /* what a new file has been given, until it has had to move */
    GError *failure; /* the first */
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
    if (store->all)
        g_string_append(store->all, line);
    if (store->fd >= 0 && !write_all(store->fd, line))
        give_up(store);
    if (store->fd < 0)
        move_to_safety(store);
}

static void write_record(ClaStore *store, const char *type, gconstpointer record)
{
    g_autofree char *line = cla_record_to_line(type, record);

    write_line(store, line);
}

gboolean cla_store_check(const ClaStore *store, GError **error)
{
    if (store->failure)
        g_propagate_error(error, g_error_copy(store->failure));
    return !store->failure;
}

/* A device or a pipe needs no lock, and a file system that has none must do without. */
static void open_locked(ClaStore *store, int flags)
{
    struct stat status;

    store->fd = open(store->path, (flags & ~O_TRUNC) | O_APPEND | O_CLOEXEC, 0666);
    if (store->fd < 0 || (fstat(store->fd, &status) == 0 && S_ISREG(status.st_mode) &&
                          ((flock(store->fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) ||
                           ((flags & O_TRUNC) && ftruncate(store->fd, 0) != 0))))
        give_up(store);
}

ClaStore *cla_store_create(const ClaRun *run, const char *path, GError **error)
{
    g_autoptr(ClaStore) store = g_new0(ClaStore, 1);
    g_autofree char *folder = cla_store_folder();
    /* Made first, so that the file is hardly ever seen empty. */
    g_autofree char *header = cla_record_to_line("run", run);

    store->fd = -1;
    store->all = g_string_new(NULL);
    store->path = path ? g_strdup(path) : g_strdup_printf("%s/%s.jsonl", folder, run->id);
    if (path || g_mkdir_with_parents(folder, 0700) == 0)
        open_locked(store, O_WRONLY | O_CREAT | (path ? O_TRUNC : O_EXCL));
    else
        give_up(store);
    if (path && !cla_store_check(store, error))
        return NULL;
    write_line(store, header);
    return g_steal_pointer(&store);
}

static void mend_last_line(ClaStore *store)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(store->fd, FALSE, NULL);
    gsize length = file ? g_mapped_file_get_length(file) : 0;
    const char *text = length ? g_mapped_file_get_contents(file) : NULL;
    const char *last = text ? memrchr(text, '\n', length) : NULL;
    gsize whole = last ? last + 1 - text : 0;

    if (whole == length)
        return;

    g_autoptr(JsonObject) object = cla_json_parse(text + whole, length - whole, NULL);

    if (object || whole == 0)
        write_line(store, "\n");
    else if (ftruncate(store->fd, (off_t) whole) != 0)
        give_up(store);
}

ClaStore *cla_store_reopen(const char *path)
{
    ClaStore *store = g_new0(ClaStore, 1);

    store->path = g_strdup(path);
    open_locked(store, O_RDWR);
    if (store->fd >= 0)
        mend_last_line(store);
    return store;
}

const char *cla_store_path(const ClaStore *store)
{
    return store->path;
}

void cla_store_append(ClaStore *store, const ClaAttempt *attempt)
{
    /* Readers that know nothing of diagnoses must not count them as attempts. */
    write_record(store, attempt->purpose == CLA_PURPOSE_DIAGNOSE ? "diagnosis" : "attempt",
                 attempt);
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
    write_record(store, stopped ? "stopped" : "finished", NULL);
    return cla_store_check(store, error);
}

void cla_store_free(ClaStore *store)
{
    if (store->fd >= 0)
        close(store->fd);
    if (store->all)
        g_string_free(store->all, TRUE);
    g_clear_error(&store->failure);
    g_free(store->path);
    g_free(store);
}
