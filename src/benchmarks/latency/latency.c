/* How long the smallest kernel takes to run, and to build. */
#include "benchmarks/common/check.h"
#include "benchmarks/common/kernels.h"
#include "benchmarks/common/values.h"
#include "benchmarks/registry.h"
#include "worker/timing.h"

typedef struct {
    ClaBuffer *result;
    guint32 salt;
} Latency;

static void add_step(ClaTask *task, const Latency *latency)
{
    g_autofree char *defines = g_strdup_printf("-DSALT=%uu", latency->salt);
    ClaKernels kernels = {
        .file = "latency/latency.cl", .defines = defines, .group = 1, .once = latency->salt != 0};

    CLA_STEP(task, cla_kernels_build(task, kernels), "count_launch", 1,
             CLA_MEMORY(latency->result));
}

static void prepare_build(ClaTask *task, gpointer state)
{
    Latency *latency = state;

    latency->result = cla_values_output(task, 1);
    task->attempt->work = 1;
}

static void prepare_launch(ClaTask *task, gpointer state)
{
    prepare_build(task, state);
    add_step(task, state);
}

static void launch_once(ClaTask *task, G_GNUC_UNUSED gpointer state)
{
    cla_steps_enqueue(task);
    cla_steps_finish(task);
}

/* The first launch counts, because some SDKs leave most of the compiling until then. */
static void build_once(ClaTask *task, gpointer state)
{
    Latency *latency = state;

    latency->salt = (guint32) g_random_int_range(1, G_MAXINT32);
    cla_steps_release(task, task->attempt);
    add_step(task, latency);
    if (cla_task_ok(task))
        cla_timing_first(&(ClaOperation){.task = task});
}

static void verify(ClaTask *task, gpointer state)
{
    const Latency *latency = state;
    g_autofree double *result = cla_values_download(task, latency->result);

    cla_check_exact(task, "result", 0, *result, latency->salt);
}

const ClaBenchmark cla_latency_launch = {
    .name = "latency.launch",
    .title = N_("Launch latency"),
    .summary =
        N_("The time from enqueuing a tiny kernel until the host knows that it has finished."),
    .unit = "µs",
    .rank = CLA_RANK_QUICK,
    .per_second = 1e6,
    .method = &(const ClaMethod){.state_size = sizeof(Latency),
                                 .prepare = prepare_launch,
                                 .launch = launch_once,
                                 .verify = verify},
};

const ClaBenchmark cla_latency_build = {
    .name = "latency.build",
    .title = N_("Cold build"),
    .summary =
        N_("The time from a tiny kernel’s source, which no cache has seen, to its first result."),
    .unit = "ms",
    .rank = CLA_RANK_QUICK,
    .per_second = 1e3,
    .method = &(const ClaMethod){.state_size = sizeof(Latency),
                                 .builds = TRUE,
                                 .prepare = prepare_build,
                                 .launch = build_once,
                                 .verify = verify},
};
