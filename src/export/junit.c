#include "export/junit.h"

#include "base/text.h"

typedef enum {
    PASSED,
    FAILURE,
    ERROR,
    SKIPPED,
    RESULTS
} Result;

static const char *const tags[] = {[FAILURE] = "failure", [ERROR] = "error", [SKIPPED] = "skipped"};

const char cla_junit_without_run[] =
    "<testsuites><testsuite name=\"clarena\" tests=\"1\" errors=\"1\">"
    "<testcase classname=\"clarena\" name=\"verdict\">"
    "<error type=\"verdict\" message=\"The command ended before it had a result.\"/>"
    "</testcase></testsuite></testsuites>\n";

typedef struct {
    const char *name;
    GString *tests;
    guint counts[RESULTS];
} Suite;

static void add_test(Suite *suite, const char *name, Result result, const char *type,
                     const char *message)
{
    g_autofree char *line = cla_text_flat(message);

    suite->counts[result]++;
    cla_text_add_markup(suite->tests, "    <testcase classname=\"%s\" name=\"%s\">", suite->name,
                        name);
    if (result == SKIPPED)
        cla_text_add_markup(suite->tests, "<skipped message=\"%s\"/>", line);
    else if (result != PASSED)
        cla_text_add_markup(suite->tests, "<%s type=\"%s\" message=\"%s\">%s</%s>", tags[result],
                            type, line, message, tags[result]);
    else if (*message)
        cla_text_add_markup(suite->tests, "<system-out>%s</system-out>", message);
    g_string_append(suite->tests, "</testcase>\n");
}

/* Frees what @suite holds. */
static void add_suite(GString *xml, Suite *suite, const ClaRun *run)
{
    const guint *counts = suite->counts;

    cla_text_add_markup(
        xml,
        "  <testsuite name=\"%s\" tests=\"%u\" failures=\"%u\" errors=\"%u\" skipped=\"%u\" "
        "timestamp=\"%.19s\">\n",
        suite->name, counts[PASSED] + counts[FAILURE] + counts[ERROR] + counts[SKIPPED],
        counts[FAILURE], counts[ERROR], counts[SKIPPED],
        g_str_is_ascii(run->time) ? run->time : "");
    g_string_append_printf(xml, "%s  </testsuite>\n", suite->tests->str);
    g_string_free(suite->tests, TRUE);
}

static void add_row(Suite *suite, const ClaRow *row)
{
    g_autofree char *name = cla_job_describe(row->attempt->job);
    g_autofree char *figure = cla_row_is_timed(row) ? cla_row_describe_result(row) : NULL;
    const char *status = cla_row_status_label(row, "");
    g_autofree char *reason = g_strconcat(row->known ? "known: " : "", status,
                                          *row->detail ? ". " : "", row->detail, NULL);

    if (cla_row_is_trouble(row))
        add_test(suite, name, FAILURE,
                 row->status == CLA_STATUS_OK ? "differs" : cla_status_names[row->status], reason);
    else if (row->flags & CLA_FLAG_NOT_HELD)
        add_test(suite, name, SKIPPED, NULL, cla_flag_explanation(CLA_FLAG_NOT_HELD));
    else if (cla_row_has_passed(row))
        add_test(suite, name, PASSED, NULL, figure ? g_strchomp(figure) : "");
    else
        add_test(suite, name, SKIPPED, NULL, reason);
}

static void add_contexts(GString *xml, const ClaAnalysis *analysis)
{
    const GPtrArray *rows = cla_analysis_get_all_rows(analysis);
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) suites = g_ptr_array_new_with_free_func(g_free);

    for (guint i = 0; i < rows->len; i++) {
        const ClaRow *row = rows->pdata[i];
        Suite *suite = g_hash_table_lookup(by_id, row->attempt->context);

        if (!suite) {
            suite = g_memdup2(&(Suite){row->attempt->context, .tests = g_string_new(NULL)},
                              sizeof *suite);
            g_ptr_array_add(suites, suite);
            g_hash_table_insert(by_id, row->attempt->context, suite);
        }
        add_row(suite, row);
    }
    for (guint i = 0; i < suites->len; i++)
        add_suite(xml, suites->pdata[i], analysis->run);
}

/* A device can be too slow, and a run cut short, with no row that failed. */
static void add_verdict(GString *xml, const ClaDocument *document)
{
    static const Result results[] = {
        [CLA_EFFECT_NONE] = PASSED,    [CLA_EFFECT_EMPTY] = SKIPPED, [CLA_EFFECT_UNJUDGED] = ERROR,
        [CLA_EFFECT_FAILED] = FAILURE, [CLA_EFFECT_BROKE] = ERROR,   [CLA_EFFECT_STOPPED] = ERROR};
    g_autofree char *summary =
        cla_document_summarise(document, CLA_DEPTH_NOTICE, CLA_DEPTH_ANSWERS);
    Suite suite = {"clarena", .tests = g_string_new(NULL)};

    add_test(&suite, "verdict", results[cla_document_get_effect(document)], "verdict", summary);
    add_suite(xml, &suite, document->analysis->run);
}

char *cla_junit_format(const GPtrArray *documents)
{
    GString *xml = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");

    for (guint i = 0; i < documents->len; i++) {
        add_contexts(xml, ((const ClaDocument *) documents->pdata[i])->analysis);
        add_verdict(xml, documents->pdata[i]);
    }
    return g_string_free(g_string_append(xml, "</testsuites>\n"), FALSE);
}
