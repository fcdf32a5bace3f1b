#include "engine/reader.h"

#include "core/error.h"
#include "core/json.h"
#include "core/text.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#define MAX_FILE_MIB 1024
#define MAX_LINE_MIB 256
#define MAX_LINES 500000
#define MAX_MEMBERS 1024 /* SDKs, contexts or benchmarks */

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

ClaRun *cla_reader_parse_header(const char *line, gsize length, GError **error)
{
    g_autoptr(JsonObject) object = cla_json_parse(line, length, error);

    if (!object) {
        g_prefix_error(error, "%s: ", _("this is not a Clarena run file"));
        return NULL;
    }

    g_autoptr(ClaRun) run =
        check_header(object, error) ? cla_record_from_json(&cla_run_type, object, error) : NULL;
    const ClaSystem *system = run ? run->system : NULL;

    if (system && MAX(MAX(system->sdks->len, system->contexts->len),
                      system->benchmarks->len + system->probes->len) > MAX_MEMBERS) {
        cla_fail(error, CLA_ERROR_INPUT,
                 _("it has more than the limit of %d SDKs, contexts or benchmarks"), MAX_MEMBERS);
        return NULL;
    }
    return g_steal_pointer(&run);
}

static gboolean take_record(ClaRun *run, const GString *line, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(JsonObject) object = cla_json_parse(line->str, line->len, &cause);
    const char *type = object ? cla_json_string(object, "type") : NULL;

    if (!object)
        return line->str[line->len - 1] != '\n' || strspn(line->str, " \t\r\n") == line->len ||
               cla_fail(error, CLA_ERROR_INPUT, _("the line is damaged: %s"), cause->message);
    if (g_str_equal(type, "run"))
        return cla_fail(error, CLA_ERROR_FAULT,
                        _("a second run starts here; give each its own file"));
    if (g_str_equal(type, "name"))
        cla_text_take(&run->name, cla_text_line(cla_json_string(object, "name")));
    if (g_str_equal(type, "finished"))
        run->ending = CLA_ENDING_FINISHED;
    if (g_str_equal(type, "stopped"))
        run->ending = CLA_ENDING_STOPPED;
    if (g_str_equal(type, "attempt"))
        run->ending = CLA_ENDING_NONE;
    if (!g_str_equal(type, "attempt") && !g_str_equal(type, "diagnosis"))
        return TRUE;

    ClaAttempt *attempt = cla_record_from_json(&cla_attempt_type, object, error);

    if (attempt)
        g_ptr_array_add(run->attempts, attempt);
    return attempt != NULL;
}

/* It stops one byte beyond the limit. */
static gboolean next_line(FILE *file, GString *line)
{
    g_string_truncate(line, 0);
    for (int c = 0;
         c != '\n' && line->len <= MAX_LINE_MIB << 20 && (c = getc_unlocked(file)) != EOF;)
        g_string_append_c(line, c);
    return line->len > 0;
}

/* An error is CLA_ERROR_INPUT only if the lines after it can still be read. */
static gboolean take_line(ClaRun **run, const GString *line, guint number, gsize total,
                          GError **error)
{
    if (total > (gsize) MAX_FILE_MIB << 20 || line->len > MAX_LINE_MIB << 20 || number > MAX_LINES)
        return cla_fail(error, CLA_ERROR_FAULT,
                        _("a run file may have %d MiB, in at most %d lines of up to %d MiB"),
                        MAX_FILE_MIB, MAX_LINES, MAX_LINE_MIB);
    if (*run)
        return take_record(*run, line, error);
    *run = cla_reader_parse_header(line->str, line->len, error);
    return *run != NULL;
}

static gboolean read_lines(FILE *file, const char *path, ClaRun **run, GError **damage,
                           GError **error)
{
    g_autoptr(GString) line = g_string_new(NULL);
    struct stat status;
    gsize size = fstat(fileno(file), &status) == 0 ? status.st_size : 0;
    gsize total = 0;

    for (guint number = 1; next_line(file, line); number++) {
        g_autoptr(GError) cause = NULL;

        total += line->len;
        if (take_line(run, line, number, MAX(size, total), &cause))
            continue;

        gboolean passable = *run && cause->code == CLA_ERROR_INPUT;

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

ClaRun *cla_reader_read(const char *path, GError **damage, GError **error)
{
    g_autoptr(FILE) file = fopen(path, "re");
    g_autoptr(ClaRun) run = NULL;

    /* Looking at the first byte keeps a large file of another kind from being read as one line. */
    if (file && ungetc(fgetc(file), file) == '{' && !read_lines(file, path, &run, damage, error))
        return NULL;
    if (!file || ferror(file))
        cla_fail(error, CLA_ERROR_INPUT, _("%s: cannot be read: %s"), path, g_strerror(errno));
    else if (!run)
        cla_fail(error, CLA_ERROR_INPUT, _("%s: this is not a Clarena run file"), path);
    else
        return g_steal_pointer(&run);
    return NULL;
}

gboolean cla_reader_is_run_file(const char *path)
{
    g_autoptr(FILE) file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "re") : NULL;

    return g_str_has_suffix(path, ".jsonl") || (file && fgetc(file) == '{');
}
