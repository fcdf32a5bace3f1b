#include "analysis/fold.h"
#include "base/text.h"
#include "samples.h"

static void test_fold(void)
{
    g_autoptr(ClaRun) run = sample_run("a");

    sample_attempt(run, "a", 3, CLA_STATUS_OK, 5);
    sample_attempt(run, "a", 3, CLA_STATUS_WRONG, 0);
    sample_attempt(run, "a", 2, CLA_STATUS_CRASHED, 0);
    sample_attempt(run, "a", 2, CLA_STATUS_OK, 5)->purpose = CLA_PURPOSE_CONFIRM;
    sample_attempt(run, "a", 1, CLA_STATUS_UNSUPPORTED, 0);
    sample_attempt(run, "a", 1, CLA_STATUS_OK, 5);
    sample_attempt(run, "a", 1, CLA_STATUS_CANCELLED, 0);

    g_autoptr(GPtrArray) folded = cla_rows_fold(run);
    ClaRow **rows = (ClaRow **) folded->pdata;
    g_assert_cmpuint(folded->len, ==, 3);
    g_assert_cmpfloat_with_epsilon(rows[0]->value, 5, 1e-12);
    g_assert_cmpint(rows[1]->status, ==, CLA_STATUS_CRASHED);
    g_assert_cmpint(rows[2]->status, ==, CLA_STATUS_WRONG);
    g_assert_cmpfloat(rows[1]->value + rows[2]->value, ==, 0);
}

static void test_a_diagnosis_has_the_only_count(void)
{
    g_autoptr(ClaRun) run = sample_run("a");

    sample_attempt(run, "a", 1, CLA_STATUS_OK, 5);
    sample_attempt(run, "a", 1, CLA_STATUS_CRASHED, 0);

    g_autoptr(GPtrArray) before = cla_rows_fold(run);
    g_assert_cmpstr(((ClaRow *) before->pdata[0])->detail, ==, "Failed 1 of 2 times.");

    ClaAttempt *diagnosis = sample_attempt(run, "a", 1, CLA_STATUS_CRASHED, 0);
    diagnosis->purpose = CLA_PURPOSE_DIAGNOSE;
    cla_text_set(&diagnosis->detail, "Crashes 7 of 8 times.");

    g_autoptr(GPtrArray) after = cla_rows_fold(run);
    g_assert_cmpstr(((ClaRow *) after->pdata[0])->detail, ==, diagnosis->detail);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/analysis/fold/fold", test_fold);
    g_test_add_func("/analysis/fold/a-diagnosis-has-the-only-count",
                    test_a_diagnosis_has_the_only_count);
    return g_test_run();
}
