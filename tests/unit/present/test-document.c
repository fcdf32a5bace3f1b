#include "analysis/known-failures.h"
#include "base/text.h"
#include "export/html.h"
#include "export/json.h"
#include "export/junit.h"
#include "export/markdown.h"
#include "present/document/outline.h"
#include "samples.h"

#include <math.h>

#define DRAWN_RUNS 400

static ClaDocument *make_document(const ClaRun *run, ClaDepth depth)
{
    g_autoptr(ClaAnalysis) analysis = cla_analysis_new_for_run(run);

    return cla_document_of(analysis, depth, "my run");
}

static void assert_answers(const ClaRun *run, ClaEffect effect, const char *pattern)
{
    g_autoptr(ClaDocument) document = make_document(run, CLA_DEPTH_ANSWERS);
    g_autofree char *text = cla_document_summarise(document, CLA_DEPTH_NOTICE, CLA_DEPTH_ANSWERS);

    if (!g_pattern_match_simple(pattern, text))
        g_error("“%s” is not “%s”", text, pattern);
    g_assert_cmpint(cla_document_get_effect(document), ==, effect);
}

static void test_advice(void)
{
    g_autoptr(ClaRun) run = sample_run("a,b");

    sample_attempt(run, "a", 1, CLA_STATUS_OK, 100);
    sample_attempt(run, "b", 1, CLA_STATUS_OK, 101);
    assert_answers(run, CLA_EFFECT_NONE,
                   "Overall, b and a are too close to call: 1.01× (*). The standard preset may "
                   "tell them apart.");
    sample_attempt(run, "a", 2, CLA_STATUS_OK, 100);
    sample_attempt(run, "b", 2, CLA_STATUS_OK, 150);
    assert_answers(run, CLA_EFFECT_NONE, "Use b: overall it is 1.50× (*) as fast as a.");

    /* A figure at a size that the rival never reached wins nothing. */
    sample_attempt(run, "a", 3, CLA_STATUS_OK, 900);
    assert_answers(run, CLA_EFFECT_NONE, "Use b: overall it is 1.50× (*) as fast as a.");

    /* Nor does speed count beside a wrong answer. */
    sample_attempt(run, "b", 4, CLA_STATUS_WRONG, 0);
    assert_answers(run, CLA_EFFECT_FAILED,
                   "Use a: it is the only SDK here that did not misbehave. b misbehaves in "
                   "test.rate 4: wrong answer.");
}

static void test_among_many_devices_all_come_first(void)
{
    g_autoptr(ClaRun) run = sample_run("a,b,c");

    for (guint i = 0; i < run->system->contexts->len; i++) {
        ClaContext *context = run->system->contexts->pdata[i];

        cla_text_set(&context->hardware, context->sdk);
        sample_attempt(run, context->sdk, 1, CLA_STATUS_OK, 100 << i);
    }

    g_autoptr(ClaDocument) document = make_document(run, CLA_DEPTH_DEVICES);
    g_autoptr(GString) sizes = g_string_new(NULL);

    for (guint i = 0; i < document->sections->len; i++) {
        const ClaCard *card = cla_section_find_card(document->sections->pdata[i]);

        if (card)
            g_string_append_printf(sizes, "%u", card->contexts->len);
    }
    g_assert_cmpstr(sizes->str, ==, "3111");
}

static void add_function(ClaRun *run, const char *name, ClaStatus status, ClaFaultRank rank)
{
    ClaAttempt *attempt = sample_attempt(run, "b", 0, status, 0);

    cla_text_set(&attempt->job->benchmark, "builtin.any");
    cla_text_set(&attempt->job->case_name, name);
    g_array_set_size(attempt->samples, 0);
    attempt->fault_rank = rank;
}

static void test_only_an_everyday_fault_costs_the_overall_figure(void)
{
    g_autoptr(ClaRun) run = sample_run("a,b");

    sample_attempt(run, "a", 1, CLA_STATUS_OK, 100);
    sample_attempt(run, "b", 1, CLA_STATUS_OK, 150);
    add_function(run, "abs", CLA_STATUS_OK, 0);
    add_function(run, "ilogb", CLA_STATUS_UNSUPPORTED, 0);
    add_function(run, "cos", CLA_STATUS_WRONG, CLA_FAULT_ACCURACY);
    add_function(run, "convert_int_sat", CLA_STATUS_WRONG, CLA_FAULT_EDGE_CASE);
    add_function(run, "convert_long_sat_rte", CLA_STATUS_WRONG, CLA_FAULT_EDGE_CASE);
    assert_answers(run, CLA_EFFECT_FAILED,
                   "Use b: overall * b: 3 of 4 built-in functions are wrong: convert_int_sat and 1 "
                   "more only in edge cases; cos only in accuracy.");
    add_function(run, "powr", CLA_STATUS_WRONG, CLA_FAULT_EVERYDAY);
    assert_answers(run, CLA_EFFECT_FAILED, "Use a: *4 of 5 * wrong: powr in everyday use; conv*");
}

static void add_launch(ClaRun *run, const char *sdk, const char *name, gint64 count, double speed)
{
    ClaJob *job = sample_attempt(run, sdk, 1, CLA_STATUS_OK, speed)->job;

    cla_text_set(&job->case_name, name);
    job->launch_count = count;
}

/* The program takes 10 + 0.05 seconds under a, and 2.5 + 1 under b. */
static void test_a_capture_counts_its_launches(void)
{
    g_autoptr(ClaRun) run = sample_run("a,b");

    add_launch(run, "a", "often", 1000, 100);
    add_launch(run, "b", "often", 1000, 400);
    add_launch(run, "a", "once", 1, 20);
    add_launch(run, "b", "once", 1, 1);
    assert_answers(run, CLA_EFFECT_NONE, "Use b: overall it is 2.87× (*) as fast as a.");
}

static void test_endings(void)
{
    g_autoptr(ClaRun) run = sample_run("a");

    sample_attempt(run, "a", 1, CLA_STATUS_OK, 100);
    run->ending = CLA_ENDING_INTERRUPTED;
    assert_answers(run, CLA_EFFECT_UNJUDGED, "This run is unfinished. It broke off *");
    run->ending = CLA_ENDING_STOPPED;
    assert_answers(run, CLA_EFFECT_STOPPED, "This run is unfinished. It was stopped *");
    run->ending = CLA_ENDING_FINISHED;
    sample_attempt(run, "a", 2, CLA_STATUS_CRASHED, 0);
    sample_attempt(run, "a", 3, CLA_STATUS_SKIPPED, 0)->ours = TRUE;
    assert_answers(run, CLA_EFFECT_BROKE, "*a misbehaves in * through no fault of the SDK*");
}

static void set_known(ClaRun *run, const char *lines)
{
    g_strfreev(run->plan->known_failures);
    run->plan->known_failures = g_strsplit(lines, "\n", -1);
}

static char *update_known(const ClaRun *run)
{
    g_autoptr(ClaAnalysis) analysis = cla_analysis_new_for_run(run);

    return cla_known_failures_format(run->plan->known_failures, analysis->rows);
}

static void test_known_failures(void)
{
    g_autoptr(ClaRun) run = sample_run("a,b");

    cla_plan_set_kind(run->plan, &cla_kind_check);
    sample_attempt(run, "a", 1, CLA_STATUS_OK, 1);
    sample_attempt(run, "b", 1, CLA_STATUS_CRASHED, 0);
    sample_attempt(run, "b", 10, CLA_STATUS_WRONG, 0);
    ASSERT_TEXT(update_known(run), "b/cpu test.rate 1: crashed\nb/cpu test.rate 10: wrong\n");

    set_known(run, "b/cpu test.rate 1: crashed");
    assert_answers(run, CLA_EFFECT_FAILED,
                   "2 of 3 checks failed. 1 known failure does not count. b misbehaves in "
                   "test.rate 10: wrong answer.");
    set_known(run, "b/cpu test.rate 1\nb/cpu test.rate 10: crashed");
    assert_answers(run, CLA_EFFECT_FAILED, "*b misbehaves in test.rate 10: wrong answer.");
    ASSERT_TEXT(update_known(run), "b/cpu test.rate 1\nb/cpu test.rate 10: wrong\n");

    set_known(run, "b/cpu  test.rate 1 :  Crashed # reported\nb/cpu test.rate 10: wrong answer");
    assert_answers(run, CLA_EFFECT_NONE, "2 of 3 checks failed. 2 known failures do not count.");

    set_known(run, "# reported\nb/* test.*\na/cpu test.rate 1: wrong\nc/cpu other");
    assert_answers(
        run, CLA_EFFECT_NONE,
        "2 of 3 checks failed. 2 known failures do not count. Known to fail, but now passes: "
        "a/cpu test.rate 1: wrong. Known to fail, but no verdict of this run matches: "
        "c/cpu other.");
    ASSERT_TEXT(update_known(run), "# reported\nb/* test.*\nc/cpu other\n");
}

static void test_a_known_edge_case_excuses_no_worse(void)
{
    g_autoptr(ClaRun) run = sample_run("b");

    cla_plan_set_kind(run->plan, &cla_kind_check);
    add_function(run, "step", CLA_STATUS_WRONG, CLA_FAULT_EDGE_CASE);
    ASSERT_TEXT(update_known(run), "b/cpu builtin.any step: edge-case\n");
    set_known(run, "b/cpu builtin.any step: wrong");
    assert_answers(run, CLA_EFFECT_NONE, "*1 known failure does not count.");
    set_known(run, "b/cpu builtin.any step: edge-case");
    assert_answers(run, CLA_EFFECT_NONE, "*1 known failure does not count.");
    ((ClaAttempt *) run->attempts->pdata[0])->fault_rank = CLA_FAULT_EVERYDAY;
    assert_answers(run, CLA_EFFECT_FAILED, "*step in everyday use.");
}

static void test_an_unchecked_row_outdates_no_wrong_answer(void)
{
    g_autoptr(ClaRun) run = sample_run("a");

    sample_attempt(run, "a", 1, CLA_STATUS_OK, 1)->flags = CLA_FLAG_UNCHECKED;
    set_known(run, "a/cpu test.rate 1: differs\na/cpu test.rate 1: crashed\na/*: wrong");
    ASSERT_TEXT(update_known(run), "a/cpu test.rate 1: differs\na/*: wrong\n");
}

static void test_a_fault_that_was_made_good(void)
{
    g_autoptr(ClaRun) run = sample_run("a");

    sample_attempt(run, "a", 1, CLA_STATUS_SKIPPED, 0)->ours = TRUE;
    assert_answers(run, CLA_EFFECT_BROKE, "*through no fault of the SDK*");
    sample_attempt(run, "a", 1, CLA_STATUS_OK, 1)->pass =
        ((ClaAttempt *) run->attempts->pdata[0])->pass;
    assert_answers(run, CLA_EFFECT_NONE, "*");
}

static void draw_attempt(ClaRun *run, const char *sdk, const char *benchmark, gint64 size)
{
    static const guint flags[] = {CLA_FLAG_CACHED, CLA_FLAG_DISTURBED, CLA_FLAG_TUNED,
                                  CLA_FLAG_UNCHECKED, CLA_FLAG_UNCHECKED | CLA_FLAG_DIFFERS};
    ClaStatus status = g_test_rand_int_range(0, 8) ? CLA_STATUS_OK
                                                   : g_test_rand_int_range(0, CLA_STATUS_CANCELLED);
    ClaAttempt *attempt = sample_attempt(run, sdk, size, status, g_test_rand_double_range(20, 60));

    cla_text_set(&attempt->job->benchmark, benchmark);
    attempt->job->precision = CLA_PRECISION_FP32;
    attempt->native = 50;
    if (status == CLA_STATUS_OK && g_test_rand_int_range(0, 8) == 0)
        attempt->flags = flags[g_test_rand_int_range(0, G_N_ELEMENTS(flags))];
}

static ClaRun *draw_run(void)
{
#define ADDRESS(name) &cla_kind_##name,
    static const ClaRunKind *const kinds[] = {CLA_RUN_KINDS(ADDRESS)};
    static const char *const sdks[] = {"a", "b", "c"};
    ClaRun *run = sample_run("a,b,c");
    ClaBenchmarkInfo *triad = cla_record_copy(run->system->benchmarks->pdata[0]);

    cla_text_set(&triad->name, CLA_BENCHMARK_BANDWIDTH);
    cla_text_set(&triad->family, "vector");
    g_ptr_array_add(run->system->benchmarks, triad);
    /* A try has no rows of benchmarks. */
    do
        cla_plan_set_kind(run->plan, kinds[g_test_rand_int_range(0, G_N_ELEMENTS(kinds))]);
    while (cla_plan_kind(run->plan) == &cla_kind_try);
    for (int i = g_test_rand_int_range(0, 3); i < 3; i++) {
        draw_attempt(run, sdks[i], "test.rate", 1);
        draw_attempt(run, sdks[i], "test.rate", 2);
        draw_attempt(run, sdks[i], CLA_BENCHMARK_BANDWIDTH, 1);
    }
    if (g_test_rand_int_range(0, 8) == 0)
        run->ending = g_test_rand_bit() ? CLA_ENDING_STOPPED : CLA_ENDING_INTERRUPTED;
    return run;
}

static guint count_findings(const GPtrArray *findings, const char *context, const char *pattern)
{
    guint count = 0;

    for (guint i = 0; i < findings->len; i++) {
        const ClaFinding *finding = findings->pdata[i];

        count += (!context || g_str_equal(finding->context, context)) &&
                 g_pattern_match_simple(pattern, finding->text);
    }
    return count;
}

static void assert_findings_agree(const ClaDocument *document)
{
    g_autoptr(GPtrArray) findings = cla_document_list_findings(document);
    const GPtrArray *rows = document->analysis->rows;
    ClaEffect effect = cla_document_get_effect(document);

    g_assert_cmpuint(count_findings(findings, NULL, "Use *") +
                         count_findings(findings, NULL, "*too close to call*"),
                     <=, 1);
    g_assert_true(effect > CLA_EFFECT_EMPTY || !cla_document_has_problem(document));
    g_assert_true(effect != CLA_EFFECT_FAILED || cla_document_has_problem(document));
    for (guint i = 0; i < rows->len; i++) {
        const ClaRow *row = rows->pdata[i];
        const char *id = row->attempt->context;

        g_assert_cmpuint(count_findings(findings, id, "*s fast as it should*") +
                             count_findings(findings, id, "*reaches only*") +
                             count_findings(findings, id, "No verdict on speed*"),
                         <=, 1);
        if (!cla_row_is_amiss(row))
            continue;
        g_assert_true(cla_document_has_problem(document));
        g_assert_cmpuint(count_findings(findings, NULL, "*none failed*"), ==, 0);
        if (!cla_status_is_misbehaviour(row->status))
            continue;
        g_assert_cmpuint(count_findings(findings, id, "* misbehaves in *"), ==, 1);
        g_assert_cmpuint(count_findings(findings, id, "Use *"), ==, 0);
    }
}

static void note_shares(const ClaCard *card, GHashTable *shares)
{
    for (guint i = 0; card && i < card->lines->len; i++) {
        const ClaCardLine *line = cla_card_line(card, i);

        if (line->yardstick)
            g_hash_table_insert(shares, (gpointer) cla_card_entry(line, line->best)->row,
                                GINT_TO_POINTER((int) lround(100 * line->share)));
    }
}

/* A figure has one percentage beside its margin, in whichever table. */
static void assert_one_share(const ClaTable *table, GHashTable *shares)
{
    for (guint i = 0; i < table->entries->len; i++) {
        const ClaTableEntry *entry = &g_array_index(table->entries, ClaTableEntry, i);
        const char *part = entry->row ? strstr(entry->text, " · ") : NULL;
        int share = part && strchr(part, '%') ? (int) strtol(part + strlen(" · "), NULL, 10) : 0;
        int before = GPOINTER_TO_INT(g_hash_table_lookup(shares, entry->row));

        g_assert_true(!share || !before || share == before);
        if (share)
            g_hash_table_insert(shares, (gpointer) entry->row, GINT_TO_POINTER(share));
    }
}

static void test_no_contradiction(void)
{
    guint shared = 0;

    for (guint round = 0; round < DRAWN_RUNS; round++) {
        g_autoptr(ClaRun) run = draw_run();
        g_autoptr(ClaDocument) brief = make_document(run, CLA_DEPTH_ANSWERS);
        g_autoptr(ClaDocument) whole = make_document(run, CLA_DEPTH_APPENDIX);
        g_autoptr(GHashTable) shares = g_hash_table_new(NULL, NULL);
        g_autofree char *answers =
            cla_document_summarise(brief, CLA_DEPTH_NOTICE, CLA_DEPTH_APPENDIX);

        assert_findings_agree(whole);
        ASSERT_TEXT(cla_document_summarise(whole, CLA_DEPTH_NOTICE, CLA_DEPTH_APPENDIX), answers);
        for (guint i = 0; i < whole->sections->len; i++) {
            const GArray *blocks = ((const ClaSection *) whole->sections->pdata[i])->blocks;

            note_shares(cla_section_find_card(whole->sections->pdata[i]), shares);
            for (guint j = 0; j < blocks->len; j++)
                if (g_array_index(blocks, ClaBlock, j).table)
                    assert_one_share(g_array_index(blocks, ClaBlock, j).table, shares);
        }
        shared += g_hash_table_size(shares);
    }
    g_assert_cmpuint(shared, >, DRAWN_RUNS / 10);
}

static void assert_holds(const char *text, const char *words)
{
    if (!strstr(text, words))
        g_error("“%s” lacks “%s”", text, words);
}

static void assert_printed(const ClaDocument *document)
{
    g_autoptr(GPtrArray) findings = cla_document_list_findings(document);
    g_autoptr(GPtrArray) documents = g_ptr_array_new();

    g_ptr_array_add(documents, (gpointer) document);

    g_autofree char *markdown = cla_markdown_format(document->analysis);
    g_autofree char *html = cla_html_format(document->analysis, NULL);
    g_autofree char *junit = cla_junit_format(documents);
    g_autofree char *json = cla_json_format_documents(documents);
    const char *texts[] = {markdown, html, junit, json};

    for (guint i = 0; i < findings->len; i++)
        for (guint j = 0; j < G_N_ELEMENTS(texts); j++)
            assert_holds(texts[j], ((const ClaFinding *) findings->pdata[i])->text);
    g_assert_cmpint(strstr(junit, "<failure") || strstr(junit, "<error"), ==,
                    cla_document_get_effect(document) > CLA_EFFECT_EMPTY);
}

static void test_every_printer_has_every_finding(void)
{
    for (guint round = 0; round < DRAWN_RUNS / 20; round++) {
        g_autoptr(ClaRun) run = draw_run();
        g_autoptr(ClaDocument) document = make_document(run, CLA_DEPTH_ANSWERS);

        assert_printed(document);
    }
}

static void test_cure(void)
{
    g_autoptr(ClaRun) run = sample_run("a");

    cla_plan_set_kind(run->plan, &cla_kind_check);
    sample_attempt(run, "a", 1, CLA_STATUS_CRASHED, 0);

    g_autoptr(ClaDocument) document = make_document(run, CLA_DEPTH_ANSWERS);
    g_autoptr(GPtrArray) findings = cla_document_list_findings(document);
    const ClaFinding *last = findings->pdata[findings->len - 1];

    g_assert_cmpstr(last->context, ==, "a/cpu");
    g_assert_cmpstr(last->cure, ==, "clarena-cli report 'my run' --out reports");
}

static GPtrArray *make_documents(const ClaRun *first, const ClaRun *second)
{
    GPtrArray *documents = g_ptr_array_new_with_free_func((GDestroyNotify) cla_document_unref);

    g_ptr_array_add(documents, make_document(first, CLA_DEPTH_ANSWERS));
    if (second)
        g_ptr_array_add(documents, make_document(second, CLA_DEPTH_ANSWERS));
    return documents;
}

static void test_a_check_of_nothing_is_no_pass(void)
{
    g_autoptr(ClaRun) run = sample_run("a");

    cla_plan_set_kind(run->plan, &cla_kind_check);
    sample_attempt(run, "a", 1, CLA_STATUS_SKIPPED, 0);
    assert_answers(run, CLA_EFFECT_EMPTY, "Nothing could be checked.");

    g_autoptr(GPtrArray) documents = make_documents(run, NULL);
    g_autofree char *junit = cla_junit_format(documents);
    assert_holds(junit, "name=\"verdict\"><skipped message=\"Nothing could be checked.\"/>");
}

static void test_what_has_no_verdict_is_counted(void)
{
    g_autoptr(ClaRun) run = sample_run("a,b");

    cla_plan_set_kind(run->plan, &cla_kind_check);
    sample_attempt(run, "a", 1, CLA_STATUS_OK, 1)->flags |= CLA_FLAG_UNCHECKED;
    sample_attempt(run, "b", 1, CLA_STATUS_CRASHED, 0);
    assert_answers(run, CLA_EFFECT_FAILED, "1 of 1 check failed. 1 ran, with nothing to show *");
}

static void test_a_finding_names_its_run(void)
{
    g_autoptr(ClaRun) first = sample_run("a");
    g_autoptr(ClaRun) second = sample_run("a");

    cla_text_set(&first->id, "one");
    cla_text_set(&second->id, "two");

    /* With no rows, only the findings can have these. */
    g_autoptr(GPtrArray) documents = make_documents(first, second);
    g_autofree char *json = cla_json_format_documents(documents);
    g_assert_true(g_pattern_match_simple("*\"run\" : \"one\"*\"run\" : \"two\"*", json));
}

static void test_why_a_speed_is_not_judged(void)
{
    g_autoptr(ClaRun) run = sample_run("a,b,c");
    ClaBenchmarkInfo *triad = run->system->benchmarks->pdata[0];

    cla_text_set(&triad->name, CLA_BENCHMARK_BANDWIDTH);
    sample_attempt(run, "a", 1, CLA_STATUS_OK, 50);
    sample_attempt(run, "b", 1, CLA_STATUS_SKIPPED, 0);
    sample_attempt(run, "c", 1, CLA_STATUS_OK, 50);
    for (guint i = 0; i < run->attempts->len; i++) {
        ClaJob *job = ((ClaAttempt *) run->attempts->pdata[i])->job;

        cla_text_set(&job->benchmark, CLA_BENCHMARK_BANDWIDTH);
        job->precision = CLA_PRECISION_FP32;
    }
    assert_answers(run, CLA_EFFECT_NONE,
                   "*verdict on speed for a, c. Native code was not measured in this run. "
                   "No verdict on speed for b. There is no credible figure.");
}

static void test_several_runs_keep_their_own_faults(void)
{
    g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func(cla_record_unref);

    for (guint i = 0; i < 2; i++) {
        g_ptr_array_add(runs, sample_run("a"));
        sample_attempt(runs->pdata[i], "a", 1, CLA_STATUS_OK, 100);
    }
    sample_attempt(runs->pdata[1], "a", 2, CLA_STATUS_SKIPPED, 0)->ours = TRUE;
    sample_attempt(runs->pdata[1], "a", 3, CLA_STATUS_CRASHED, 0);
    set_known(runs->pdata[1], "a/cpu test.rate 3");

    g_autoptr(ClaAnalysis) analysis = cla_analysis_new(runs, NULL);
    g_autoptr(ClaDocument) document = cla_document_of(analysis, CLA_DEPTH_ANSWERS, NULL);
    g_autoptr(GPtrArray) findings = cla_document_list_findings(document);
    g_assert_cmpuint(count_findings(findings, NULL, "(2) Something could not be run*"), ==, 1);
    g_assert_cmpuint(count_findings(findings, NULL, "(2) * misbehaves in *"), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/present/document/advice", test_advice);
    g_test_add_func("/present/document/only-an-everyday-fault-costs-the-overall-figure",
                    test_only_an_everyday_fault_costs_the_overall_figure);
    g_test_add_func("/present/document/a-capture-counts-its-launches",
                    test_a_capture_counts_its_launches);
    g_test_add_func("/present/document/endings", test_endings);
    g_test_add_func("/present/document/known-failures", test_known_failures);
    g_test_add_func("/present/document/no-contradiction", test_no_contradiction);
    g_test_add_func("/present/document/every-printer-has-every-finding",
                    test_every_printer_has_every_finding);
    g_test_add_func("/present/document/a-known-edge-case-excuses-no-worse",
                    test_a_known_edge_case_excuses_no_worse);
    g_test_add_func("/present/document/cure", test_cure);
    g_test_add_func("/present/document/an-unchecked-row-outdates-no-wrong-answer",
                    test_an_unchecked_row_outdates_no_wrong_answer);
    g_test_add_func("/present/document/a-fault-that-was-made-good",
                    test_a_fault_that_was_made_good);
    g_test_add_func("/present/document/a-check-of-nothing-is-no-pass",
                    test_a_check_of_nothing_is_no_pass);
    g_test_add_func("/present/document/a-finding-names-its-run", test_a_finding_names_its_run);
    g_test_add_func("/present/document/why-a-speed-is-not-judged", test_why_a_speed_is_not_judged);
    g_test_add_func("/present/document/several-runs-keep-their-own-faults",
                    test_several_runs_keep_their_own_faults);
    g_test_add_func("/document/many-devices", test_among_many_devices_all_come_first);
    g_test_add_func("/present/document/what-has-no-verdict-is-counted",
                    test_what_has_no_verdict_is_counted);
    return g_test_run();
}
