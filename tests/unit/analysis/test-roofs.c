#include "analysis/fold.h"
#include "analysis/roofs.h"
#include "base/text.h"
#include "samples.h"

static void test_each_kind_of_integer_is_its_own_roof(void)
{
    g_autoptr(ClaRun) run = sample_run("a");
    ClaBenchmarkInfo *benchmark = run->system->benchmarks->pdata[0];

    cla_text_set(&benchmark->family, "peak");
    cla_text_set(&benchmark->unit, "GOP/s");
    sample_attempt(run, "a", 0, CLA_STATUS_OK, 10);
    cla_text_set(&sample_attempt(run, "a", 0, CLA_STATUS_OK, 40)->job->case_name, "dot8");

    g_autoptr(GPtrArray) rows = cla_rows_fold(run);
    cla_roofs_assess(rows);
    g_assert_cmpuint(rows->len, ==, 2);
    for (guint i = 0; i < rows->len; i++)
        g_assert_cmpfloat(((ClaRow *) rows->pdata[i])->share, ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/analysis/roofs/integers", test_each_kind_of_integer_is_its_own_roof);
    return g_test_run();
}
