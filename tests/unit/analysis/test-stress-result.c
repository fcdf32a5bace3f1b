#include "analysis/fold.h"
#include "base/text.h"
#include "present/document/outline.h"
#include "present/text/comparison-text.h"
#include "present/text/stress-text.h"
#include "samples.h"

#include <math.h>

#define DAY 86400

/* @change may alter each second's point, which is of 100 GFLOP/s at 2000 MHz. */
static ClaRun *make_run(int seconds, void (*change)(ClaPoint *point))
{
    ClaRun *run = sample_run("a");

    g_ptr_array_add(run->system->stress_tests, g_ptr_array_steal_index(run->system->benchmarks, 0));
    cla_plan_set_kind(run->plan, &cla_kind_stress);
    run->plan->preset = CLA_PRESET_STANDARD;
    run->plan->duration = seconds;
    for (int second = 1; second <= seconds; second++) {
        g_autoptr(ClaPoints) points = cla_points_new();
        ClaPoint *point = cla_point_new();

        cla_text_set(&point->context, ((ClaContext *) run->system->contexts->pdata[0])->id);
        cla_text_set(&point->benchmark, "test.rate");
        point->time = second;
        point->seconds = 1;
        point->work = 100e9;
        point->checks = 10;
        point->clock = 2000;
        point->limits = CLA_LIMIT_POWER;
        change(point);
        g_ptr_array_add(points->points, point);
        cla_run_add_points(run, points);
    }
    return run;
}

static void assert_verdict(const ClaRun *run, const char *start)
{
    g_autoptr(GPtrArray) all = cla_stress_result_assess(run);
    g_autofree char *verdict = cla_stress_result_describe(all->pdata[0]);

    ASSERT_TEXT(g_strndup(verdict, strlen(start)), start);
}

static void err_once(ClaPoint *point)
{
    point->temperature = point->time == 50001 ? 66 : 80;
    if (point->time == 50001) {
        point->errors = 1;
        point->offset = 4096;
        point->bits = 8;
    }
}

static void test_a_day(void)
{
    g_autoptr(ClaRun) run = make_run(DAY, err_once);
    const ClaSeries *series = run->series->pdata[0];

    g_assert_cmpuint(series->points->len, <=, CLA_SERIES_MAX_POINTS);
    g_assert_cmpfloat(series->first_wrong->time, ==, 50001);
    assert_verdict(run,
                   "It gave wrong results, first after 13 h 53 min and at 66 °C. 1 word was wrong, "
                   "at byte 4096, in the bits 0x00000008. 864000 products were checked in 24 h,");
}

static void use_matrix_units(ClaPoint *point)
{
    point->work = 583705e9;
    point->precision = CLA_PRECISION_FP16;
}

static void test_precision_is_named_from_the_start(void)
{
    g_autoptr(ClaRun) run = make_run(1, use_matrix_units);
    g_autoptr(GPtrArray) all = cla_stress_result_assess(run);
    g_autofree char *verdict = cla_stress_result_describe(all->pdata[0]);

    g_assert_nonnull(strstr(verdict, "at 584 TB/s in fp16 · "));
    ASSERT_TEXT(cla_stress_describe_now(run), "0 errors | 584 TB/s in fp16 · 2000 MHz");
}

static void stumble(ClaPoint *point)
{
    point->work *= point->time == 30 ? 0.7 : point->time == 1 ? 1.3 : 1;
}

static void throttle(ClaPoint *point)
{
    if (point->time > 40 && point->time < 70) {
        point->work *= 0.75;
        point->clock = 1500;
    }
}

static void slow_down(ClaPoint *point)
{
    point->work *= point->time > 90 ? 0.5 : 1;
}

static void test_slowing(void)
{
    g_autoptr(ClaRun) steady = make_run(100, stumble);
    g_autoptr(ClaRun) throttled = make_run(100, throttle);
    g_autoptr(ClaRun) slowed = make_run(100, slow_down);

    assert_verdict(steady, "It held.");
    assert_verdict(throttled, "It slowed by 25% after 40 s. Its clock fell from 2000 to 1500 MHz. "
                              "It is at its power limit.");
    assert_verdict(slowed, "It slowed by 50% after 1 min 30 s. The readings show no cause.");
}

static void fall_for_half_a_minute(ClaPoint *point)
{
    point->work /= point->time > 3600 && point->time <= 3630 ? 3 : 1;
}

static void sag_for_ten_seconds(ClaPoint *point)
{
    point->work *= point->time > 3600 && point->time <= 3610 ? 0.85 : 1;
}

static void fall_for_a_second(ClaPoint *point)
{
    point->work *= point->time == 3601 ? 0.2 : 1;
}

static void test_falls_outlast_joining(void)
{
    g_autoptr(ClaRun) fall = make_run(DAY / 3, fall_for_half_a_minute);
    g_autoptr(ClaRun) sag = make_run(DAY / 3, sag_for_ten_seconds);
    g_autoptr(ClaRun) moment = make_run(DAY / 3, fall_for_a_second);
    const ClaSeries *series = moment->series->pdata[0];

    assert_verdict(fall, "It slowed by 67% after 1 h.");
    assert_verdict(sag, "It slowed by 15% after 1 h.");
    assert_verdict(moment, "It slowed by 80% after 1 h.");
    g_assert_cmpfloat_with_epsilon(
        cla_point_slowest_rate(cla_series_point(series, 3600 / series->span)), 20, 1e-6);
}

static int stall_start;

/* As a worker reports it: nothing for 8 s, and then one point for all of that time. */
static void stall(ClaPoint *point)
{
    if (point->time > stall_start && point->time <= stall_start + 8)
        point->seconds = point->work = 0;
    else if (point->time == stall_start + 9)
        point->seconds = 9;
    point->fastest = 100;
}

static void test_a_stall_at_any_point(void)
{
    static const int lengths[] = {9, 16, 5000};

    for (guint i = 0; i < G_N_ELEMENTS(lengths); i++) {
        for (stall_start = 0; stall_start + 9 <= lengths[i]; stall_start += 1 + lengths[i] / 20) {
            g_autoptr(ClaRun) run = make_run(lengths[i], stall);
            g_autofree char *onset = cla_text_duration(stall_start);
            g_autofree char *words = g_strdup_printf("It stalled after %s, and lost 8 s.", onset);

            assert_verdict(run, words);
        }
    }
}

static void share_the_processor(ClaPoint *point)
{
    point->taken = 0.5;
}

static void wait_for_work(ClaPoint *point)
{
    point->fastest = 400;
}

static void begin_slowly(ClaPoint *point)
{
    point->work *= point->time <= 60 ? 0.3 : 1;
}

static void test_starving(void)
{
    g_autoptr(ClaRun) shared = make_run(100, share_the_processor);
    g_autoptr(ClaRun) waiting = make_run(100, wait_for_work);
    g_autoptr(ClaRun) late = make_run(100, begin_slowly);

    assert_verdict(shared, "Other programs took 50% of the processor. 1000 products");
    assert_verdict(waiting, "On average it had only 25% of its own best speed. 1000 products");
    assert_verdict(late, "It slowed by 70% after 0 s.");
}

static ClaOutcome find_outcome(const ClaRun *run)
{
    g_autoptr(GPtrArray) all = cla_stress_result_assess(run);

    return ((const ClaStressResult *) all->pdata[0])->outcome;
}

static void test_only_a_whole_test_holds(void)
{
    g_autoptr(ClaRun) run = make_run(7, stumble);
    g_autoptr(ClaRun) empty = make_run(0, stumble);

    g_assert_cmpint(find_outcome(run), ==, CLA_OUTCOME_HELD);
    run->ending = CLA_ENDING_NONE;
    g_assert_cmpint(find_outcome(run), ==, CLA_OUTCOME_GOING);
    run->ending = CLA_ENDING_STOPPED;
    g_assert_cmpint(find_outcome(run), ==, CLA_OUTCOME_UNTESTED);
    run->ending = CLA_ENDING_INTERRUPTED;
    g_assert_cmpint(find_outcome(run), ==, CLA_OUTCOME_UNTESTED);
    run->ending = CLA_ENDING_FINISHED;
    run->plan->duration = 7200;
    assert_verdict(run, "It was under load for only 7 s of 2 h. 70 products");
    assert_verdict(empty, "It never came under load.");
}

static void brake_late(ClaPoint *point)
{
    slow_down(point);
    point->limits = point->time > 90 ? CLA_LIMIT_BRAKE : 0;
}

static void brake_throughout(ClaPoint *point)
{
    point->limits = CLA_LIMIT_BRAKE;
}

static void share_the_device(ClaPoint *point)
{
    point->limits = CLA_LIMIT_OTHERS;
}

static void lose_the_mains(ClaPoint *point)
{
    slow_down(point);
    point->limits = point->time > 90 ? CLA_LIMIT_BATTERY : 0;
}

static void test_limits(void)
{
    g_autoptr(ClaRun) late = make_run(100, brake_late);
    g_autoptr(ClaRun) braked = make_run(100, brake_throughout);
    g_autoptr(ClaRun) shared = make_run(100, share_the_device);
    g_autoptr(ClaRun) unplugged = make_run(100, lose_the_mains);

    assert_verdict(late, "It slowed by 50% after 1 min 30 s. It cut its own clock");
    assert_verdict(braked, "It cut its own clock");
    g_assert_cmpint(find_outcome(braked), ==, CLA_OUTCOME_BRAKED);
    assert_verdict(shared, "Other programs were at work on it. 1000 products");
    g_assert_cmpint(find_outcome(shared), ==, CLA_OUTCOME_STARVED);
    assert_verdict(unplugged,
                   "It slowed by 50% after 1 min 30 s. The machine is running on its battery.");
}

static void look_away(ClaPoint *point)
{
    point->unwatched = point->time == 50 ? 8 : 0;
}

static void lose_the_sensors(ClaPoint *point)
{
    point->unread = MAX(point->time - 4970, 0);
}

static void test_gaps_in_the_watch(void)
{
    g_autoptr(ClaRun) suspended = make_run(5000, look_away);
    g_autoptr(ClaRun) blind = make_run(5000, lose_the_sensors);

    g_assert_cmpint(find_outcome(suspended), ==, CLA_OUTCOME_UNTESTED);
    g_assert_cmpint(find_outcome(blind), ==, CLA_OUTCOME_UNTESTED);
    assert_verdict(suspended, "Clarena itself stood still for 8 s");
    assert_verdict(blind, "Its sensors or counters stopped answering for 30 s");
}

static void collapse(ClaPoint *point)
{
    point->work *= point->time > 3 ? 0.02 : 1;
}

static void test_a_collapse_is_no_full_load(void)
{
    g_autoptr(ClaRun) run = make_run(20, collapse);

    g_assert_cmpint(find_outcome(run), ==, CLA_OUTCOME_STARVED);
    assert_verdict(run,
                   "On average it had only 17% of its own best speed. It slowed by 98% after 3 s.");
}

static void correct_memory(ClaPoint *point)
{
    point->counters->counts[CLA_COUNTER_RESETS] = 0;
    point->counters->counts[CLA_COUNTER_ECC_CORRECTED] = point->time == 4501 || point->time == 6000;
}

static void replay_at_times(ClaPoint *point)
{
    point->counters->counts[CLA_COUNTER_PCIE_REPLAYS] = point->time > 50 ? 2 : 0;
}

static void replay_often(ClaPoint *point)
{
    point->counters->counts[CLA_COUNTER_PCIE_REPLAYS] = 50;
}

static void slow_down_without_sensors(ClaPoint *point)
{
    slow_down(point);
    point->clock = NAN;
    point->limits = 0;
}

static void test_counters(void)
{
    g_autoptr(ClaRun) corrected = make_run(7200, correct_memory);
    g_autoptr(ClaRun) sound = make_run(100, replay_at_times);
    g_autoptr(ClaRun) loose = make_run(100, replay_often);
    g_autoptr(ClaRun) blind = make_run(100, slow_down_without_sensors);

    g_assert_cmpint(find_outcome(corrected), ==, CLA_OUTCOME_COUNTED);
    assert_verdict(corrected,
                   "The system counted corrected memory errors: 2; the first after 1 h "
                   "15 min. 72000 products were checked in 2 h, at 100 GB/s in fp32 · 2000 "
                   "MHz.");

    g_autoptr(GPtrArray) results = cla_stress_result_assess(corrected);
    ASSERT_TEXT(cla_stress_result_describe_counters(results->pdata[0]),
                "These counters did not rise: GPU resets.");
    assert_verdict(sound, "The system counted PCIe replays: 100; the first after 51 s. That can "
                          "happen to sound hardware. It held.");
    g_assert_cmpint(find_outcome(loose), ==, CLA_OUTCOME_COUNTED);
    assert_verdict(blind, "It slowed by 50% after 1 min 30 s. No sensor could be read");
}

static void test_other_views_tell_a_fault(void)
{
    g_autoptr(ClaRun) sound = make_run(100, stumble);
    g_autoptr(ClaRun) loose = make_run(100, replay_often);
    g_autoptr(GPtrArray) before = cla_rows_fold(sound);
    g_autoptr(GPtrArray) after = cla_rows_fold(loose);
    g_autoptr(ClaComparison) comparison = cla_comparison_new(sound, before, loose, after, NULL);
    g_autofree char *verdict = cla_verdict_of_comparison(comparison);

    g_assert_nonnull(strstr(verdict, "The stress test did not hold."));
    loose->ending = CLA_ENDING_INTERRUPTED;

    g_autofree char *notice = cla_document_describe_lost(loose, "run", TRUE);
    g_assert_nonnull(strstr(notice, "has errors that the system counted."));
}

/* A second test follows the first after 5 s, and errs in its own second second. */
static ClaRun *make_run_of_two_tests(void)
{
    ClaRun *run = make_run(5, err_once);
    ClaBenchmarkInfo *later = cla_record_copy(run->system->stress_tests->pdata[0]);

    cla_text_set(&later->name, CLA_BENCHMARK_STRESS_MEMORY);
    g_ptr_array_add(run->system->stress_tests, later);
    for (int second = 6; second <= 8; second++) {
        g_autoptr(ClaPoints) points = cla_points_new();
        ClaPoint *point = cla_record_copy(cla_series_point(run->series->pdata[0], 0));

        cla_text_set(&point->benchmark, later->name);
        point->time = second;
        point->temperature = 70;
        point->errors = second == 7;
        g_ptr_array_add(points->points, point);
        cla_run_add_points(run, points);
    }
    return run;
}

static void test_one_clock_for_all_tests(void)
{
    g_autoptr(ClaRun) run = make_run_of_two_tests();
    g_autoptr(GPtrArray) all = cla_stress_result_assess(run);
    g_autofree char *verdict = cla_stress_result_describe(all->pdata[1]);

    g_assert_true(g_str_has_prefix(verdict, "It gave wrong results, first after 7 s "));
}

static char *join_read_outs(const GPtrArray *all, gboolean going)
{
    g_autoptr(GArray) read_outs =
        cla_stress_list_read_outs(all, ((const ClaStressResult *) all->pdata[0])->context, going);
    GString *text = g_string_new(NULL);

    for (guint i = 1; i < read_outs->len; i++) {
        const ClaReadOut *each = &g_array_index(read_outs, ClaReadOut, i);

        cla_text_add_sentence(text, "%s %s%c", each->title, each->value, each->alarms ? '!' : '.');
    }
    return g_string_free(text, FALSE);
}

static void assert_speed_is_called(const ClaRun *run, const char *title)
{
    g_autoptr(GPtrArray) all = cla_stress_result_assess(run);
    g_autoptr(GArray) read_outs =
        cla_stress_list_read_outs(all, run->system->contexts->pdata[0], FALSE);

    g_assert_cmpstr(g_array_index(read_outs, ClaReadOut, 0).title, ==, title);
}

static void test_the_precision_is_named_once_it_is_known(void)
{
    g_autoptr(ClaRun) run = make_run(5, err_once);
    ClaContext *context = run->system->contexts->pdata[0];

    assert_speed_is_called(run, "Arithmetic in fp32");
    context->matrix_precisions = CLA_PRECISION_BIT(CLA_PRECISION_FP16);
    assert_speed_is_called(run, "Arithmetic");
    sample_attempt(run, "a", 1, CLA_STATUS_OK, 1)->job->precision = CLA_PRECISION_FP16;
    assert_speed_is_called(run, "Arithmetic in fp16");
}

static void test_read_outs(void)
{
    g_autoptr(ClaRun) run = make_run_of_two_tests();
    g_autoptr(GPtrArray) all = cla_stress_result_assess(run);

    ASSERT_TEXT(join_read_outs(all, TRUE), "Temperature 70 °C. Clock 2000 MHz. Wrong results 1!");
    ASSERT_TEXT(join_read_outs(all, FALSE),
                "Highest temperature 80 °C. Clock 2000 MHz. Wrong results 1!");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/analysis/stress-result/a-day", test_a_day);
    g_test_add_func("/analysis/stress-result/slowing", test_slowing);
    g_test_add_func("/analysis/stress-result/falls-outlast-joining", test_falls_outlast_joining);
    g_test_add_func("/analysis/stress-result/a-stall-at-any-point", test_a_stall_at_any_point);
    g_test_add_func("/analysis/stress-result/starving", test_starving);
    g_test_add_func("/analysis/stress-result/only-a-whole-test-holds",
                    test_only_a_whole_test_holds);
    g_test_add_func("/analysis/stress-result/limits", test_limits);
    g_test_add_func("/analysis/stress-result/a-collapse-is-no-full-load",
                    test_a_collapse_is_no_full_load);
    g_test_add_func("/analysis/stress-result/gaps-in-the-watch", test_gaps_in_the_watch);
    g_test_add_func("/analysis/stress-result/counters", test_counters);
    g_test_add_func("/analysis/stress-result/other-views-tell-a-fault",
                    test_other_views_tell_a_fault);
    g_test_add_func("/analysis/stress-result/one-clock", test_one_clock_for_all_tests);
    g_test_add_func("/analysis/stress-result/read-outs", test_read_outs);
    g_test_add_func("/analysis/stress-result/precision",
                    test_the_precision_is_named_once_it_is_known);
    g_test_add_func("/stress-result/precision", test_precision_is_named_from_the_start);
    return g_test_run();
}
