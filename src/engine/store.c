#include "engine/store.h"

#include "core/error.h"
#include "core/json.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>

struct ClaStore {
    char *path;
    FILE *file;
    int failure; /* the errno of the first write that failed */
};

static void write_line(ClaStore *store, const char *type, gconstpointer record)
{
    g_autofree char *line = cla_record_to_line(type, record);

    /* Only the last line may be torn, so nothing follows a failure. */
    if (!store->failure && (fputs(line, store->file) < 0 || fflush(store->file) != 0))
        store->failure = errno;
}

gboolean cla_store_check(const ClaStore *store, GError **error)
{
    return !store->failure || cla_fail(error, CLA_ERROR_FAULT, "Cannot write the run file %s: %s",
                                       store->path, g_strerror(store->failure));
}

ClaStore *cla_store_create(const ClaRun *run, const char *path, GError **error)
{
    g_autoptr(ClaStore) store = g_new0(ClaStore, 1);
    g_autofree char *folder = g_build_filename(g_get_user_data_dir(), "clarena", "runs", NULL);

    store->path = path ? g_strdup(path) : g_strdup_printf("%s/%s.jsonl", folder, run->id);
    if (path || g_mkdir_with_parents(folder, 0700) == 0)
        store->file = fopen(store->path, "we");
    store->failure = store->file ? 0 : errno;
    write_line(store, "run", run);
    return cla_store_check(store, error) ? g_steal_pointer(&store) : NULL;
}

ClaStore *cla_store_reopen(const char *path)
{
    ClaStore *store = g_new0(ClaStore, 1);
    int fd = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);

    store->path = g_strdup(path);
    store->file = fd < 0 ? NULL : fdopen(fd, "a");
    store->failure = store->file ? 0 : errno;
    return store;
}

const char *cla_store_path(const ClaStore *store)
{
    return store->path;
}

void cla_store_append(ClaStore *store, const ClaAttempt *attempt)
{
    /* Readers that know nothing of diagnoses must not count them as attempts. */
    write_line(store, attempt->purpose == CLA_PURPOSE_DIAGNOSE ? "diagnosis" : "attempt", attempt);
}

gboolean cla_store_finish(ClaStore *store, gboolean stopped, GError **error)
{
    write_line(store, stopped ? "stopped" : "finished", NULL);
    return cla_store_check(store, error);
}

void cla_store_free(ClaStore *store)
{
    if (store->file)
        fclose(store->file);
    g_free(store->path);
    g_free(store);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

static ClaRun *read_header(JsonObject *object, GError **error)
{
    JsonNode *format = object ? json_object_get_member(object, "format") : NULL;

    if (!format || !JSON_NODE_HOLDS_VALUE(format) ||
        !g_str_equal(cla_json_string(object, "type"), "run")) {
        cla_fail(error, CLA_ERROR_INPUT, "this is not a Clarena run file");
        return NULL;
    }
    if (json_node_get_int(format) > CLA_RUN_FORMAT) {
        cla_fail(error, CLA_ERROR_INPUT,
                 "it is in format %" G_GINT64_FORMAT
                 ", from a newer Clarena; this one reads up to %d",
                 json_node_get_int(format), CLA_RUN_FORMAT);
        return NULL;
    }
    return cla_record_from_json(&cla_run_type, object, error);
}

static gboolean read_line(ClaRun **run, const char *line, gsize length, GError **error)
{
    g_autoptr(JsonObject) object = cla_json_parse(line, length, NULL);

    if (!*run) {
        *run = read_header(object, error);
        return *run != NULL;
    }
    if (!object)
        return line[length - 1] != '\n' || strspn(line, " \t\r\n") == length ||
               cla_fail(error, CLA_ERROR_INPUT, "the line is damaged");
    if (g_str_equal(cla_json_string(object, "type"), "run"))
        return cla_fail(error, CLA_ERROR_INPUT, "a second run starts here; give each its own file");
    if (!g_str_equal(cla_json_string(object, "type"), "attempt") &&
        !g_str_equal(cla_json_string(object, "type"), "diagnosis"))
        return TRUE;

    ClaAttempt *attempt = cla_record_from_json(&cla_attempt_type, object, error);
    if (attempt)
        g_ptr_array_add((*run)->attempts, attempt);
    return attempt != NULL;
}

ClaRun *cla_store_read(const char *path, GError **error)
{
    g_autoptr(FILE) file = fopen(path, "re");
    g_autoptr(ClaRun) run = NULL;
    g_autofree char *line = NULL;
    gsize capacity = 0;
    gssize length = 0;
    guint number = 0;

    /* Looking at the first byte keeps a large file of another kind from being read as one line. */
    if (file && ungetc(fgetc(file), file) == '{') {
        while ((length = getline(&line, &capacity, file)) > 0) {
            number++;
            if (!read_line(&run, line, length, error)) {
                g_prefix_error(error, "%s: line %u: ", path, number);
                return NULL;
            }
        }
    }
    if (!file || ferror(file))
        cla_fail(error, CLA_ERROR_INPUT, "%s: cannot be read: %s", path, g_strerror(errno));
    else if (!run)
        cla_fail(error, CLA_ERROR_INPUT, "%s: this is not a Clarena run file", path);
    else
        return g_steal_pointer(&run);
    return NULL;
}
