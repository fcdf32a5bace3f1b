/* The highest rate of multiply-adds. The best shape of kernel differs tenfold between SDKs, so this
 * tries several and measures the fastest. */
#include "base/name-table.h"
#include "benchmarks/common/compare.h"
#include "benchmarks/common/kernels.h"
#include "benchmarks/common/values.h"
#include "benchmarks/registry.h"
#include "worker/native.h"
#include "worker/timing.h"

/* As in peak.cl. */
#define STEPS_PER_TURN 32
#define SEEDS 61

#define MAX_WIDTH 16
#define MAX_RESULTS (1 << 24)
#define MAX_TURNS 512
/* Half precision counts exactly only between −2 and 2. */
#define MAX_FP16_TURNS 64

#define LAUNCH_SECONDS 0.008
#define MAX_GROWTH 32
#define TRIALS 3
#define UNTIMED_TURNS 5

#define DOT_TERMS 4
#define CAPABILITY_WITH_DP4A 61

#define INTEGER_FACTOR 0x2545F491U
#define INTEGER_FIRST 0x9E3779BAU
#define INTEGER_SECOND 0x7F4A7C16U

typedef struct {
    gsize vector_bytes; /* 0 for scalars, which an SDK may spread over a vector unit itself */
    gsize registers;
    gboolean accumulating; /* as in peak.cl */
} Shape;

static const Shape cpu_shapes[] = {
    {32, 12, FALSE}, {64, 12, FALSE}, {16, 16, FALSE}, {0, 12, FALSE}, {0}};
static const Shape gpu_shapes[] = {{0, 8, FALSE}, {8, 8, FALSE}, {0, 16, TRUE}, {0}};

/* The cases of peak.int, in the order of integer_cases. */
typedef struct {
    ClaScalar type;
    gboolean dot; /* as in peak.cl */
} Integers;

static const char *const integer_cases[] = {"", "int16", "int64", "dot8", NULL};
static const Integers integer_kinds[] = {{CLA_SCALAR_UINT, FALSE},
                                         {CLA_SCALAR_USHORT, FALSE},
                                         {CLA_SCALAR_ULONG, FALSE},
                                         {CLA_SCALAR_UINT, TRUE}};

typedef struct {
    ClaProgram program;
    gsize width;
    gboolean accumulating;
    gsize chains;
    gsize groups;
    gsize turns;
    double rate;
} Launch;

typedef struct {
    Launch best;
    double seeds[SEEDS * MAX_WIDTH];
    double ends[SEEDS * MAX_WIDTH]; /* of their chains, once the check has got that far */
    ClaBuffer *device_seeds;
    ClaBuffer *results;
} Peak;

static gboolean is_integer(const ClaTask *task)
{
    return task->job->precision == CLA_PRECISION_NONE;
}

static Integers find_integers(const ClaTask *task)
{
    return integer_kinds[MAX(cla_name_lookup(integer_cases, task->job->case_name), 0)];
}

/* The distance between neighbouring numbers from 1 to 2. */
static double last_place(const ClaTask *task)
{
    return 2 * cla_task_format(task)->roundoff;
}

static gsize count_results(const Launch *launch)
{
    return launch->groups * launch->program.group * launch->chains * launch->width;
}

static void set_step(ClaTask *task, Peak *peak, const Launch *launch)
{
    const double integers[] = {INTEGER_FACTOR, INTEGER_FIRST, INTEGER_SECOND};
    const double stepping[] = {-1, last_place(task), -last_place(task)};
    const double accumulating[] = {2, -2, last_place(task)};
    const double *constants = launch->accumulating ? accumulating : stepping;
    gsize count = count_results(launch);

    if (is_integer(task))
        constants = integers;
    if ((!peak->results || peak->results->count < count) && cla_values_reserve(task, count, count))
        peak->results = cla_values_output(task, count);
    cla_steps_release(task, task->attempt);
    CLA_STEP(task, launch->program, "peak", launch->groups, CLA_UINT(launch->turns),
             CLA_VALUE(task, constants[0]), CLA_VALUE(task, constants[1]),
             CLA_VALUE(task, constants[2]), CLA_MEMORY(peak->device_seeds),
             CLA_MEMORY(peak->results));
    task->attempt->work =
        2.0 * STEPS_PER_TURN * launch->turns * count * (find_integers(task).dot ? DOT_TERMS : 1);
}

static Launch build(ClaTask *task, const Shape *shape)
{
    Integers integers = find_integers(task);
    gboolean has_dp4a = cla_program_has_extension(task, "cl_nv_compiler_options") &&
                        task->abilities->capability >= CAPABILITY_WITH_DP4A;
    gsize size = cla_scalar_size(is_integer(task) ? integers.type : cla_task_format(task)->type);
    gsize group = cla_task_is_gpu_variant(task) || shape->vector_bytes == 0
                      ? cla_task_parameter(task, "PEAK_GROUP")
                      : 1;
    Launch launch = {.width = CLAMP(shape->vector_bytes / size, 1, MAX_WIDTH),
                     .accumulating = shape->accumulating,
                     .chains = shape->registers / (is_integer(task) || shape->accumulating ? 2 : 1),
                     .groups = cla_context_guess_units(task->device),
                     .turns = 1};
    g_autofree char *defines = g_strdup_printf(
        "-DCHAINS=%zu -DSEEDS=%d -DACCUMULATING=%d -DINTEGER=%s -DDOT=%d -DDP4A=%d", launch.chains,
        SEEDS, launch.accumulating, cla_scalar_names[integers.type], integers.dot, has_dp4a);

    launch.program = cla_kernels_build(task, (ClaKernels){.file = "peak/peak.cl",
                                                          .defines = defines,
                                                          .group = group,
                                                          .width = launch.width});
    return launch;
}

/* Makes @launch longer: its chains first, and then their number. Fails if it cannot. */
static gboolean grow(const ClaTask *task, Launch *launch, double wanted)
{
    gsize most_turns = task->job->precision == CLA_PRECISION_FP16 ? MAX_FP16_TURNS : MAX_TURNS;
    gsize factor = (gsize) CLAMP(ceil(wanted), 2, MAX_GROWTH);
    gsize room = MAX_RESULTS / count_results(launch);

    if (launch->turns < most_turns)
        launch->turns = MIN(launch->turns * factor, most_turns);
    else if (room > 1)
        launch->groups *= MIN(factor, room);
    else
        return FALSE;
    return TRUE;
}

static Launch try_shape(ClaTask *task, Peak *peak, const Shape *shape)
{
    const ClaOperation operation = {.task = task};
    Launch launch = build(task, shape);
    double seconds = 0;

    do {
        set_step(task, peak, &launch);
        /* PoCL compiles anew for a larger number of groups. */
        cla_timing_first(&operation);
        seconds = INFINITY;
        for (int trial = 0; trial < TRIALS; trial++)
            seconds = fmin(seconds, cla_timing_batch(&operation, 1));
    } while (cla_task_ok(task) && seconds < LAUNCH_SECONDS * 0.75 &&
             grow(task, &launch, LAUNCH_SECONDS / seconds));
    launch.rate = task->attempt->work / seconds;
    return launch;
}

static void prepare(ClaTask *task, gpointer state)
{
    Peak *peak = state;
    ClaRandom random = cla_values_stream(task, 1);
    const Shape *shape = cla_task_is_gpu_variant(task) ? gpu_shapes : cpu_shapes;

    if (find_integers(task).type == CLA_SCALAR_ULONG && task->abilities->embedded &&
        !cla_program_has_extension(task, "cles_khr_int64"))
        cla_task_fail(task, CLA_STATUS_UNSUPPORTED, "The device has no 64-bit integers.");
    /* Odd integers never multiply to zero. */
    for (gsize i = 0; i < G_N_ELEMENTS(peak->seeds); i++)
        peak->seeds[i] = is_integer(task) ? (guint32) cla_random_bits(random, i) | 1
                                          : 2 * fabs(cla_random_real(random, i));
    peak->device_seeds = cla_values_upload(task, G_N_ELEMENTS(peak->seeds), peak->seeds, 1);
    if (task->job->budget > 0) {
        for (; shape->registers && cla_task_ok(task); shape++) {
            if (shape->accumulating && is_integer(task))
                continue;

            Launch launch = try_shape(task, peak, shape);

            if (launch.rate > peak->best.rate)
                peak->best = launch;
        }
    } else {
        peak->best = build(task, shape);
        peak->best.turns = UNTIMED_TURNS;
    }
    /* Every value of the results is checked, so they must be of just the right size. */
    if (peak->results && peak->results->count != count_results(&peak->best))
        peak->results = NULL;
    if (cla_task_ok(task))
        set_step(task, peak, &peak->best);
}

static guint32 add_dot(guint32 sum, guint32 x, guint32 y)
{
    for (int term = 0; term < DOT_TERMS; term++, x >>= 8, y >>= 8)
        sum += (x & G_MAXUINT8) * (y & G_MAXUINT8);
    return sum;
}

static guint32 follow_dots(guint32 x, gsize steps)
{
    guint32 y = INTEGER_FACTOR;

    for (; steps > 0; steps -= 2) {
        x = add_dot(x, y, INTEGER_FIRST);
        y = add_dot(y, x, INTEGER_SECOND);
    }
    return y;
}

/* A narrower chain is the low bits of the widest. */
static guint32 follow_products(ClaScalar type, guint32 seed, gsize steps)
{
    const guint64 both_halves = (1ULL << 32) + 1;
    guint64 x = seed * both_halves;
    guint64 y = INTEGER_FACTOR * both_halves;

    for (; steps > 0; steps -= 2) {
        x = x * y + INTEGER_FIRST * both_halves;
        y = y * x + INTEGER_SECOND * both_halves;
    }
    if (type == CLA_SCALAR_ULONG)
        return (guint32) (y ^ y >> 32);
    return type == CLA_SCALAR_USHORT ? (guint16) y : (guint32) y;
}

static double follow_chain(const ClaTask *task, double seed, gsize steps)
{
    Integers integers = find_integers(task);

    if (!is_integer(task))
        return seed - steps * last_place(task);
    return integers.dot ? follow_dots((guint32) seed, steps)
                        : follow_products(integers.type, (guint32) seed, steps);
}

static void expect(gconstpointer data, gsize first, gsize count, ClaClaim *claims)
{
    const Peak *peak = data;
    const Launch *launch = &peak->best;
    gsize items = launch->groups * launch->program.group;
    gsize lane = first % launch->width;
    gsize item = first / launch->width % items;
    gsize chain = first / launch->width / items;

    for (ClaClaim *claim = claims; claim < claims + count; claim++) {
        *claim = (ClaClaim){claim->value,
                            .expected = peak->ends[(item + chain) % SEEDS * launch->width + lane]};
        if (++lane < launch->width)
            continue;
        lane = 0;
        item = item + 1 < items ? item + 1 : 0;
        chain += item == 0;
    }
}

static void verify(ClaTask *task, gpointer state)
{
    Peak *peak = state;
    const Launch *launch = &peak->best;

    for (gsize i = 0; i < SEEDS * launch->width; i++)
        peak->ends[i] = follow_chain(task, peak->seeds[i], STEPS_PER_TURN * launch->turns);
    cla_compare_buffer(task, "chain", peak->results, expect, peak, 1);
}

/* Other figures are held against these, so they must not be taken in a bad moment. */
static const ClaMethod method = {.state_size = sizeof(Peak),
                                 .least_budget = 0.4,
                                 .prepare = prepare,
                                 .verify = verify,
                                 .time_native = cla_native_time_peak};

const ClaBenchmark cla_peak_fma = {
    .name = "peak.fma",
    .title = N_("Peak multiply-add"),
    .summary =
        N_("The most floating-point arithmetic that the device does, with no memory in the way."),
    .unit = "GFLOP/s",
    .precisions = CLA_FP32_AND_FP64 | CLA_PRECISION_BIT(CLA_PRECISION_FP16),
    .rank = CLA_RANK_QUICK,
    .method = &method,
};

const ClaBenchmark cla_peak_int = {
    .name = "peak.int",
    .title = N_("Peak integer"),
    .summary = N_("The most integer multiplications and additions that the device does, in 32 bits "
                  "unless a case says otherwise."),
    .unit = "GOP/s",
    .cases = integer_cases,
    .rank = CLA_RANK_QUICK,
    .method = &method,
};
