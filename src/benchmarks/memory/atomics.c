/* The rate of atomic additions to 32-bit counters. */
#include "benchmarks/common/compare.h"
#include "benchmarks/common/values.h"
#include "benchmarks/memory/memory.h"

#define TOKEN_TURNS 5

/* With fewer, a CPU's threads would keep meeting in one cache line. */
#define CPU_ITEMS 256

typedef enum {
    SPREAD,
    CONTENDED,
    LOCAL,
} Case;

static const char *const cases[] = {"spread", "contended", "local", NULL};

static const gsize turns_by_case[] = {[SPREAD] = 256, [CONTENDED] = 16, [LOCAL] = 1024};

typedef struct {
    const ClaTask *task;
    guint32 gain; /* of each counter, in one operation */
    ClaBuffer *counters;
} Counting;

static void prepare(ClaTask *task, gpointer state)
{
    Counting *counting = state;
    Case kind = MAX(cla_name_lookup(cases, task->job->case_name), 0);
    gsize team = cla_kernels_team(task);
    gsize turns = cla_memory_is_token(task) ? TOKEN_TURNS : turns_by_case[kind];
    gsize groups = cla_memory_count_teams(task) * (cla_task_is_gpu_variant(task) ? 1 : CPU_ITEMS);
    gsize count = kind == CONTENDED ? 1 : groups * team;
    g_autofree guint32 *zeros = g_new0(guint32, count);
    g_autofree char *kernel = g_strconcat("add_", cases[kind], NULL);

    /* Clover, the one such SDK, crashes on them, and probe.atomics is there to show that. */
    if (task->abilities->version < 12)
        cla_task_fail(task, CLA_STATUS_UNSUPPORTED, N_("It needs OpenCL 1.2."));

    ClaProgram program =
        cla_kernels_build(task, (ClaKernels){"memory/atomics.cl", .group = team, .width = 1,
                                             .local_bytes = team * sizeof(guint32)});

    counting->task = task;
    counting->gain = groups * team / count * (turns * (turns + 1) / 2);
    counting->counters = cla_indices_upload(task, count, zeros);
    CLA_STEP(task, program, kernel, groups, CLA_UINT(turns), CLA_MEMORY(counting->counters));
    task->attempt->work = (double) groups * team * turns;
}

static void expect(gconstpointer data, G_GNUC_UNUSED gsize first, gsize count, ClaClaim *claims)
{
    const Counting *counting = data;

    for (gsize i = 0; i < count; i++)
        claims[i] =
            (ClaClaim){claims[i].value, .expected = counting->gain * counting->task->operations};
}

static void verify(ClaTask *task, gpointer state)
{
    cla_compare_buffer(task, "counter", ((const Counting *) state)->counters, expect, state, 1);
}

const ClaBenchmark cla_memory_atomics = {
    .name = "memory.atomics",
    .title = N_("Atomic additions"),
    .summary = N_("Adds to many counters in global memory, to a single one, or to local ones."),
    .unit = "Gadd/s",
    .cases = cases,
    .rank = CLA_RANK_STANDARD,
    .shows_all_cases = TRUE,
    .method = &(const ClaMethod){.state_size = sizeof(Counting),
                                 .accumulates = TRUE,
                                 .prepare = prepare,
                                 .verify = verify},
};
