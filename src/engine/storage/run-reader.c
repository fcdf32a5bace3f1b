#include "engine/storage/run-reader.h"

#include "base/error.h"
#include "base/file-lock.h"
#include "base/file.h"
#include "base/json.h"
#include "base/text.h"
#include "model/remote.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#define MAX_LINE_BYTES ((gsize) CLA_RUN_READER_MAX_LINE_MIB << 20)
#define START_BYTES 64

typedef struct {
    ClaRun *run; /* NULL until the header has been read */
    ClaTextIndex *texts;
} Reader;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

static gboolean check_header(JsonObject *object, GError **error)
{
    JsonNode *format = json_object_get_member(object, "format");

    if (!format || !JSON_NODE_HOLDS_VALUE(format) ||
        !g_str_equal(cla_json_string(object, "type"), "run"))
        return cla_fail(error, CLA_ERROR_INPUT, _("this is not a Clarena run file"));
    return json_node_get_int(format) <= CLA_RUN_FORMAT ||
           cla_fail(error, CLA_ERROR_INPUT,
                    _("it is in format %lld, from a newer Clarena; this one reads up to %d"),
                    (long long) json_node_get_int(format), CLA_RUN_FORMAT);
}

/* How many bytes of @text are a byte order mark and blanks. */
static gsize count_padding(const char *text, gsize length)
{
    gsize count = cla_file_count_mark(text, length);

    while (count < length && g_ascii_isspace(text[count]))
        count++;
    return count;
}

static JsonObject *parse_first_line(const char *text, gsize length, GError **error)
{
    const char *line = text + count_padding(text, length);
    const char *end = memchr(line, '\n', text + length - line);
    g_autofree char *first = cla_file_to_text(line, (end ? end : text + length) - line, error);

    return first ? cla_json_parse(first, strlen(first), error) : NULL;
}

static gboolean check_members(const ClaSystem *system, GError **error)
{
    guint most =
        system->remotes->len > 0 ? CLA_RUN_READER_MAX_CLUSTER_MEMBERS : CLA_RUN_READER_MAX_MEMBERS;

    if (system->remotes->len > CLA_REMOTE_MAX_HOSTS)
        return cla_fail(error, CLA_ERROR_INPUT, _("it has more than the limit of %d hosts"),
                        CLA_REMOTE_MAX_HOSTS);
    if (system->benchmarks->len + system->probes->len + system->stress_tests->len >
        CLA_RUN_READER_MAX_MEMBERS)
        most = CLA_RUN_READER_MAX_MEMBERS;
    else if (MAX(system->sdks->len, system->contexts->len) <= most)
        return TRUE;
    return cla_fail(error, CLA_ERROR_INPUT,
                    _("it has more than the limit of %d SDKs, contexts or benchmarks"), (int) most);
}

ClaRun *cla_run_reader_parse_header(const char *text, gsize length, GError **error)
{
    g_autoptr(JsonObject) object = parse_first_line(text, length, error);

    if (!object) {
        g_prefix_error(error, "%s: ",
                       _("this is not a Clarena run file, or it is packed, or it has lost its "
                         "layout of one record on each line"));
        return NULL;
    }

    g_autoptr(ClaRun) run =
        check_header(object, error) ? cla_record_from_json(&cla_run_type, object, error) : NULL;

    if (!run || !check_members(run->system, error))
        return NULL;
    /* Only later lines make these. */
    g_ptr_array_set_size(run->series, 0);
    cla_text_clear(&run->finished_hosts);
    return g_steal_pointer(&run);
}

static gboolean take_points(ClaRun *run, JsonObject *object, GError **error)
{
    g_autoptr(ClaPoints) points = cla_record_from_json(&cla_points_type, object, error);

    if (points)
        cla_run_add_points(run, points);
    return points != NULL;
}

static gboolean take_attempt(Reader *reader, JsonObject *object, GError **error)
{
    ClaAttempt *attempt = cla_record_load(&cla_attempt_type, object, reader->texts, error);
    gboolean missed = cla_text_index_take_miss(reader->texts);

    if (!attempt)
        return FALSE;
    g_ptr_array_add(reader->run->attempts, attempt);
    if (!missed)
        return TRUE;
    /* Without their source or data, they would reproduce something else. */
    g_ptr_array_set_size(attempt->calls, 0);
    return cla_fail(error, CLA_ERROR_INPUT,
                    _("the earlier line that holds its source or log is missing"));
}

static gboolean take_record(Reader *reader, const GString *line, GError **error)
{
    ClaRun *run = reader->run;
    g_autoptr(GError) cause = NULL;
    g_autoptr(JsonObject) object = cla_json_parse(line->str, line->len, &cause);
    gboolean torn = line->str[line->len - 1] != '\n';

    if (!object && torn)
        return TRUE;
    if (!object)
        return cla_fail(error, CLA_ERROR_INPUT, _("the line is damaged: %s"), cause->message);

    const char *type = cla_json_string(object, "type");
    if (g_str_equal(type, "run"))
        return cla_fail(error, CLA_ERROR_FAULT,
                        _("a second run starts here; give each its own file"));
    if (g_str_equal(type, "name"))
        cla_text_take(&run->name, cla_text_line(cla_json_string(object, "name")));
    if (g_str_equal(type, "host-finished") &&
        cla_system_remote(run->system, cla_json_string(object, "name")))
        cla_text_append_once(&run->finished_hosts, cla_json_string(object, "name"));
    if (g_str_equal(type, "finished"))
        run->ending = CLA_ENDING_FINISHED;
    if (g_str_equal(type, "stopped"))
        run->ending = CLA_ENDING_STOPPED;
    if (g_str_equal(type, "attempt"))
        run->ending = CLA_ENDING_NONE;
    if (g_str_equal(type, "attempt") || g_str_equal(type, "diagnosis"))
        return take_attempt(reader, object, error);
    if (g_str_equal(type, "points"))
        return take_points(run, object, error);
    return TRUE;
}

/* It stops one byte beyond @limit. */
static gboolean next_line(FILE *file, GString *line, gsize limit)
{
    g_string_truncate(line, 0);
    for (int c = 0; c != '\n' && line->len <= limit && (c = getc_unlocked(file)) != EOF;)
        g_string_append_c(line, c);
    return line->len > 0;
}

/* An error is CLA_ERROR_INPUT only if the lines after it can still be read. */
static gboolean take_line(Reader *reader, const GString *line, guint number, gsize total,
                          GError **error)
{
    if (total > (gsize) CLA_RUN_READER_MAX_FILE_MIB << 20 || line->len > MAX_LINE_BYTES ||
        number > CLA_RUN_READER_MAX_LINES)
        return cla_fail(error, CLA_ERROR_FAULT,
                        _("a run file may have %d MiB, in at most %d lines of up to %d MiB"),
                        CLA_RUN_READER_MAX_FILE_MIB, CLA_RUN_READER_MAX_LINES,
                        CLA_RUN_READER_MAX_LINE_MIB);
    if (count_padding(line->str, line->len) == line->len)
        return TRUE;
    if (reader->run)
        return take_record(reader, line, error);
    reader->run = cla_run_reader_parse_header(line->str, line->len, error);
    return reader->run != NULL;
}

static gboolean read_lines(FILE *file, const char *path, Reader *reader, GError **damage,
                           GError **error)
{
    g_autoptr(GString) line = g_string_new(NULL);
    struct stat status;
    gsize size = fstat(fileno(file), &status) == 0 ? status.st_size : 0;
    gsize total = 0;

    for (guint number = 1; next_line(file, line, MAX_LINE_BYTES); number++) {
        g_autoptr(GError) cause = NULL;

        total += line->len;
        if (take_line(reader, line, number, MAX(size, total), &cause))
            continue;

        gboolean passable = reader->run && cause->code == CLA_ERROR_INPUT;

        g_prefix_error(&cause, _("%s: line %u: "), path, number);
        if (!damage || !passable) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return FALSE;
        }
        if (!*damage)
            *damage = g_steal_pointer(&cause);
    }
    return TRUE;
}

gboolean cla_run_reader_is_reference(const char *path)
{
    return g_str_has_prefix(path, CLA_RUN_READER_REFERENCE) &&
           !g_file_test(path, G_FILE_TEST_EXISTS);
}

/* The stream of a reference reads from the new *@bytes. */
static FILE *open_run(const char *path, GBytes **bytes)
{
    if (!cla_run_reader_is_reference(path))
        return fopen(path, "re");

    g_autofree char *name = g_strconcat("/io/github/clarena/references/",
                                        path + strlen(CLA_RUN_READER_REFERENCE), ".jsonl", NULL);
    *bytes = g_resources_lookup_data(name, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
    errno = ENOENT;
    return *bytes ? fmemopen((void *) g_bytes_get_data(*bytes, NULL), g_bytes_get_size(*bytes), "r")
                  : NULL;
}

ClaRun *cla_run_reader_read(const char *path, GError **damage, GError **error)
{
    g_return_val_if_fail(path != NULL, NULL);

    g_autoptr(GBytes) bytes = NULL;
    g_autoptr(FILE) file = open_run(path, &bytes);

    if (!file) {
        cla_fail(error, CLA_ERROR_INPUT, _("%s: cannot be read: %s"), path, g_strerror(errno));
        return NULL;
    }

    g_autoptr(ClaTextIndex) texts = cla_text_index_new();
    Reader reader = {.texts = texts};
    gboolean read = read_lines(file, path, &reader, damage, error);
    g_autoptr(ClaRun) run = reader.run;

    if (!read)
        return NULL;
    if (run && run->ending == CLA_ENDING_NONE && !cla_file_lock_is_held(path))
        run->ending = CLA_ENDING_INTERRUPTED;
    if (ferror(file))
        cla_fail(error, CLA_ERROR_INPUT, _("%s: cannot be read: %s"), path, g_strerror(errno));
    else if (!run)
        cla_fail(error, CLA_ERROR_INPUT, _("%s: this is not a Clarena run file"), path);
    else
        return g_steal_pointer(&run);
    return NULL;
}

gboolean cla_run_reader_is_run_file(const char *path)
{
    g_return_val_if_fail(path != NULL, FALSE);

    g_autoptr(FILE) file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "re") : NULL;
    char start[START_BYTES + 1] = "";
    gsize length = file ? fread(start, 1, START_BYTES, file) : 0;

    return g_str_has_suffix(path, ".jsonl") || start[count_padding(start, length)] == '{';
}
