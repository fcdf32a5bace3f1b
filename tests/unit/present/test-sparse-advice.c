#include "analysis/analysis.h"
#include "base/text.h"
#include "present/text/sparse-advice.h"
#include "samples.h"

/* Of a billion operations, on 50 million rows of 10 entries. */
static ClaAttempt *add_round(ClaRun *run, const char *format, double speed, double conversion)
{
    ClaAttempt *attempt = sample_attempt(run, "a", 50000000, CLA_STATUS_OK, speed);

    cla_text_take(&attempt->job->benchmark, g_strconcat("test.", format, NULL));
    attempt->conversion_seconds = conversion;
    return attempt;
}

static ClaAttempt *add_format(ClaRun *run, const char *format, double speed, double conversion)
{
    ClaBenchmarkInfo *benchmark = cla_record_copy(run->system->benchmarks->pdata[0]);
    ClaAttempt *attempt = add_round(run, format, speed, conversion);

    cla_text_set(&benchmark->name, attempt->job->benchmark);
    cla_text_set(&benchmark->format, format);
    g_ptr_array_add(run->system->benchmarks, benchmark);
    return attempt;
}

static char *advise(const ClaRun *run)
{
    g_autoptr(ClaAnalysis) analysis = cla_analysis_new_for_run(run);

    return cla_sparse_advice(analysis->sparse_rankings->pdata[0]);
}

static void test_conversion(void)
{
    g_autoptr(ClaRun) run = sample_run("a");

    add_format(run, "CSR", 100, 0.5);
    add_format(run, "HYB", 50, 1);
    ASSERT_TEXT(advise(run), "");
    add_format(run, "ELL", 101, 1);
    ASSERT_TEXT(advise(run), "It has not been shown to beat CSR, which needs no conversion.");
    /* It saves 5 ms a product, and costs 2.12 s more. */
    add_format(run, "SELL", 200, 2.62);
    /* The shorter of the middle two rounds counts. */
    add_round(run, "SELL", 200, 2);
    add_round(run, "SELL", 200, 30);
    add_round(run, "SELL", 200, 40);
    ASSERT_TEXT(advise(run),
                "SELL is 2.00× as fast as CSR. "
                "Converting from CSR takes 2.62 s of one core, and pays after about 430 products.");
}

static void test_traits(void)
{
    g_autoptr(ClaRun) run = sample_run("a");
    ClaAttempt *sliced = add_format(run, "SELL", 200, 1);
    ClaAttempt *listed = add_format(run, "COO", 100, 1);

    sliced->longest_row = 12;
    sliced->narrow_share = 0.9;
    ASSERT_TEXT(advise(run), "The rows are even, which keeps padding low: their mean length is "
                             "10.0, and the greatest 12. Neighbouring rows have nearby columns, so "
                             "SELL stores 90% of them in 16 bits.");
    g_array_index(listed->samples, double, 0) /= 4;
    listed->longest_row = 900;
    listed->panels = 4;
    ASSERT_TEXT(advise(run), "The rows are uneven, which works against padding: their mean length "
                             "is 10.0, and the greatest 900. The columns are scattered, so COO "
                             "takes them in panels whose part of x suits the cache.");
}

static void test_no_reason_that_the_ranking_denies(void)
{
    g_autoptr(ClaRun) run = sample_run("a");

    add_format(run, "DIA", 50, 1);
    add_format(run, "COO", 100, 1)->longest_row = 10;
    ASSERT_TEXT(advise(run), "The rows’ mean length is 10.0, and the greatest 10.");
    add_format(run, "ELL", 101, 1)->longest_row = 10;
    ASSERT_TEXT(advise(run), "The rows’ mean length is 10.0, and the greatest 10.");
    add_format(run, "SELL", 200, 1)->longest_row = 900;
    ASSERT_TEXT(advise(run), "The rows’ mean length is 10.0, and the greatest 900.");

    ClaAttempt *hybrid = add_format(run, "HYB", 400, 1);

    hybrid->longest_row = 10;
    hybrid->panels = 4;
    ASSERT_TEXT(advise(run), "The rows are even, which keeps padding low: their mean length is "
                             "10.0, and the greatest 10.");
    hybrid->work /= 100;
    g_array_index(hybrid->samples, double, 0) /= 100;
    ASSERT_TEXT(advise(run), "Most rows are empty: the mean length is 0.100, and the greatest 10.");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/present/sparse-advice/conversion", test_conversion);
    g_test_add_func("/present/sparse-advice/traits", test_traits);
    g_test_add_func("/present/sparse-advice/denied", test_no_reason_that_the_ranking_denies);
    return g_test_run();
}
