#include "analysis/comparison.h"
#include "analysis/fold.h"
#include "analysis/statistics.h"
#include "base/text.h"
#include "present/text/comparison-text.h"
#include "samples.h"

#include <math.h>

#define ROWS 400
#define ROUNDS 5

static void test_trimming(void)
{
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));

    g_array_append_vals(times, (double[]){4, 1000, 1, 2, 50}, 5);

    /* The logarithms count as 0, 1, 2, 2 and 2 times that of 2, so their squares add up to 3.2. */
    ClaEstimate estimate = cla_statistics_trim(times, 0.4);

    g_assert_cmpfloat_with_epsilon(estimate.centre, 2, 1e-12);
    g_assert_cmpfloat_with_epsilon(estimate.scatter, 5 * 3.2 / (3 * 2) * pow(log(2), 2), 1e-12);
}

/* Within a round the samples agree. Rounds drift by @drift, and one in six is badly disturbed. */
static ClaRun *simulate(GRand *random, double speed, double drift)
{
    ClaRun *run = sample_run("a");

    for (gint64 i = 0; i < ROWS * ROUNDS; i++) {
        double normal =
            sqrt(-2 * log(1 - g_rand_double(random))) * cos(2 * G_PI * g_rand_double(random));
        double disturbance = i % 6 ? 1 : g_rand_double_range(random, 0.5, 1);

        sample_attempt(run, "a", 1 + i % ROWS, CLA_STATUS_OK,
                       speed * exp(drift * normal) * disturbance);
    }
    return run;
}

static guint count_calls(double speed, double drift, ClaChangeKind kind)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(ClaRun) baseline = simulate(random, 1, drift);
    g_autoptr(ClaRun) run = simulate(random, speed, drift);
    g_autoptr(GPtrArray) before = cla_rows_fold(baseline);
    g_autoptr(GPtrArray) after = cla_rows_fold(run);
    g_autoptr(ClaComparison) comparison = cla_comparison_new(baseline, before, run, after, NULL);

    return comparison->counts[kind];
}

static void test_drift_is_not_called(void)
{
    for (int percent = 1; percent < 50; percent *= 3)
        g_assert_cmpuint(count_calls(1, percent / 100.0, CLA_CHANGE_CLOSE), >=, ROWS * 19 / 20);
}

static void test_a_slow_down_is_called(void)
{
    g_assert_cmpuint(count_calls(0.8, 0.04, CLA_CHANGE_SLOWER), >=, ROWS * 19 / 20);
}

/* Every row has one round, and the first @repeated have a second, which takes @factor as long. */
static double find_margin_of_one_round(gint64 repeated, double factor)
{
    g_autoptr(ClaRun) run = sample_run("a");

    for (gint64 size = 1; size <= 20; size++)
        sample_attempt(run, "a", size, CLA_STATUS_OK, 1);
    for (gint64 size = 1; size <= repeated; size++)
        sample_attempt(run, "a", size, CLA_STATUS_OK, 1 / factor);

    g_autoptr(GPtrArray) rows = cla_rows_fold(run);
    return cla_ratio_margin(rows->pdata[rows->len - 1]);
}

static void test_one_round_is_as_unsure_as_the_repeated_ones(void)
{
    double assumed = find_margin_of_one_round(0, 1);

    g_assert_cmpfloat_with_epsilon(find_margin_of_one_round(10, 1), assumed, 1e-9);
    /* Two rounds that differ by a factor of 1.5 deviate by its logarithm over the root of 2. */
    g_assert_cmpfloat_with_epsilon(find_margin_of_one_round(10, 1.5),
                                   2.3 * hypot(log(1.5) / G_SQRT2, 0.025), 1e-9);
}

static void test_the_gate_allows_for_many_figures(void)
{
    /* Three standard errors of 0.1 below 1. */
    ClaRatio ratio = {exp(-0.3), exp(-0.53), exp(-0.07), CLA_SPEED_SLOWER, 0.1};

    g_assert_true(cla_ratio_stands_out(ratio, 1));
    g_assert_true(cla_ratio_stands_out(ratio, 6));
    g_assert_false(cla_ratio_stands_out(ratio, 7));
}

/* The SDK's figures at @speed, beside a memory loop at @machine and two that have not moved. */
static ClaRun *simulate_machine(guint32 seed, double speed, double machine)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    ClaRun *run = simulate(random, speed, 0.04);

    for (guint i = 0; i < run->attempts->len; i++) {
        ClaAttempt *attempt = run->attempts->pdata[i];

        for (ClaHostSpeed loop = 0; loop < CLA_HOST_SPEEDS; loop++) {
            double native = g_rand_double_range(random, 80, 120) *
                            (loop == CLA_HOST_SPEED_MEMORY ? machine : 1);

            g_array_append_val(attempt->host_speeds, native);
        }
    }
    return run;
}

typedef struct {
    guint called;
    guint regressions;
    ClaChangeKind overall;
    double machine; /* 0 if it is not mentioned */
} Calls;

static Calls count_calls_on(const char *host, double speed, double machine)
{
    g_autoptr(ClaRun) baseline = simulate_machine(1, 1, 1);
    g_autoptr(ClaRun) run = simulate_machine(2, speed, machine);

    cla_text_set(&baseline->system->host->name, "here");
    cla_text_set(&run->system->host->name, host);

    g_autoptr(GPtrArray) before = cla_rows_fold(baseline);
    g_autoptr(GPtrArray) after = cla_rows_fold(run);
    g_autoptr(ClaComparison) comparison = cla_comparison_new(baseline, before, run, after, NULL);
    Calls calls = {ROWS - comparison->counts[CLA_CHANGE_CLOSE],
                   .overall = g_array_index(comparison->overalls, ClaOverall, 0).kind};

    for (guint i = 0; i < comparison->changes->len; i++)
        calls.regressions += cla_comparison_is_regression(
            comparison, &g_array_index(comparison->changes, ClaChange, i), 10);
    if (comparison->machines->len > 0)
        calls.machine = g_array_index(comparison->machines, ClaMachineChange, 0).ratio;
    return calls;
}

static void test_a_machine_that_drifted_is_no_regression(void)
{
    static const double drifts[] = {0.6, 0.8, 1.25};

    for (guint i = 0; i < G_N_ELEMENTS(drifts); i++) {
        Calls calls = count_calls_on("here", drifts[i], drifts[i]);

        g_assert_cmpuint(calls.called, <=, ROWS / 20);
        g_assert_cmpuint(calls.regressions, ==, 0);
        g_assert_cmpint(calls.overall, ==, CLA_CHANGE_CLOSE);
        g_assert_cmpfloat_with_epsilon(calls.machine, drifts[i], 0.02);
    }
    /* A kernel that needs no memory has not become faster. */
    g_assert_cmpuint(count_calls_on("here", 1, 0.6).called, <=, ROWS / 20);
}

static void test_drift_excuses_only_itself(void)
{
    g_assert_cmpuint(count_calls_on("here", 0.8, 1).called, >=, ROWS * 9 / 10);
    g_assert_cmpuint(count_calls_on("here", 0.8, 1.25).called, >=, ROWS * 9 / 10);
    g_assert_cmpuint(count_calls_on("here", 0.8 * 0.7, 0.8).regressions, >=, ROWS * 9 / 10);
    g_assert_cmpuint(count_calls_on("elsewhere", 0.6, 0.6).regressions, >=, ROWS * 9 / 10);
}

/* The first SDK's figures and native loops are at @speed. Those of "b" have not moved. */
static ClaRun *simulate_spinning(const char *sdks, double speed)
{
    ClaRun *run = sample_run(sdks);
    g_auto(GStrv) names = g_strsplit(sdks, ",", 0);

    for (guint i = 0; names[i]; i++) {
        double own = i == 0 ? speed : 1;
        ClaAttempt *attempt = sample_attempt(run, names[i], 1, CLA_STATUS_OK, own);

        for (ClaHostSpeed loop = 0; loop < CLA_HOST_SPEEDS; loop++)
            g_array_append_val(attempt->host_speeds, own);
    }
    return run;
}

static void assert_spinning(const char *sdks, double speed, guint slower, gboolean too_large)
{
    g_autoptr(ClaRun) baseline = simulate_spinning(sdks, 1);
    g_autoptr(ClaRun) run = simulate_spinning(sdks, speed);
    g_autoptr(GPtrArray) before = cla_rows_fold(baseline);
    g_autoptr(GPtrArray) after = cla_rows_fold(run);
    g_autoptr(ClaComparison) comparison = cla_comparison_new(baseline, before, run, after, NULL);
    const GArray *machines = comparison->machines;

    g_assert_cmpuint(comparison->counts[CLA_CHANGE_SLOWER], ==, slower);
    g_assert_cmpint(machines->len > 0 && cla_machine_change_is_too_large(
                                             &g_array_index(machines, ClaMachineChange, 0)),
                    ==, too_large);
}

static void test_an_sdk_that_slows_its_own_yardstick(void)
{
    assert_spinning("a,b", 0.33, 1, FALSE);
    assert_spinning("a", 0.33, 0, TRUE);
    assert_spinning("a", 3, 0, TRUE);
    assert_spinning("a", 0.7, 0, FALSE);
}

/* A card whose first @moved transfers of @kind are at @speed. It has 18, among many other figures.
 */
static ClaRun *simulate_transfers(const char *kind, gint64 moved, double speed)
{
    ClaRun *run = sample_run("a");

    ((ClaContext *) run->system->contexts->pdata[0])->device_type = CLA_DEVICE_GPU;
    cla_text_set(&((ClaBenchmarkInfo *) run->system->benchmarks->pdata[0])->family, "transfer");
    for (gint64 i = 0; i < ROWS * ROUNDS; i++) {
        gint64 row = i % ROWS;
        ClaAttempt *attempt =
            sample_attempt(run, "a", 1 + row, CLA_STATUS_OK, row < moved ? speed : 1);

        cla_text_set(&attempt->job->case_name, kind);
        attempt->bytes = row < 18 ? 0 : 1;
    }
    return run;
}

static void assert_transfers(const char *kind, gint64 moved, double speed, guint regressions,
                             gboolean chance)
{
    g_autoptr(ClaRun) baseline = simulate_transfers(kind, 0, 1);
    g_autoptr(ClaRun) run = simulate_transfers(kind, moved, speed);
    g_autoptr(GPtrArray) before = cla_rows_fold(baseline);
    g_autoptr(GPtrArray) after = cla_rows_fold(run);
    g_autoptr(ClaComparison) comparison = cla_comparison_new(baseline, before, run, after, NULL);
    g_autofree char *verdict = cla_verdict_of_comparison(comparison);
    guint count = 0;

    for (guint i = 0; i < comparison->changes->len; i++)
        count += cla_comparison_is_regression(
            comparison, &g_array_index(comparison->changes, ClaChange, i), 10);
    g_assert_cmpuint(count, ==, regressions);
    g_assert_cmpint(strstr(verdict, "can be chance") != NULL, ==, chance);
}

static void test_transfers_that_move_alike(void)
{
    assert_transfers("pinned", 18, 0.65, 18, FALSE);
    assert_transfers("pageable", 18, 0.5, 18, FALSE);
    assert_transfers("pageable", 18, 0.8, 0, FALSE);
    assert_transfers("pageable", 1, 0.5, 0, TRUE);
    assert_transfers("pageable", 1, 0.1, 1, FALSE);
}

/* The baseline runs at 10, but for @slow rounds at 5.5; the later run at 5. */
static gboolean fails_gate_at_half(int slow)
{
    g_autoptr(ClaRun) baseline = sample_run("a");
    g_autoptr(ClaRun) run = sample_run("a");

    for (int round = 0; round < ROUNDS; round++) {
        sample_attempt(baseline, "a", 1, CLA_STATUS_OK, round < slow ? 5.5 : 10);
        sample_attempt(run, "a", 1, CLA_STATUS_OK, 5);
    }

    g_autoptr(GPtrArray) before = cla_rows_fold(baseline);
    g_autoptr(GPtrArray) after = cla_rows_fold(run);
    g_autoptr(ClaComparison) comparison = cla_comparison_new(baseline, before, run, after, NULL);
    return cla_comparison_is_regression(comparison,
                                        &g_array_index(comparison->changes, ClaChange, 0), 10);
}

static void test_a_speed_that_the_baseline_had_too(void)
{
    g_assert_true(fails_gate_at_half(1));
    g_assert_false(fails_gate_at_half(2));
}

static void test_rounds_of_unequal_work(void)
{
    g_autoptr(ClaRun) run = sample_run("a");

    sample_attempt(run, "a", 1, CLA_STATUS_OK, 5)->work *= 2;
    sample_attempt(run, "a", 1, CLA_STATUS_OK, 10);

    g_autoptr(GPtrArray) rows = cla_rows_fold(run);

    g_assert_cmpfloat_with_epsilon(((ClaRow *) rows->pdata[0])->value, 10, 1e-12);
    g_assert_cmpfloat(((ClaRow *) rows->pdata[0])->spread, ==, 0);
}

static void test_a_card_in_another_slot(void)
{
    g_autoptr(ClaRun) baseline = sample_run("a");
    g_autoptr(ClaRun) run = sample_run("a");

    sample_attempt(baseline, "a", 1, CLA_STATUS_OK, 1);
    cla_text_set(&sample_attempt(run, "a", 1, CLA_STATUS_OK, 2)->context, "a/elsewhere");
    cla_text_set(&((ClaContext *) run->system->contexts->pdata[0])->id, "a/elsewhere");

    g_autoptr(GPtrArray) before = cla_rows_fold(baseline);
    g_autoptr(GPtrArray) after = cla_rows_fold(run);
    g_autoptr(ClaComparison) comparison = cla_comparison_new(baseline, before, run, after, NULL);

    g_assert_cmpuint(comparison->changes->len, ==, 1);
    g_assert_cmpuint(comparison->counts[CLA_CHANGE_FASTER], ==, 1);
}

static void test_wording(void)
{
    ClaChange change = {.kind = CLA_CHANGE_STATUS,
                        .before = &(ClaRow){.status = CLA_STATUS_OK},
                        .after = &(ClaRow){.status = CLA_STATUS_SKIPPED}};
    g_autofree char *ratio = cla_ratio_describe((ClaRatio){.value = 0.002});

    g_assert_true(g_str_has_prefix(ratio, "0.002"));
    ASSERT_TEXT(cla_ratio_describe((ClaRatio){.value = 3, .low = 0.12, .high = 80}),
                "too noisy to tell");
    ASSERT_TEXT(cla_ratio_describe((ClaRatio){.value = 9, .low = 2, .high = 40}),
                "9.00× (2.00 to 40.00)");
    ASSERT_TEXT(cla_change_describe(&change), "verified → skipped");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/analysis/comparison/trimming", test_trimming);
    g_test_add_func("/analysis/comparison/drift-is-not-called", test_drift_is_not_called);
    g_test_add_func("/analysis/comparison/a-slow-down-is-called", test_a_slow_down_is_called);
    g_test_add_func("/analysis/comparison/one-round-is-as-unsure-as-the-repeated-ones",
                    test_one_round_is_as_unsure_as_the_repeated_ones);
    g_test_add_func("/analysis/comparison/the-gate-allows-for-many-figures",
                    test_the_gate_allows_for_many_figures);
    g_test_add_func("/analysis/comparison/a-speed-that-the-baseline-had-too",
                    test_a_speed_that_the_baseline_had_too);
    g_test_add_func("/analysis/comparison/rounds-of-unequal-work", test_rounds_of_unequal_work);
    g_test_add_func("/analysis/comparison/a-card-in-another-slot", test_a_card_in_another_slot);
    g_test_add_func("/analysis/comparison/a-machine-that-drifted-is-no-regression",
                    test_a_machine_that_drifted_is_no_regression);
    g_test_add_func("/analysis/comparison/drift-excuses-only-itself",
                    test_drift_excuses_only_itself);
    g_test_add_func("/analysis/comparison/an-sdk-that-slows-its-own-yardstick",
                    test_an_sdk_that_slows_its_own_yardstick);
    g_test_add_func("/analysis/comparison/transfers-that-move-alike",
                    test_transfers_that_move_alike);
    g_test_add_func("/analysis/comparison/wording", test_wording);
    return g_test_run();
}
