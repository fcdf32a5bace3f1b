/* Probes of the ways to a program other than building its source. */
#include "benchmarks/probe/probe.h"
#include "benchmarks/registry.h"

#define SMALL_RANGE CLA_PROBE_GROUPS(32, 4)
#define COMMON .any_local_size = TRUE, .method = &cla_integer_probe_method

static ClaProgram reload(ClaTask *task)
{
    return cla_program_reload(task, cla_probe_build(task, "copy"));
}

const ClaBenchmark cla_probe_binary = {
    .name = "probe.binary",
    .title = N_("Program binary"),
    .summary = N_("Takes a program’s binary from the SDK, gives it back and runs it."),
    .detail = &(const ClaIntegerProbe){.range = SMALL_RANGE,
                                       .build = reload,
                                       .expect = cla_probe_expect_copy},
    COMMON,
};

static void expect_triples(const ClaProbeLaunch *launch, guint32 *out)
{
    for (gsize i = 0; i < launch->items; i++)
        out[i] = 3 * launch->in[i];
}

static ClaProgram link_parts(ClaTask *task)
{
    cla_probe_require(task, task->abilities->linker, "a linker");
    return cla_program_link(task,
                            &(ClaBuild){cla_probe_source(task, "link-kernel"), "", .group = 1},
                            &(ClaBuild){cla_probe_source(task, "link-function"), "", .group = 1});
}

const ClaBenchmark cla_probe_link = {
    .name = "probe.link",
    .title = N_("Linking"),
    .summary = N_("Compiles a kernel and a function that it calls apart, and links them."),
    .detail = &(
        const ClaIntegerProbe){.range = SMALL_RANGE, .build = link_parts, .expect = expect_triples},
    COMMON,
};

/* An instruction of SPIR-V starts with its length in words and its opcode. */
#define OP(code, ...) (G_N_ELEMENTS(((guint32[]){0, __VA_ARGS__})) << 16 | (code)), __VA_ARGS__
#define BARE_OP(code) (1 << 16 | (code))
#define TEXT(a, b, c, d) ((a) | (b) << 8 | (c) << 16 | (d) << 24)

/* clang-format off */
/* The module's ids. */
enum {
    UINT = 1, ULONG, ULONG3, VOID, ID_POINTER, POINTER, SIGNATURE, THREE, GLOBAL_ID, PROBE, IN, OUT,
    START, IDS, ID, SOURCE, VALUE, TRIPLE, TARGET, BOUND
};

/* out[get_global_id(0)] = 3 * in[get_global_id(0)] */
static const guint32 module[] = {
    0x07230203, 0x10000, 0, BOUND, 0,    /* version 1.0 */
    OP(17, 4),                           /* OpCapability Addresses */
    OP(17, 6),                           /* OpCapability Kernel */
    OP(17, 11),                          /* OpCapability Int64 */
    OP(14, 2, 2),                        /* OpMemoryModel Physical64 OpenCL */
    OP(15, 6, PROBE, TEXT('p', 'r', 'o', 'b'), 'e', GLOBAL_ID), /* OpEntryPoint Kernel */
    OP(3, 3, 102000),                    /* OpSource OpenCL_C */
    OP(71, GLOBAL_ID, 11, 28),           /* OpDecorate BuiltIn GlobalInvocationId */
    OP(71, GLOBAL_ID, 22),               /* OpDecorate Constant */
    OP(21, UINT, 32, 0),                 /* OpTypeInt */
    OP(21, ULONG, 64, 0),                /* OpTypeInt */
    OP(23, ULONG3, ULONG, 3),            /* OpTypeVector */
    OP(19, VOID),                        /* OpTypeVoid */
    OP(32, ID_POINTER, 1, ULONG3),       /* OpTypePointer Input */
    OP(32, POINTER, 5, UINT),            /* OpTypePointer CrossWorkgroup */
    OP(33, SIGNATURE, VOID, POINTER, POINTER), /* OpTypeFunction */
    OP(43, UINT, THREE, 3),              /* OpConstant */
    OP(59, ID_POINTER, GLOBAL_ID, 1),    /* OpVariable Input */
    OP(54, VOID, PROBE, 0, SIGNATURE),   /* OpFunction */
    OP(55, POINTER, IN),                 /* OpFunctionParameter */
    OP(55, POINTER, OUT),                /* OpFunctionParameter */
    OP(248, START),                      /* OpLabel */
    OP(61, ULONG3, IDS, GLOBAL_ID),      /* OpLoad */
    OP(81, ULONG, ID, IDS, 0),           /* OpCompositeExtract */
    OP(70, POINTER, SOURCE, IN, ID),     /* OpInBoundsPtrAccessChain */
    OP(61, UINT, VALUE, SOURCE, 2, 4),   /* OpLoad Aligned */
    OP(132, UINT, TRIPLE, VALUE, THREE), /* OpIMul */
    OP(70, POINTER, TARGET, OUT, ID),    /* OpInBoundsPtrAccessChain */
    OP(62, TARGET, TRIPLE, 2, 4),        /* OpStore Aligned */
    BARE_OP(253),                        /* OpReturn */
    BARE_OP(56),                         /* OpFunctionEnd */
};
/* clang-format on */

static ClaProgram build_module(ClaTask *task)
{
    cla_probe_require(task, task->abilities->spirv, "SPIR-V with 64-bit addresses");
    return cla_program_build_spirv(task, module, G_N_ELEMENTS(module), "");
}

const ClaBenchmark cla_probe_spirv = {
    .name = "probe.spirv",
    .title = N_("SPIR-V"),
    .summary = N_("Builds a kernel from a module of SPIR-V, and runs it."),
    .detail = &(const ClaIntegerProbe){.range = SMALL_RANGE,
                                       .build = build_module,
                                       .expect = expect_triples},
    COMMON,
};
