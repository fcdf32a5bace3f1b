#include "base/text.h"
#include "engine/sweep.h"
#include "model/plan-scope.h"
#include "samples.h"

/* Each sweep as "SDK CASE SIZE…", for a headline benchmark on two contexts. */
static void assert_sweeps(const ClaPlan *plan, const char *expected)
{
    g_autoptr(ClaRun) run = sample_run("a,b");
    ClaBenchmarkInfo *benchmark = run->system->benchmarks->pdata[0];
    g_autoptr(GString) text = g_string_new(NULL);

    g_array_append_vals(benchmark->sizes, (gint64[]){1, 2, 4, 8, 16}, 5);
    cla_text_append(&benchmark->cases, "x");
    cla_text_append(&benchmark->cases, "y");
    cla_text_append(&benchmark->cases, "heavy");
    g_array_append_vals(benchmark->case_weights, (gint64[]){1, 1, 2}, 3);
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
    assert_sweeps(plan, "a x 1 2 4 8, a y 1 2 4 8, a heavy 1 2 4, "
                        "b x 1 2 4 8, b y 1 2 4 8, b heavy 1 2 4");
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

static void test_goal(void)
{
    g_autoptr(ClaRun) run = sample_run("a");
    ClaContext *context = run->system->contexts->pdata[0];

    run->plan->preset = CLA_PRESET_STANDARD;
    g_assert_cmpfloat(cla_sweep_goal_seconds(run->plan, context), <, 180);
    context->device_type = CLA_DEVICE_GPU;
    g_assert_cmpfloat(cla_sweep_goal_seconds(run->plan, context), <, 120);
    run->plan->repeat = 5;
    g_assert_cmpfloat(cla_sweep_goal_seconds(run->plan, context), >, G_MAXINT);
}

static guint count_chosen(const char *file_name, const char *wanted)
{
    g_autoptr(ClaPlan) plan = cla_plan_new();
    g_autoptr(ClaBenchmarkInfo) benchmark = cla_benchmark_info_new();
    ClaKernelFile *file = cla_kernel_file_new();
    guint count = 0;

    cla_text_set(&benchmark->name, CLA_BENCHMARK_KERNEL);
    cla_text_set(&file->name, file_name);
    cla_text_append(&file->tests, "add");
    cla_text_append(&file->tests, "add-2");
    cla_text_append(&file->tests, "adder");
    g_ptr_array_add(plan->kernel_files, file);
    cla_text_append(&plan->cases, wanted);

    g_autoptr(GArray) cases = cla_plan_list_cases(plan, benchmark);
    for (guint i = 0; i < cases->len; i++)
        count += cla_plan_has_case(plan, &g_array_index(cases, ClaCase, i));
    return count;
}

static void test_captured_cases(void)
{
    g_assert_cmpuint(count_chosen("program-0123456789ab", "add"), ==, 2);
    g_assert_cmpuint(count_chosen("program-0123456789ab", "add-2"), ==, 1);
    g_assert_cmpuint(count_chosen("mine", "add"), ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/engine/sweep/sweeps", test_sweeps);
    g_test_add_func("/engine/sweep/goal", test_goal);
    g_test_add_func("/engine/sweep/captured-cases", test_captured_cases);
    return g_test_run();
}
