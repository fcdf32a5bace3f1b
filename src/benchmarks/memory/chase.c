/* The latency of a load: each line of the working set names the next, in a random order. */
#include "benchmarks/common/check.h"
#include "benchmarks/common/traffic.h"
#include "benchmarks/common/values.h"
#include "benchmarks/memory/memory.h"

/* As in chase.cl. */
#define STEPS_PER_TURN 64

/* Enough to hide the launch, and few enough for a GPU's watchdog. */
#define TURNS 2048
#define TOKEN_TURNS 5

#define CPU_LINE_BYTES 64
#define GPU_LINE_BYTES 128

const ClaSizeAxis cla_working_set_axis = {
    .label = N_("working set in bytes"),
    .unit = "bytes",
    .first = 1 << 14,
    .last = 1 << 30,
    .factor = 2,
    .cpu_size = 1 << 26,
    .gpu_size = 1 << 28,
    .simulator_size = 1 << 15,
    .growth = 1,
};

typedef struct {
    gsize lines;
    gsize words;   /* in a line */
    gsize steps;   /* in an operation */
    guint32 *next; /* for each line, the first word of the one after it */
    ClaBuffer *state;
} Chase;

/* Sattolo's shuffle, which leaves a single cycle through all lines. */
static void link_lines(ClaTask *task, Chase *chase)
{
    ClaRandom random = cla_values_stream(task, 1);
    guint32 *next = chase->next = cla_task_array(task, guint32, chase->lines);

    for (gsize i = 1; i < chase->lines; i++) {
        gsize other = cla_random_bits(random, i) % i;

        next[i] = next[other];
        next[other] = i * chase->words;
    }
}

static void generate(gconstpointer data, gsize first, gsize count, double *values)
{
    const Chase *chase = data;

    memset(values, 0, count * sizeof *values);
    for (gsize line = cla_divide_up(first, chase->words); line * chase->words < first + count;
         line++)
        values[line * chase->words - first] = chase->next[line];
}

static void prepare(ClaTask *task, gpointer state)
{
    Chase *chase = state;
    gsize line = cla_context_is_card(task->device) ? GPU_LINE_BYTES : CPU_LINE_BYTES;
    gsize turns = cla_memory_is_token(task) ? TOKEN_TURNS : TURNS;

    chase->lines = cla_divide_up(task->job->size, line);
    chase->words = line / sizeof(guint32);
    chase->steps = turns * STEPS_PER_TURN;

    double words = (double) chase->lines * chase->words;
    if (!cla_reserve(task, (ClaNeeds){words * sizeof(guint32), 1.0 * chase->lines * sizeof(guint32),
                                      words, CLA_SCALAR_UINT}))
        return;

    ClaProgram program =
        cla_kernels_build(task, (ClaKernels){"memory/chase.cl", .group = 1, .width = 1});
    link_lines(task, chase);
    chase->state = cla_indices_upload(task, 2, (guint32[]){0, 0});
    CLA_STEP(task, program, "chase", 1, CLA_UINT(turns),
             CLA_MEMORY(cla_values_generate(task, chase->lines * chase->words, generate, chase)),
             CLA_MEMORY(chase->state));
    task->attempt->work = chase->steps;
    cla_traffic_count(task, 0, task->job->size);
}

static void verify(ClaTask *task, gpointer state)
{
    const Chase *chase = state;
    gsize steps = chase->steps * task->operations;
    gsize rounds = steps / chase->lines;
    gsize rest = steps % chase->lines;
    guint32 place = 0;
    guint32 sum = 0;

    /* A whole round visits every line once. */
    for (gsize i = 0; rounds > 0 && i < chase->lines; i++)
        sum += (guint32) (rounds * (i * chase->words + 1));
    for (gsize i = 0; i < rest; i++) {
        place = chase->next[place / chase->words];
        sum += place + 1;
    }

    g_autofree double *found = cla_values_download(task, chase->state);
    if (cla_check_exact(task, "state", 0, found[0], place))
        cla_check_exact(task, "state", 1, found[1], sum);
}

const ClaBenchmark cla_memory_latency = {
    .name = "memory.latency",
    .title = N_("Memory latency"),
    .summary = N_("The time of one load whose address comes from the load before."),
    .unit = "ns",
    .rank = CLA_RANK_STANDARD,
    .per_second = 1e9,
    .maps_caches = TRUE,
    .size_axis = &cla_working_set_axis,
    .method =
        &(const ClaMethod){
            .state_size = sizeof(Chase), .accumulates = TRUE, .prepare = prepare, .verify = verify},
};
