/* Read bandwidth, from a working set of any size and from local memory. All compute units read the
 * whole set, so it fits a unit's own cache only if it is no larger than that. */
#include "benchmarks/common/compare.h"
#include "benchmarks/common/parallel.h"
#include "benchmarks/common/traffic.h"
#include "benchmarks/common/values.h"
#include "benchmarks/memory/memory.h"

#define CPU_LOADS 16
#define GPU_LOADS 4

/* What a team reads of a set that may fit a cache, and at most of any. A set beyond the caches is
 * read only once, or one team would find what another has just brought in. */
#define TEAM_BYTES (4 << 20)
#define TOKEN_TURNS 3

/* For Mesa's limit on a work-item's loops. */
#define MAX_TURNS 4096

/* With more, a place would overflow in the kernel. */
#define MAX_TEAMS 65535

#define LOCAL_BYTES (16 << 10)

typedef struct {
    ClaRandom random;
    gsize team;
    gsize width;
    gsize loads;
    gsize slices;
    gsize turns;
    gsize teams;
    gboolean scattered;
    guint32 *sums; /* for each slice and member, once the check has got that far */
    ClaBuffer *results;
} Reading;

static gsize count_words(const Reading *reading)
{
    return reading->loads * reading->team * reading->width;
}

static guint32 draw_word(const Reading *reading, gsize index)
{
    return (guint32) cla_random_bits(reading->random, index);
}

static void generate(gconstpointer reading, gsize first, gsize count, double *values)
{
    for (gsize i = 0; i < count; i++)
        values[i] = draw_word(reading, first + i);
}

static void lay_out(ClaTask *task, Reading *reading, gsize bytes, gboolean cached)
{
    reading->random = cla_values_stream(task, 1);
    reading->team = cla_kernels_team(task);
    reading->width = cla_kernels_width(task);
    reading->loads = cla_task_is_gpu_variant(task) ? GPU_LOADS : CPU_LOADS;

    gsize slice = count_words(reading) * sizeof(guint32);
    gsize most_turns = CLAMP(TEAM_BYTES / slice, 1, MAX_TURNS);
    gsize least_turns = cla_memory_is_token(task) ? TOKEN_TURNS : most_turns;

    reading->slices = cla_divide_up(bytes, slice);
    reading->teams =
        MAX(cla_memory_count_teams(task), CLAMP(reading->slices / most_turns, 1, MAX_TEAMS));
    reading->turns = MAX(cla_divide_up(reading->slices, reading->teams), cached ? least_turns : 1);
    task->attempt->work = (double) reading->teams * reading->turns * slice;
}

static void add_step(ClaTask *task, Reading *reading, gboolean local)
{
    double words = (double) reading->slices * count_words(reading);
    g_autoptr(GString) defines = g_string_new(NULL);

    if (!cla_reserve(task, (ClaNeeds){words * sizeof(guint32),
                                      (double) reading->slices * reading->team * sizeof(guint32),
                                      words, CLA_SCALAR_UINT}))
        return;
    g_string_printf(defines, "-DLOADS=%zu", reading->loads);
    if (local)
        g_string_append_printf(defines, " -DLOCAL_SLICES=%zu", reading->slices);

    ClaProgram program = cla_kernels_build(
        task, (ClaKernels){"memory/read.cl", .defines = defines->str, .group = reading->team,
                           .local_bytes = local ? (gsize) words * sizeof(guint32) : 0});
    reading->results = cla_values_output(task, reading->teams * reading->team);
    CLA_STEP(task, program, "read_slices", reading->teams, CLA_UINT(reading->slices),
             CLA_UINT(reading->turns), CLA_UINT(reading->teams), CLA_UINT(reading->scattered),
             CLA_MEMORY(cla_values_generate(task, (gsize) words, generate, reading)),
             CLA_MEMORY(reading->results));
}

static void prepare_cache(ClaTask *task, gpointer state)
{
    Reading *reading = state;
    gboolean cached = task->job->size <= task->job->cache_bytes;

    lay_out(task, reading, task->job->size, cached);
    reading->scattered = cached && cla_task_is_gpu_variant(task);
    add_step(task, state, FALSE);
    cla_traffic_count(task, 0, task->job->size);
}

static void prepare_local(ClaTask *task, gpointer state)
{
    lay_out(task, state, LOCAL_BYTES, TRUE);
    add_step(task, state, TRUE);
}

static gboolean sum_slices(gpointer data, gsize first, gsize count)
{
    const Reading reading = *(const Reading *) data;
    gsize index = first * count_words(&reading);

    for (gsize slice = first; slice < first + count; slice++)
        for (gsize vector = 0; vector < reading.loads * reading.team; vector++)
            for (gsize lane = 0; lane < reading.width; lane++)
                reading.sums[slice * reading.team + (vector & (reading.team - 1))] +=
                    draw_word(&reading, index++);
    return TRUE;
}

/* As in read.cl. */
static guint32 sum_turns(const Reading *reading, gsize team, gsize member)
{
    gsize slice = team * reading->slices / reading->teams;
    guint32 draw = team * 0x9E3779B9;
    guint32 sum = 0;

    for (gsize turn = 0; turn < reading->turns; turn++) {
        sum += reading->sums[slice * reading->team + member];
        draw = draw * 1664525 + 1013904223;
        slice = slice + 1 == reading->slices ? 0 : slice + 1;
        if (reading->scattered)
            slice = (guint64) draw * reading->slices >> 32;
    }
    return sum;
}

static void expect(gconstpointer data, gsize first, gsize count, ClaClaim *claims)
{
    const Reading *reading = data;

    for (gsize i = first; i < first + count; i++, claims++)
        *claims = (ClaClaim){claims->value,
                             .expected = sum_turns(reading, i / reading->team, i % reading->team)};
}

static void verify(ClaTask *task, gpointer state)
{
    Reading *reading = state;
    g_autofree guint32 *sums = reading->sums = g_new0(guint32, reading->slices * reading->team);

    cla_parallel_run(sum_slices, reading, reading->slices,
                     cla_parallel_share(count_words(reading)));
    cla_compare_buffer(task, "sum", reading->results, expect, reading, reading->turns);
}

const ClaBenchmark cla_memory_cache = {
    .name = "memory.cache",
    .title = N_("Cache bandwidth"),
    .summary = N_("All compute units read one working set, again and again."),
    .unit = "GB/s",
    .rank = CLA_RANK_STANDARD,
    .maps_caches = TRUE,
    .size_axis = &cla_working_set_axis,
    .method = &(
        const ClaMethod){.state_size = sizeof(Reading), .prepare = prepare_cache, .verify = verify},
};

const ClaBenchmark cla_memory_local = {
    .name = "memory.local",
    .title = N_("Local memory"),
    .summary = N_("Each work-group reads 16 KiB of local memory, again and again."),
    .unit = "GB/s",
    .rank = CLA_RANK_STANDARD,
    .method = &(
        const ClaMethod){.state_size = sizeof(Reading), .prepare = prepare_local, .verify = verify},
};
