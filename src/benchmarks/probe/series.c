/* Each of three kernels alone, and then all in one queue, each reading what the one before wrote.
 */
#include "benchmarks/common/values.h"
#include "benchmarks/probe/probe.h"
#include "benchmarks/registry.h"

#define ITEMS 2048
#define KERNELS 3
#define SERIES_STEPS (4 * KERNELS)

/* The first three are the kernels' names. */
static const char *const cases[] = {"multiply", "shift", "number", "series", NULL};

typedef struct {
    const guint32 *expected;
    ClaBuffer *out;
} Series;

static const guint32 *follow(ClaTask *task, int kernel, const guint32 *in)
{
    guint32 *out = cla_task_array(task, guint32, ITEMS);

    for (guint32 i = 0; i < ITEMS; i++) {
        guint32 value = in[ITEMS - 1 - i];

        out[i] = (guint32[]){3 * value + 1, value ^ value >> 5, value + i}[kernel];
    }
    return out;
}

static void prepare(ClaTask *task, gpointer state)
{
    Series *series = state;
    int first = cla_name_lookup(cases, task->job->case_name);
    ClaProgram program = cla_probe_build(task, "series");
    ClaRange range = cla_steps_settle_range(task, (ClaRange){1, .global = {ITEMS}, .local = {8}});

    series->expected = cla_probe_draw(task, ITEMS);
    series->out = cla_indices_upload(task, ITEMS, series->expected);

    ClaBuffer *in = cla_values_output(task, ITEMS);
    for (int step = 0; step < (first < KERNELS ? 1 : SERIES_STEPS); step++) {
        int kernel = (first + step) % KERNELS;
        ClaBuffer *out = in;

        in = series->out;
        series->out = out;
        series->expected = follow(task, kernel, series->expected);
        cla_steps_add_range(task, program, cases[kernel], range,
                            (ClaArgument[]){CLA_MEMORY(in), CLA_MEMORY(out)}, 2);
    }
}

static void verify(ClaTask *task, gpointer state)
{
    const Series *series = state;

    cla_probe_compare(task, series->out, series->expected);
}

const ClaBenchmark cla_probe_series = {
    .name = "probe.series",
    .title = N_("Kernels in series"),
    .summary = N_("Runs three kernels each alone, and then in a chain with no wait between them."),
    .cases = cases,
    .any_local_size = TRUE,
    .method =
        &(const ClaMethod){.state_size = sizeof(Series), .prepare = prepare, .verify = verify},
};
