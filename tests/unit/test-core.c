#include "analysis/statistics.h"
#include "base/text.h"
#include "base/typed-input.h"
#include "engine/discovery/context-ids.h"
#include "present/text/verdict.h"
#include "samples.h"
#include "analysis/fold.h"

#define ASSERT_TEXT(call, expected)                                                                \
    G_STMT_START                                                                                   \
    {                                                                                              \
        g_autofree char *text = (call);                                                            \
        g_assert_cmpstr(text, ==, expected);                                                       \
    }                                                                                              \
    G_STMT_END

static void test_text(void)
{
    g_autofree char *clean = cla_text_line("a\033[2J\xff\u202e\n b");

    g_assert_true(g_utf8_validate(clean, -1, NULL));
    g_assert_null(strpbrk(clean, "\033\n"));
    g_assert_null(strstr(clean, "\u202e"));
    ASSERT_TEXT(cla_text_figure(99.96), "100");
    ASSERT_TEXT(cla_text_figure(0.012345), "0.0123");
    ASSERT_TEXT(cla_text_seconds(0.45), "450 ms");
    ASSERT_TEXT(cla_text_size(1 << 24), "16Mi");
    ASSERT_TEXT(cla_text_size(1000000), "1000000");
    ASSERT_TEXT(cla_text_estimate(23), "25 s");
    ASSERT_TEXT(cla_text_estimate(170), "3 min");
}

static void test_copy(void)
{
    g_autoptr(ClaAttempt) attempt = cla_attempt_new();
    ClaCall *call = cla_call_new();

    cla_text_set(&attempt->job->options, " -DX=\"a  b\" ");
    cla_text_take(&attempt->log, g_strnfill(100000, 'x'));
    g_ptr_array_add(attempt->calls, call);

    g_autoptr(ClaAttempt) first = cla_record_copy(attempt);
    g_autoptr(ClaAttempt) second = cla_record_copy(attempt);
    g_assert_cmpstr(first->job->options, ==, " -DX=\"a  b\" ");
    g_assert_true(first->log == second->log);

    cla_text_set(&first->log, "");
    g_array_set_size(((ClaCall *) first->calls->pdata[0])->numbers, 1);
    g_assert_cmpstr(second->log, ==, attempt->log);
    g_assert_cmpuint(call->numbers->len, ==, 0);
}

/* Empty if @text is refused. */
static char *read_sizes(const char *text)
{
    g_autoptr(GArray) sizes = g_array_new(FALSE, FALSE, sizeof(gint64));
    GString *read = g_string_new(NULL);
    gboolean in_bytes = FALSE;

    if (!cla_typed_sizes("--size", text, sizes, &in_bytes, NULL))
        g_array_set_size(sizes, 0);
    for (guint i = 0; i < sizes->len; i++)
        cla_text_add_sentence(read, "%" G_GINT64_FORMAT, g_array_index(sizes, gint64, i));
    return g_string_free(read, FALSE);
}

static void test_typed(void)
{
    static const char *const sizes[][2] = {
        {"1e6", "1000000"},
        {"2.5E+3", "2500"},
        {"4k", "4000"},
        {"4K", "4000"},
        {"1.5m", "1500000"},
        {"2g", "2000000000"},
        {"16Mi", "16777216"},
        {"0.5ki", "512"},
        {" 4 KiB", "4096"},
        {"1_000", "1000"},
        {"1,000", "1000"},
        {"1,048,576", "1048576"},
        {"007", "7"},
        {"1,2,4", "1 2 4"},
        {"64,1k,0.5k", "64 1000 500"},
        {"128, 256", "128 256"},
        {"1e15", "1000000000000000"},
    };
    static const char *const refused[] = {
        "",     "0",           "-5", "1.5", "1.1Ki", "1e-1",  "1.000",         "128,256",
        "1,5M", "1,024,2,048", "1,", "4x",  "1e16",  "1e999", "17179869185Gi", "\xff"};
    double seconds = 0;

    for (guint i = 0; i < G_N_ELEMENTS(sizes); i++)
        ASSERT_TEXT(read_sizes(sizes[i][0]), sizes[i][1]);
    for (guint i = 0; i < G_N_ELEMENTS(refused); i++)
        ASSERT_TEXT(read_sizes(refused[i]), "");
    g_assert_true(cla_typed_seconds("--timeout", "0,125 s", &seconds, NULL));
    g_assert_cmpfloat(seconds, ==, 0.125);
    g_assert_false(cla_typed_seconds("--timeout", "2 min", &seconds, NULL));
    g_assert_cmpint(cla_typed_lookup((const char *[]){"ab", "AB", NULL}, "AB"), ==, 1);
    g_assert_cmpint(cla_typed_lookup((const char *[]){"ab", "AB", NULL}, "Ab"), ==, -1);
}

static void test_statistics(void)
{
    g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(double));

    g_array_append_vals(samples, (double[]){1000, 2, 4, 1, 3}, 5);
    g_assert_cmpfloat(cla_statistics_median(samples), ==, 3);
    g_assert_cmpfloat_with_epsilon(cla_statistics_spread(samples), 2.0 / 3, 1e-12);
}

static void test_hardware(void)
{
    g_autoptr(ClaSystem) system = cla_system_new();
    ClaContext *second = sample_context(system, "rocm", CLA_DEVICE_GPU, "gfx1010");
    ClaContext *first = sample_context(system, "rocm", CLA_DEVICE_GPU, "gfx1010");
    ClaContext *mesa = sample_context(system, "mesa", CLA_DEVICE_GPU, "AMD Radeon RX 5600 XT");
    ClaContext *twin = sample_context(system, "pocl", CLA_DEVICE_CPU, "basic");
    ClaContext *cpu = sample_context(system, "pocl", CLA_DEVICE_CPU, "basic");

    cla_text_set(&first->pci, "0000:01:00.0");
    cla_text_set(&second->pci, "0000:02:00.0");
    cla_text_set(&second->uuid, "beef");
    cla_text_set(&mesa->uuid, "beef");
    twin->twin = 1;
    cla_context_ids_assign(system);
    g_assert_cmpstr(first->id, ==, "rocm/gpu-0000:01:00.0");
    g_assert_cmpstr(first->hardware, ==, "gpu-0000:01:00.0");
    g_assert_cmpstr(mesa->hardware, ==, "gpu-0000:02:00.0");
    g_assert_cmpstr(cpu->id, ==, "pocl/cpu-basic-1");
    g_assert_cmpstr(twin->id, ==, "pocl/cpu-basic-2");
    g_assert_cmpstr(twin->hardware, ==, "cpu");
    g_assert_cmpstr(twin->label, !=, cpu->label);
}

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

static char *judge(const ClaRun *run, gint64 headline_size)
{
    g_autoptr(GPtrArray) rows = cla_rows_fold(run);
    g_autoptr(GPtrArray) groups = cla_result_groups_new(rows);
    const ClaResultGroup *group = groups->pdata[0];

    g_assert_cmpint(((ClaRanking *) group->headlines->pdata[0])->size, ==, headline_size);
    return cla_verdict_of_measurements(run->system, rows, groups);
}

static void test_verdict(void)
{
    g_autoptr(ClaRun) run = sample_run("a,b");

    sample_attempt(run, "a", 1, CLA_STATUS_OK, 100);
    sample_attempt(run, "b", 1, CLA_STATUS_OK, 101);
    ASSERT_TEXT(judge(run, 1), "The leading SDKs are too close to call.");

    sample_attempt(run, "a", 2, CLA_STATUS_OK, 100);
    sample_attempt(run, "b", 2, CLA_STATUS_OK, 150);
    ASSERT_TEXT(judge(run, 2), "b is fastest in 1 of 1 benchmark.");

    /* A figure at a size that the rival never reached wins nothing. */
    sample_attempt(run, "a", 3, CLA_STATUS_OK, 900);
    ASSERT_TEXT(judge(run, 3), "b is fastest in 1 of 1 benchmark.");

    /* Nor does speed count beside a wrong answer. */
    sample_attempt(run, "b", 4, CLA_STATUS_WRONG, 0);
    ASSERT_TEXT(judge(run, 3), "a has a verified figure in 1 benchmark. b gave wrong answers.");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/core/text", test_text);
    g_test_add_func("/core/copy", test_copy);
    g_test_add_func("/core/typed", test_typed);
    g_test_add_func("/core/statistics", test_statistics);
    g_test_add_func("/core/hardware", test_hardware);
    g_test_add_func("/core/fold", test_fold);
    g_test_add_func("/core/verdict", test_verdict);
    return g_test_run();
}
