#include "base/text.h"
#include "engine/discovery/context-ids.h"
#include "engine/storage/run-reader.h"
#include "engine/storage/run-writer.h"
#include "engine/supervisor/deadline.h"
#include "engine/sweep.h"
#include "samples.h"

#include <glib/gstdio.h>

static void test_deadlines(void)
{
    ClaAnnouncement small = {.stage = CLA_STAGE_LAUNCH, .work = 1000};
    ClaAnnouncement large = {.stage = CLA_STAGE_LAUNCH, .work = 1e12};
    ClaAnnouncement ours = {.stage = CLA_STAGE_VERIFY, .ours = TRUE};

    g_assert_cmpfloat(cla_deadline_seconds(&small, &(ClaDeadlineConfig){0}), <, 60);
    g_assert_cmpfloat(cla_deadline_seconds(&large, &(ClaDeadlineConfig){0}), >, 1000);
    g_assert_cmpfloat(cla_deadline_seconds(&large, &(ClaDeadlineConfig){.predicted = 0.03}), <, 60);
    g_assert_cmpfloat(cla_deadline_seconds(&large, &(ClaDeadlineConfig){.cap = 2}), ==, 2);
    g_assert_cmpfloat(cla_deadline_seconds(&ours, &(ClaDeadlineConfig){.cap = 2}), >, 60);
}

/* Each sweep as "SDK CASE SIZE…", for a headline benchmark on two contexts. */
static void assert_sweeps(const ClaPlan *plan, const char *expected)
{
    g_autoptr(ClaRun) run = sample_run("a,b");
    ClaBenchmarkInfo *benchmark = run->system->benchmarks->pdata[0];
    g_autoptr(GString) text = g_string_new(NULL);

    g_array_append_vals(benchmark->sizes, (gint64[]){1, 2, 4, 8, 16}, 5);
    cla_text_append(&benchmark->cases, "x");
    cla_text_append(&benchmark->cases, "y");
    benchmark->cpu_size = 4;
    benchmark->precisions = CLA_PRECISION_BIT(CLA_PRECISION_FP32);

    g_autoptr(GPtrArray) sweeps = cla_sweeps_new(plan, run->system);
    for (guint i = 0; i < sweeps->len; i++) {
        const ClaSweep *sweep = sweeps->pdata[i];

        g_string_append_printf(text, "%s%s %s", i ? ", " : "", sweep->context->sdk,
                               sweep->job->case_name);
        for (guint j = 0; j < sweep->sizes->len; j++)
            g_string_append_printf(text, " %d", (int) g_array_index(sweep->sizes, gint64, j));
    }
    g_assert_cmpstr(text->str, ==, expected);
}

static void test_sweeps(void)
{
    g_autoptr(ClaPlan) plan = cla_plan_new();
    ClaSizeRange *range = cla_size_range_new();

    assert_sweeps(plan, "a x 1 4, b x 1 4");
    plan->preset = CLA_PRESET_THOROUGH;
    assert_sweeps(plan, "a x 1 2 4 8, a y 1 2 4 8, b x 1 2 4 8, b y 1 2 4 8");
    plan->preset = CLA_PRESET_STANDARD;
    cla_text_append(&plan->contexts, "b");
    assert_sweeps(plan, "b x 1 2 4");
    cla_text_set(&range->family, "test");
    range->from = 2;
    g_ptr_array_add(plan->ranges, range);
    assert_sweeps(plan, "b x 2 4");
    range->to = 16;
    assert_sweeps(plan, "b x 2 4 8 16");
    cla_plan_add_size(plan, 7);
    cla_plan_add_size(plan, 3);
    cla_plan_add_size(plan, 7);
    assert_sweeps(plan, "b x 3 7");
}

static char *make_run_path(void)
{
    char *path = NULL;

    g_close(g_file_open_tmp(NULL, &path, NULL), NULL);
    return path;
}

static void test_writer_keeps_to_the_limits(void)
{
    g_autofree char *path = make_run_path();
    g_autoptr(ClaRun) run = cla_run_new();
    g_autoptr(ClaRunWriter) writer = cla_run_writer_create(run, path, NULL);
    g_autoptr(ClaAttempt) attempt = cla_attempt_new();
    ClaCall *call = cla_call_new();

    /* More values than a line may have, and then the same log on a line that fits. */
    for (gint64 number = 0; call->numbers->len < 2000000;)
        g_array_append_val(call->numbers, number);
    g_ptr_array_add(attempt->calls, call);
    cla_text_take(&attempt->log, g_strnfill(100000, 'x'));
    g_assert_true(cla_run_writer_append(writer, attempt));
    g_ptr_array_set_size(attempt->calls, 0);
    g_assert_true(cla_run_writer_append(writer, attempt));
    g_assert_true(cla_run_writer_append(writer, attempt));

    g_autoptr(ClaRun) read = cla_run_reader_read(path, NULL, NULL);
    ClaAttempt **attempts = (ClaAttempt **) read->attempts->pdata;
    g_assert_cmpuint(read->attempts->len, ==, 3);
    g_assert_cmpstr(attempts[2]->log, ==, attempt->log);
    g_assert_true(attempts[1]->log == attempts[2]->log);
    g_unlink(path);
}

static void test_full_writer(void)
{
    g_autofree char *path = make_run_path();
    g_autoptr(ClaRun) run = cla_run_new();
    g_autofree char *header = cla_record_to_line("run", run);
    g_autofree char *blanks = g_strnfill(CLA_RUN_READER_MAX_LINES - 2000, '\n');
    g_autofree char *text = g_strconcat(header, blanks, NULL);
    g_autoptr(ClaAttempt) attempt = cla_attempt_new();
    guint count = 0;

    g_assert_true(g_file_set_contents(path, text, -1, NULL));

    g_autoptr(ClaRunWriter) writer = cla_run_writer_reopen(path, FALSE);
    while (count < 3000 && cla_run_writer_append(writer, attempt))
        count++;
    g_assert_false(cla_run_writer_finish(writer, TRUE, NULL));

    g_autoptr(ClaRun) read = cla_run_reader_read(path, NULL, NULL);
    g_assert_cmpuint(read->attempts->len, ==, count);
    g_assert_cmpint(read->ending, ==, CLA_ENDING_STOPPED);
    g_unlink(path);
}

static void test_unreadable_plan(void)
{
    g_autoptr(ClaRun) run = cla_run_new();

    for (guint i = 0; i < 2000; i++)
        g_ptr_array_add(run->system->sdks, cla_sdk_new());
    g_assert_null(cla_run_writer_create(run, "/dev/null", NULL));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/engine/deadlines", test_deadlines);
    g_test_add_func("/engine/sweeps", test_sweeps);
    g_test_add_func("/engine/store/limits", test_writer_keeps_to_the_limits);
    g_test_add_func("/engine/store/full", test_full_writer);
    g_test_add_func("/engine/store/plan", test_unreadable_plan);
    return g_test_run();
}
