/* Probes of what a single work-item does with loops, memory and arguments. */
#include "benchmarks/probe/probe.h"
#include "benchmarks/registry.h"

#include <CL/cl_half.h>

#define SMALL_RANGE CLA_PROBE_GROUPS(32, 4)
#define COMMON .any_local_size = TRUE, .method = &cla_integer_probe_method

static void expect_loop(const ClaProbeLaunch *launch, guint32 *out)
{
    for (gsize i = 0; i < launch->items; i++) {
        out[i] = launch->in[i];
        for (gsize turn = cla_task_parameter(launch->task, "TURNS"); turn > 0; turn--)
            out[i] = 5 * out[i] + (out[i] >> 7) + 1;
    }
}

const ClaBenchmark cla_probe_long_loop = {
    .name = "probe.long-loop",
    .title = N_("Long loop"),
    .summary = N_("Runs a loop of 100,000 turns, which some SDKs cut short without a word."),
    .parameters = (const ClaParameterValues[]){{"", "TURNS", {100000, 60000}}, {0}},
    .detail = &(const ClaIntegerProbe){.file = "long-loop",
                                       .range = {1, .global = {2}, .local = {1}},
                                       .expect = expect_loop},
    COMMON,
};

static void expect_reversed(const ClaProbeLaunch *launch, guint32 *out)
{
    for (gsize i = 0; i < launch->items; i++)
        for (gsize lane = 0; lane < 7; lane++)
            *out++ = launch->in[lane < 4 ? 4 * i + 4 - lane : 3 * i + 8 - lane];
}

const ClaBenchmark cla_probe_vector_load = {
    .name = "probe.vector-load",
    .title = N_("Vector loads"),
    .summary = N_("Calls vload and vstore on addresses that are not aligned for vectors."),
    .detail = &(const ClaIntegerProbe){.file = "vector-load",
                                       .range = SMALL_RANGE,
                                       .outputs_each = 7,
                                       .expect = expect_reversed},
    COMMON,
};

const ClaBenchmark cla_probe_prefetch = {
    .name = "probe.prefetch",
    .title = N_("Prefetch"),
    .summary = N_("Calls prefetch before a copy."),
    .detail = &(const ClaIntegerProbe){.file = "prefetch",
                                       .range = SMALL_RANGE,
                                       .expect = cla_probe_expect_copy},
    COMMON,
};

static void expect_counts(const ClaProbeLaunch *launch, guint32 *out)
{
    for (gsize item = 0; item < launch->items; item++) {
        const guint32 *in = launch->in + 4 * item;

        for (guint i = 0; i < 4; i++)
            out[item] += (i + 1) * ((in[i] % 8 == in[0] % 8) + 16 * (in[i] % 8 == in[4] % 8));
    }
}

const ClaBenchmark cla_probe_initialiser = {
    .name = "probe.initialiser",
    .title = N_("Array initialiser"),
    .summary = N_("Counts in a private array that has an initialiser."),
    .detail = &(const ClaIntegerProbe){.file = "initialiser",
                                       .range = SMALL_RANGE,
                                       .expect = expect_counts},
    COMMON,
};

static void expect_entries(const ClaProbeLaunch *launch, guint32 *out)
{
    gsize words = cla_task_parameter(launch->task, "WORDS");

    for (gsize i = 0; i < launch->items; i++)
        out[i] = launch->in[i] ^ (launch->in[i] / 7 % words + words - launch->in[i] % 7) % words;
}

/* The outcome on a CPU depends on the limit of the stack, so it runs only on request. */
const ClaBenchmark cla_probe_large_private = {
    .name = "probe.large-private",
    .title = N_("Large private array"),
    .summary = N_("Gives 32,768 work-items 4 KB each, and lets the SDK choose the local size."),
    .rank = CLA_RANK_STANDARD,
    .parameters = (const ClaParameterValues[]){{"", "WORDS", {1024, 64}}, {0}},
    .detail = &(const ClaIntegerProbe){.file = "large-private",
                                       .range = {1, .global = {32768}},
                                       .expect = expect_entries},
    COMMON,
};

/* As in structure.cl. */
static const struct {
    cl_uchar first;
    cl_uint word;
    cl_ushort halves[3];
    struct {
        cl_uchar byte;
        cl_uint4 vector;
    } inner;
    cl_uchar last;
} mixture = {201, 0x89ABCDEF, {1001, 40002, 3}, {77, {{11, 22, 33, 0xFEDCBA98}}}, 250};

static void expect_members(const ClaProbeLaunch *launch, guint32 *out)
{
    for (gsize i = 0; i < launch->items; i++)
        memcpy(out + 7 * i,
               (guint32[]){mixture.first, mixture.word, mixture.halves[i % 3], mixture.inner.byte,
                           mixture.inner.vector.s[0], mixture.inner.vector.s[3],
                           mixture.last + launch->in[i]},
               7 * sizeof *out);
}

const ClaBenchmark cla_probe_struct = {
    .name = "probe.struct",
    .title = N_("Struct by value"),
    .summary = N_("Passes a kernel a nested struct with padding in it."),
    .detail = &(const ClaIntegerProbe){.file = "structure",
                                       .range = SMALL_RANGE,
                                       .value = {.size = sizeof mixture, .bytes = &mixture},
                                       .outputs_each = 7,
                                       .expect = expect_members},
    COMMON,
};

static void expect_halves(const ClaProbeLaunch *launch, guint32 *out)
{
    for (gsize item = 0; item < launch->items; item++) {
        int a[8];
        int r[4];

        for (int i = 0; i < 8; i++)
            a[i] = (int) (launch->in[4 * item + i] % 30) + 1;
        for (int i = 0; i < 4; i++)
            r[i] = a[i] * a[4 + i] + a[3 - i];
        *out++ = r[0] + r[1] - (a[2] * a[6] + r[3]);
        *out++ = cl_half_from_float((float) r[2] / 4, CL_HALF_RTE);
    }
}

const ClaBenchmark cla_probe_fp16 = {
    .name = "probe.fp16",
    .title = N_("Half precision"),
    .summary = N_("Adds, multiplies and converts scalars and vectors in fp16."),
    .detail = &(const ClaIntegerProbe){.file = "fp16",
                                       .range = SMALL_RANGE,
                                       .extension = "cl_khr_fp16",
                                       .outputs_each = 2,
                                       .expect = expect_halves},
    COMMON,
};
