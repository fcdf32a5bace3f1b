#include "analysis/fold.h"
#include "analysis/health.h"
#include "analysis/ratio.h"
#include "base/text.h"
#include "export/markdown.h"
#include "present/text/health-text.h"
#include "samples.h"

typedef struct {
    const char *architecture;
    const char *chip;
    gint64 units;
    const char *megahertz;
    const char *name;
} Card;

typedef struct {
    const char *name;
    Card card;
    const char *benchmark;
    double value;
    ClaReadings readings;
    double expected;
    ClaHealthVerdict verdict;
    const char *words; /* its cause, its doubt and its note */
} Case;

#define FP32 CLA_BENCHMARK_PEAK
#define TRIAD CLA_BENCHMARK_BANDWIDTH
#define LINK CLA_BENCHMARK_LINK
#define GOOD CLA_HEALTH_GOOD, ""
#define UNKNOWN 0, CLA_HEALTH_UNKNOWN, ""
#define LOW CLA_HEALTH_LOW
#define UNDECIDED CLA_HEALTH_UNKNOWN

/* clang-format off */
#define RX_7900 {"rdna3", "", 96, "2500", "AMD Radeon RX 7900 XTX"}
#define T4 {"turing", "7.5", 40, "1590", "Tesla T4"}
#define RTX_4060 {"ada", "8.9", 24, "2460", "NVIDIA GeForce RTX 4060"}
#define H200 {"hopper", "9.0", 132, "1980", "NVIDIA H200"}
#define MI300(units) {"cdna3", "", units, "2100", "AMD Instinct MI300X"}
#define GEN_4 .card_link = {16, 16}, .slot_link = {16, 16}
#define GEN_5 .card_link = {32, 16}, .slot_link = {32, 16}, .link = {32, 16}
#define CAPPED .limits = CLA_LIMIT_POWER, .rated_power = 70

/* The expectations are the makers' own figures for these cards. */
static const Case cases[] = {
    {"a100", {"ampere", "8.0", 108, "1410", ""}, FP32, 19000, {.clock = 0}, 19492, GOOD},
    {"rtx-3090", {"ampere", "8.6", 82, "1695", ""}, FP32, 35000, {.clock = 0}, 35581, GOOD},
    {"ampere-of-either-kind", {"ampere", "", 82, "1695", ""}, FP32, 17000, {.clock = 0}, UNKNOWN},
    {"arc-a770", {"xe-hpg", "", 512, "2400", ""}, FP32, 17000, {.clock = 0}, 19661, GOOD},
    {"arc-b580", {"xe2", "", 160, "2850", ""}, FP32, 14000, {.clock = 0}, 14592, GOOD},
    {"dual-issue", RX_7900, FP32, 60000, {.clock = 2500}, 30720, GOOD},
    {"clock-under-load", RX_7900, FP32, 27000, {.clock = 2250}, 27648, GOOD},
    {"stuck-clock", RX_7900, FP32, 58000, {.clock = 500}, 30720, GOOD},
    {"pairs-at-half-the-clock", RX_7900, FP32, 30000, {.clock = 1250}, 60000, LOW,
     "Its clock under load is only 1250 MHz."},
    {"mi300-at-half-the-clock", MI300(304), FP32, 75000, {.clock = 1050}, 150000, LOW,
     "Its clock under load is only 1050 MHz."},
    {"pairs-at-no-known-clock", RX_7900, FP32, 30000, {.clock = 0}, 30720, UNDECIDED,
     "This chip can reach as much at half its clock, and no sensor gives that."},
    {"t4-at-its-rated-power", T4, FP32, 4900, {CAPPED, .clock = 1000, .power = 69, .power_limit = 70}, 5120,
     CLA_HEALTH_GOOD, "Its rated power, 70 W, holds it below its highest clock, 1590 MHz."},
    {"h200-at-a-third-of-its-clock", H200, FP32, 23000, {.limits = CLA_LIMIT_POWER, .clock = 700,
     .power_limit = 700, .rated_power = 700}, 66908, LOW,
     "Its clock under load is only 700 MHz. It is at its power limit."},
    {"t4-with-less-power", T4, FP32, 4900, {CAPPED, .clock = 1000, .power = 50, .power_limit = 50}, 8141, LOW,
     "Its clock under load is only 1000 MHz. It is at its power limit, with 50 W. That limit has been lowered from 70 W."},
    {"t4-without-a-fan", T4, FP32, 4000, {.clock = 800, .power = 69, .rated_power = 70,
     .limits = CLA_LIMIT_POWER | CLA_LIMIT_HEAT}, 8141, LOW,
     "Its clock under load is only 800 MHz. Heat throttles it. It is at its power limit, with 69 W."},
    {"at-the-limit", T4, FP32, 5650, {.clock = 1590}, 8141, UNDECIDED,
     "Another run could fall on either side of the limit, 70%."},
    {"shared", T4, FP32, 4000, {.clock = 1590, .limits = CLA_LIMIT_OTHERS}, 8141, UNDECIDED,
     "Other programs were at work on it."},
    {"throttled", RX_7900, FP32, 12000, {.clock = 1000, .power = 99, .limits = CLA_LIMIT_POWER}, 30720,
     CLA_HEALTH_LOW, "Its clock under load is only 1000 MHz. It is at its power limit, with 99 W."},
    {"on-battery", RX_7900, FP32, 12000, {.limits = CLA_LIMIT_BATTERY}, 30720,
     CLA_HEALTH_LOW, "The machine is running on its battery."},
    {"no-cause", RX_7900, FP32, 12000, {.clock = 2500}, 30720, CLA_HEALTH_LOW, ""},
    {"too-few-units", {"ada", "8.9", 32, "2520", ""}, FP32, 80000, {.clock = 0}, UNKNOWN},
    {"one-unit", {"ada", "8.9", 1, "2520", ""}, FP32, 100, {.clock = 0}, UNKNOWN},
    {"no-clock", {"ada", "8.9", 128, "0", ""}, FP32, 100, {.clock = 0}, UNKNOWN},
    {"gddr6", RX_7900, TRIAD, 850, {.bus_width = 384, .memory_clock = 1250}, 960, GOOD},
    {"gddr6x", {"ada", "8.9", 128, "2520", ""}, TRIAD, 900, {.bus_width = 384, .memory_clock = 10501}, 1008, GOOD},
    {"hbm2e", {"cdna2", "", 104, "1700", ""}, TRIAD, 1300, {.bus_width = 4096, .memory_clock = 1600}, 1638, GOOD},
    {"hbm3", {"cdna3", "", 304, "2100", ""}, TRIAD, 4000, {.bus_width = 8192, .memory_clock = 1300}, 5325, GOOD},
    {"beyond-the-bus", RX_7900, TRIAD, 850, {.bus_width = 128, .memory_clock = 1250}, UNKNOWN},
    {"no-bus", RX_7900, TRIAD, 850, {.clock = 0}, UNKNOWN},
    {"partition", MI300(38), TRIAD, 900, {.bus_width = 8192, .memory_clock = 1300, .partitions = 8}, 665.6, GOOD},
    {"link", RX_7900, LINK, 26, {GEN_4, .link = {16, 16}}, 31.5, GOOD},
    {"older-slot", H200, LINK, 26, {.card_link = {32, 16}, .slot_link = {16, 16}, .link = {16, 16}}, 31.5,
     CLA_HEALTH_GOOD, "In a faster slot, the card could run as PCIe 5.0 ×16."},
    {"slower-than-both", RX_7900, LINK, 13, {GEN_4, .link = {8, 16}}, 31.5, LOW,
     "The link is slower than it should be: it runs as PCIe 3.0 ×16."},
    {"narrower-than-both", RX_7900, LINK, 14, {GEN_4, .link = {16, 8}}, 31.5, LOW,
     "The link is narrower than it should be: it runs as PCIe 4.0 ×8."},
    {"read-while-idle", RX_7900, LINK, 26, {GEN_4, .link = {2.5, 16}}, 31.5, GOOD},
    {"unknown-slot", H200, LINK, 26, {.card_link = {32, 16}, .link = {16, 16}}, 63, UNDECIDED,
     "The link is slower than the card, and the system does not say what the slot allows."},
    {"narrow-in-an-unknown-slot", H200, LINK, 13, {.card_link = {32, 16}, .link = {32, 8}}, 63, UNDECIDED,
     "The link is slower than the card, and the system does not say what the slot allows."},
    {"fallen-back-in-an-unknown-slot", H200, LINK, 1.6, {.card_link = {32, 16}, .link = {2.5, 8}}, 63, LOW,
     "The link is slower than it should be: it runs as PCIe 1.0 ×8."},
    {"short-slot-by-nvml", T4, LINK, 3.3, {.card_link.speed = 8, .slot_link = {8, 4}, .link = {8, 4}}, 3.94,
     CLA_HEALTH_GOOD, "Only 4 lanes are connected, so see whether the slot has no more."},
    {"wired-with-8-lanes", RTX_4060, LINK, 13, {GEN_4, .link = {16, 8}}, 15.75, GOOD},
    {"wired-with-8-lanes-and-running-4", RTX_4060, LINK, 6, {GEN_4, .link = {16, 4}}, 15.75, LOW,
     "The link is narrower than it should be: it runs as PCIe 4.0 ×4."},
    {"busy-host", H200, LINK, 36, {GEN_5}, 63, GOOD},
    {"busier-host", H200, LINK, 29, {GEN_5}, 63, UNDECIDED, "Another run could fall on either side of the limit, 50%."},
    {"slow-host", H200, LINK, 12, {GEN_5}, 63, LOW, ""},
    {"small-bar", H200, LINK, 50, {GEN_5, .bar_bytes = 256 << 20}, 63, CLA_HEALTH_GOOD,
     "Its BAR is small: the host sees only 256.0\u00a0MiB of its memory at once. Resizable BAR, in the firmware’s "
     "settings, can speed up transfers."},
    {"impossible-link", RX_7900, LINK, 13, {GEN_4, .link = {32, 16}}, UNKNOWN},
};
/* clang-format on */

static ClaRun *make_run(const char *sdks, const Card *card, const char *benchmark)
{
    ClaRun *run = sample_run(sdks);

    cla_text_set(&((ClaBenchmarkInfo *) run->system->benchmarks->pdata[0])->name, benchmark);
    cla_text_set(&((ClaBenchmarkInfo *) run->system->benchmarks->pdata[0])->family,
                 g_str_equal(benchmark, LINK) ? "transfer" : "test");
    cla_text_set(&((ClaBenchmarkInfo *) run->system->benchmarks->pdata[0])->unit,
                 g_str_equal(benchmark, FP32) ? "GFLOP/s" : "GB/s");
    for (guint i = 0; i < run->system->contexts->len; i++) {
        ClaContext *context = run->system->contexts->pdata[i];
        ClaProperty *clock = cla_property_new();

        context->device_type = CLA_DEVICE_GPU;
        context->hardware_units = card->units;
        cla_text_set(&context->architecture, card->architecture);
        context->memory_bytes = (gint64) 1 << 33;
        cla_text_set(&context->device, card->name);
        cla_text_set(&context->chip, card->chip);
        cla_text_set(&clock->name, "CL_DEVICE_MAX_CLOCK_FREQUENCY");
        cla_text_set(&clock->value, card->megahertz);
        g_ptr_array_add(context->properties, clock);
    }
    return run;
}

static ClaAttempt *measure(ClaRun *run, const char *sdk, const char *benchmark, double value)
{
    ClaAttempt *attempt = sample_attempt(run, sdk, 1 << 26, CLA_STATUS_OK, value);

    cla_text_set(&attempt->job->benchmark, benchmark);
    cla_text_set(&attempt->job->case_name, CLA_CASE_LINK);
    attempt->job->precision = CLA_PRECISION_FP32;
    return attempt;
}

static void assert_check(const ClaRun *run, double expected, ClaHealthVerdict verdict,
                         const char *words)
{
    g_autoptr(GPtrArray) rows = cla_rows_fold(run);
    g_autoptr(GPtrArray) all = cla_health_assess(rows);
    const ClaHealthCheck *check =
        &g_array_index(((ClaHealth *) all->pdata[0])->checks, ClaHealthCheck, 0);
    g_autofree char *said = g_strconcat(check->cause, check->doubt, check->note, NULL);

    g_assert_cmpfloat_with_epsilon(check->expected, expected, expected / 1000 + 1e-9);
    g_assert_cmpint(check->verdict, ==, verdict);
    g_assert_cmpstr(said, ==, words);
    g_assert_cmpstr(check->basis, !=, "");
}

static void test_card(gconstpointer data)
{
    const Case *own = data;
    g_autoptr(ClaRun) run = make_run("a", &own->card, own->benchmark);
    ClaReadings *readings = measure(run, "a", own->benchmark, own->value)->readings;

    *readings = own->readings;
    readings->record.type = &cla_readings_type;
    assert_check(run, own->expected, own->verdict, own->words);
}

static void test_sdk_behind(void)
{
    g_autoptr(ClaRun) run = make_run("a,b", &(Card) RX_7900, FP32);
    ClaAttempt *slow = measure(run, "a", FP32, 10000);

    measure(run, "b", FP32, 50000);
    assert_check(run, 30720, CLA_HEALTH_LOW,
                 "The SDK is behind: b is 5.0 times as fast on this hardware.");

    g_autoptr(ClaAnalysis) analysis = cla_analysis_new_for_run(run);
    g_autofree char *report = cla_markdown_format(analysis);

    g_assert_nonnull(
        strstr(report, "a reaches only part of what this hardware should: arithmetic 33%."));
    slow->flags = CLA_FLAG_DISTURBED;
    assert_check(run, 30720, UNDECIDED, "Other programs were at work on it.");
}

/* The verdict of the run's first context, and all that is said of it. */
/* Each line of @words must be said. */
static void assert_health(ClaRun *run, ClaHealthVerdict verdict, const char *words)
{
    cla_plan_set_kind(run->plan, &cla_kind_health);

    g_autoptr(GPtrArray) rows = cla_rows_fold(run);
    g_autoptr(GPtrArray) all = cla_health_assess(rows);
    const ClaHealth *health = all->pdata[0];
    g_autoptr(ClaAnalysis) analysis = cla_analysis_new_for_run(run);
    g_autofree char *said = cla_markdown_format(analysis);
    g_auto(GStrv) passages = g_strsplit(words, "\n", -1);

    g_assert_cmpint(health->verdict, ==, verdict);
    for (char **passage = passages; *passage; passage++)
        if (!strstr(said, *passage))
            g_error("“%s” lacks “%s”", said, *passage);
}

static void test_every_sdk_falls_short(void)
{
    g_autoptr(ClaRun) run = make_run("a,b", &(Card) RX_7900, FP32);

    measure(run, "a", FP32, 40);
    measure(run, "b", FP32, 60);
    assert_check(run, 30720, LOW, "");
    assert_health(run, LOW,
                  "This card falls short under every SDK. At best, under b: fp32 arithmetic "
                  "reaches only 0.2% of");

    g_autoptr(ClaAnalysis) analysis = cla_analysis_new_for_run(run);
    g_autofree char *report = cla_markdown_format(analysis);
    g_autofree char *details = cla_health_explain_shortfalls(analysis->health, analysis->rows);

    g_assert_null(strstr(report, "a: fp32"));
    g_assert_nonnull(strstr(report, "**✕ 40.0 GFLOP/s · 0.67×**"));
    g_assert_true(g_pattern_match_simple("a: * 0.1% *\nb: * 0.2% *\nfp32 arithmetic: 30.7 TFLOP/s*",
                                         details));
}

static void test_an_sdk_is_behind_on_a_slow_card(void)
{
    g_autoptr(ClaRun) run = make_run("a,b", &(Card) RX_7900, FP32);

    measure(run, "a", FP32, 10);
    measure(run, "b", FP32, 15000);
    assert_health(run, LOW,
                  "falls short under every SDK\n0.1% of what it should: 10.0 GFLOP/s of 30.7 "
                  "TFLOP/s\nThe SDK is behind");
}

static void test_one_yardstick(void)
{
    g_autoptr(ClaRun) run = make_run("a,b", &(Card) T4, TRIAD);
    g_autoptr(ClaRun) card = make_run("a,b", &(Card) T4, FP32);

    for (guint i = 0; i < run->system->contexts->len; i++)
        ((ClaContext *) run->system->contexts->pdata[i])->device_type = CLA_DEVICE_CPU;
    measure(run, "a", TRIAD, 32)->native = 43.9;
    measure(run, "b", TRIAD, 40)->native = 72.8;
    assert_check(run, 72.8, LOW, "");
    measure(card, "a", FP32, 6500)->readings->clock = 1590;
    measure(card, "b", FP32, 7000)->readings->clock = 1400;
    assert_check(card, 7168, GOOD);
}

static void test_a_fast_sdk_excuses_no_slow_one(void)
{
    g_autoptr(ClaRun) run = make_run("a,b", &(Card) T4, TRIAD);

    for (guint i = 0; i < run->system->contexts->len; i++)
        ((ClaContext *) run->system->contexts->pdata[i])->device_type = CLA_DEVICE_CPU;
    measure(run, "a", TRIAD, 6)->native = 19;
    measure(run, "b", TRIAD, 60)->native = 19;
    assert_check(run, 40, LOW, "The SDK is behind: b is 10.0 times as fast on this hardware.");
}

static void test_no_tick(void)
{
    g_autoptr(ClaRun) run = make_run("a", &(Card) T4, FP32);
    ClaAttempt *attempt = measure(run, "a", FP32, 8000);

    assert_health(run, CLA_HEALTH_GOOD,
                  "Hardware errors are unknown: no counter of them was read.\nThis card is as fast "
                  "as it should be (arithmetic).");
    attempt->flags = CLA_FLAG_DISTURBED;
    assert_health(run, UNDECIDED, "That gives no verdict. Other programs");
    attempt->flags = 0;

    ClaAttempt *crash = measure(run, "a", FP32, 1);
    crash->size = crash->job->size = 1 << 28;
    crash->status = CLA_STATUS_CRASHED;
    assert_health(run, UNDECIDED, "a misbehaves in peak.fma");
}

static void test_no_sensors(void)
{
    g_autoptr(ClaRun) run = make_run("a", &(Card) T4, FP32);
    ClaAttempt *attempt = measure(run, "a", FP32, 2000);

    assert_health(run, LOW, "No sensor could be read");
    attempt->readings->clock = 1590;
    assert_health(run, LOW, "The readings show no cause.");
}

static void test_counters(void)
{
    g_autoptr(ClaRun) run = make_run("a", &(Card) T4, FP32);
    ClaAttempt *attempt = measure(run, "a", FP32, 8000);

    attempt->readings->earlier_corrected = 12;
    attempt->counters->counts[CLA_COUNTER_ECC_CORRECTED] = 0;
    attempt->counters->counts[CLA_COUNTER_PCIE_REPLAYS] = 2;
    assert_health(
        run, CLA_HEALTH_GOOD,
        "The system counted PCIe replays: 2. That can happen to sound hardware.\nMemory errors "
        "that were corrected before this run: 12.\nThese counters did not rise: corrected memory "
        "errors.");
    attempt->counters->counts[CLA_COUNTER_ECC_CORRECTED] = 3;
    assert_health(run, LOW, "a: The system counted corrected memory errors: 3");
}

/* Two runs of one H200, whose rounds each agreed. */
static void test_transfers_vary(void)
{
    g_autoptr(ClaRun) run = make_run("a,b", &(Card) H200, LINK);

    for (int round = 0; round < 3; round++) {
        measure(run, "a", LINK, 36);
        measure(run, "b", LINK, 47);
    }

    g_autoptr(GPtrArray) rows = cla_rows_fold(run);
    g_assert_cmpint(cla_ratio_of(rows->pdata[0], rows->pdata[1]).change, ==, CLA_SPEED_CLOSE);
}

/* Likewise, of a solver that is a chain of short kernels; and of one long kernel. */
static void test_launches_vary(void)
{
    g_autoptr(ClaRun) run = make_run("a,b", &(Card) H200, FP32);

    for (int round = 0; round < 2; round++) {
        measure(run, "a", FP32, 1 / 440e-6)->launches = 50;
        measure(run, "b", FP32, 1 / 560e-6)->launches = 50;
    }

    g_autoptr(GPtrArray) chains = cla_rows_fold(run);
    g_assert_cmpint(cla_ratio_of(chains->pdata[0], chains->pdata[1]).change, ==, CLA_SPEED_CLOSE);
    for (guint i = 0; i < run->attempts->len; i++)
        ((ClaAttempt *) run->attempts->pdata[i])->launches = 1;

    g_autoptr(GPtrArray) rows = cla_rows_fold(run);
    g_assert_cmpint(cla_ratio_of(rows->pdata[0], rows->pdata[1]).change, ==, CLA_SPEED_FASTER);
}

static void test_fastest_transfer(void)
{
    g_autoptr(ClaRun) run = make_run("a", &(Card) H200, LINK);
    ClaAttempt *attempt = measure(run, "a", LINK, 25);

    attempt->readings->card_link = attempt->readings->link = (ClaPcie){32, 16};
    g_array_append_vals(attempt->samples, (double[]){1.0 / 25, 1.0 / 48}, 2);
    assert_health(run, CLA_HEALTH_GOOD, "by which it is judged, reached 48.0 GB/s.");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strconcat("/analysis/health/", cases[i].name, NULL);

        g_test_add_data_func(path, &cases[i], test_card);
    }
    g_test_add_func("/analysis/health/sdk-behind", test_sdk_behind);
    g_test_add_func("/analysis/health/every-sdk-falls-short", test_every_sdk_falls_short);
    g_test_add_func("/analysis/health/an-sdk-is-behind-on-a-slow-card",
                    test_an_sdk_is_behind_on_a_slow_card);
    g_test_add_func("/analysis/health/one-yardstick", test_one_yardstick);
    g_test_add_func("/analysis/health/a-fast-sdk-excuses-no-slow-one",
                    test_a_fast_sdk_excuses_no_slow_one);
    g_test_add_func("/analysis/health/no-tick", test_no_tick);
    g_test_add_func("/analysis/health/no-sensors", test_no_sensors);
    g_test_add_func("/analysis/health/counters", test_counters);
    g_test_add_func("/analysis/health/transfers-vary", test_transfers_vary);
    g_test_add_func("/analysis/health/launches-vary", test_launches_vary);
    g_test_add_func("/analysis/health/fastest-transfer", test_fastest_transfer);
    return g_test_run();
}
