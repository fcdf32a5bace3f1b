#include "analysis/cause-list.h"
#include "analysis/compatibility.h"
#include "base/text.h"
#include "samples.h"

static ClaAttempt *add_failure(ClaRun *run, const char *sdk, const char *name, ClaStatus status)
{
    ClaAttempt *attempt = sample_attempt(run, sdk, 1, status, 1);

    cla_text_set(&attempt->job->case_name, name);
    cla_text_set(&attempt->detail, name);
    return attempt;
}

static void add_sdk(ClaRun *run, const char *id)
{
    ClaSdk *sdk = cla_sdk_new();

    cla_text_set(&sdk->id, id);
    g_ptr_array_add(run->system->sdks, sdk);
}

static void test_a_users_mistake_comes_first_and_once(void)
{
    g_autoptr(ClaRun) run = sample_run("a,b");

    add_sdk(run, "a");
    add_sdk(run, "b");
    add_failure(run, "a", "edge", CLA_STATUS_WRONG)->fault_rank = CLA_FAULT_EDGE_CASE;
    add_failure(run, "b", "grave", CLA_STATUS_CRASHED);
    add_failure(run, "a", "mine", CLA_STATUS_BUILD_FAILED)->job->kernel_file = 1;
    add_failure(run, "b", "mine", CLA_STATUS_BUILD_FAILED)->job->kernel_file = 1;

    g_autoptr(ClaAnalysis) analysis = cla_analysis_new_for_run(run);
    g_autoptr(GArray) list = cla_cause_list_new(analysis);
    const ClaListedCause *items = (const ClaListedCause *) list->data;

    g_assert_cmpuint(analysis->causes->len, ==, 4);
    g_assert_cmpuint(list->len, ==, 3);
    g_assert_cmpint(cla_cause_class_of(items[0].row), ==, CLA_CAUSE_OWN_KERNEL);
    g_assert_cmpuint(items[0].echoes->len, ==, 1);
    g_assert_cmpstr(items[1].row->attempt->job->case_name, ==, "grave");
    g_assert_cmpint(cla_cause_class_of(items[2].row), ==, CLA_CAUSE_EDGE_CASE);
}

static void test_the_count_leaves_no_row_out(void)
{
    g_autoptr(ClaRun) run = sample_run("a,b,c,d");

    sample_attempt(run, "a", 1, CLA_STATUS_OK, 1);
    sample_attempt(run, "b", 1, CLA_STATUS_CRASHED, 0);
    sample_attempt(run, "c", 1, CLA_STATUS_OK, 1);
    sample_attempt(run, "d", 1, CLA_STATUS_UNSUPPORTED, 0);

    g_autoptr(ClaAnalysis) analysis = cla_analysis_new_for_run(run);

    ASSERT_TEXT(cla_compatibility_count(analysis->rows), "passed: 2 · crashed: 1 · unsupported: 1");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/analysis/cause-list/order", test_a_users_mistake_comes_first_and_once);
    g_test_add_func("/analysis/cause-list/count", test_the_count_leaves_no_row_out);
    return g_test_run();
}
