/* Kernel files of Clarena's own, which hold their right answers. They are run as a user's are. */
#include "benchmarks/common/kernels.h"
#include "benchmarks/registry.h"
#include "generator/feature.h"
#include "generator/generate.h"
#include "generator/print-file.h"

#include <string.h>

#define FLOW                                                                                       \
    (CLA_FEATURE_LOOP | CLA_FEATURE_BRANCH | CLA_FEATURE_DIVERGENT_LOOP |                          \
     CLA_FEATURE_DIVERGENT_BRANCH)
#define BARRIERS (FLOW | CLA_FEATURE_BARRIER)

/* A case, the seed of its kernel and the features that it draws on. Each seed gives a kernel that
 * uses them all as it runs, and avoids the loads that the known faults show. */
#define FIXED_KERNELS(X)                                                                           \
    X("barriers", 15, BARRIERS | CLA_FEATURE_NESTED_LOOP)                                          \
    X("barriers-and-jumps", 35, BARRIERS | CLA_FEATURE_BREAK | CLA_FEATURE_CONTINUE)               \
    X("barriers-and-switch", 186, BARRIERS | CLA_FEATURE_SWITCH)                                   \
    X("barriers-and-goto", 80, BARRIERS | CLA_FEATURE_GOTO)                                        \
    X("barriers-and-return", 35, BARRIERS | CLA_FEATURE_RETURN)                                    \
    X("barriers-and-calls", 139, BARRIERS | CLA_FEATURE_CALL)                                      \
    X("local-memory", 29, BARRIERS | CLA_FEATURE_LOCAL_MEMORY | CLA_FEATURE_BUILT_IN)              \
    X("global-memory", 208, BARRIERS | CLA_FEATURE_GLOBAL_EXCHANGE)                                \
    X("odd-groups", 105, BARRIERS | CLA_FEATURE_LOCAL_MEMORY | CLA_FEATURE_ODD_GROUP)              \
    X("large-groups", 4, BARRIERS | CLA_FEATURE_LOCAL_MEMORY | CLA_FEATURE_LARGE_GROUP)            \
    X("dimensions", 141,                                                                           \
      BARRIERS | CLA_FEATURE_DIMENSIONS | CLA_FEATURE_OFFSET | CLA_FEATURE_ODD_GROUP)              \
    X("divergence", 175,                                                                           \
      FLOW | CLA_FEATURE_NESTED_LOOP | CLA_FEATURE_BREAK | CLA_FEATURE_CONTINUE |                  \
          CLA_FEATURE_SWITCH | CLA_FEATURE_GOTO | CLA_FEATURE_RETURN)                              \
    X("vectors", 4, BARRIERS | CLA_FEATURE_VECTOR | CLA_FEATURE_NARROW)                            \
    X("structs", 200, FLOW | CLA_FEATURE_STRUCT | CLA_FEATURE_POINTER | CLA_FEATURE_CALL)          \
    X("unions", 134, FLOW | CLA_FEATURE_UNION | CLA_FEATURE_VECTOR | CLA_FEATURE_NARROW)           \
    X("arrays", 32, BARRIERS | CLA_FEATURE_ARRAY | CLA_FEATURE_POINTER)                            \
    X("reals", 16, BARRIERS | CLA_FEATURE_REAL)                                                    \
    X("integers", 224,                                                                             \
      FLOW | CLA_FEATURE_NARROW | CLA_FEATURE_LONG | CLA_FEATURE_DIVISION | CLA_FEATURE_BUILT_IN)

#define NAME(name, seed, features) name,
#define RECIPE(name, seed, features) {seed, features},

static const char *const fixed_names[] = {FIXED_KERNELS(NAME) NULL};

static const struct {
    guint32 seed;
    guint features;
} recipes[] = {FIXED_KERNELS(RECIPE)};

static GBytes *take_text(char *text)
{
    return g_bytes_new_take(text, strlen(text));
}

static GBytes *generate_source(const ClaJob *job)
{
    for (guint i = 0; fixed_names[i] && g_bytes_get_size(job->source) == 0; i++) {
        if (!g_str_equal(fixed_names[i], job->case_name))
            continue;

        g_autoptr(ClaTree) tree = cla_generate_kernel_with(recipes[i].seed, recipes[i].features);
        return take_text(cla_print_file(tree));
    }
    return g_bytes_ref(job->source);
}

static GBytes *read_source(const ClaJob *job)
{
    g_autofree char *file = g_strdup_printf("generated/%s.cl", job->case_name);

    return take_text(cla_kernels_source((const char *[]){file}, 1));
}

/* The embedded profile need not have them. */
static gboolean lacks_long_integers(const ClaTask *task, GBytes *source)
{
    gsize size = 0;
    const char *text = g_bytes_get_data(source, &size);

    return task->abilities->embedded && !cla_program_has_extension(task, "cles_khr_int64") &&
           g_strstr_len(text, (gssize) size, "long");
}

static void prepare_source(ClaTask *task, gpointer state, GBytes *source)
{
    ClaKernelFile *file = cla_task_keep(task, cla_kernel_file_new(), cla_record_unref);

    cla_record_take_bytes(&file->source, source);
    task->kernel_file = file;
    if (lacks_long_integers(task, source))
        cla_task_fail(task, CLA_STATUS_UNSUPPORTED, "The device lacks integers of 64 bits.");
    *(gpointer *) state = cla_task_array(task, char, cla_kernel.method->state_size);
    cla_kernel.method->prepare(task, *(gpointer *) state);
}

static void prepare_generated(ClaTask *task, gpointer state)
{
    prepare_source(task, state, generate_source(task->job));
}

static void prepare_known(ClaTask *task, gpointer state)
{
    prepare_source(task, state, read_source(task->job));
}

static void verify(ClaTask *task, gpointer state)
{
    cla_kernel.method->verify(task, *(gpointer *) state);
    task->attempt->contained =
        task->job->is_experiment && task->attempt->status == CLA_STATUS_WRONG;
}

static void describe(G_GNUC_UNUSED gconstpointer detail, ClaBenchmarkInfo *info)
{
    info->cases_per_program = 1;
}

const ClaBenchmark cla_generated_known = {
    .name = "generated.known",
    .title = N_("Known compiler faults"),
    .summary = N_("Short, valid kernels that some SDK’s compiler has got wrong."),
    .cases =
        (const char *const[]){"barrier-in-case", "barrier-last", "barrier-twice",
                              "branch-after-barrier", "continue-after-barrier", "loop-after-loop",
                              "negate", "overwritten-load", "return-before-array",
                              "saturate-high-product", "skipped-barrier", "struct-and-pointer",
                              "struct-copy", "struct-parameter", "tree-maximum", "union-of-vector",
                              "unreached-barrier", "vector-after-branch", NULL},
    .rank = CLA_RANK_QUICK,
    .method = &(const ClaMethod){.state_size = sizeof(gpointer),
                                 .describe = describe,
                                 .prepare = prepare_known,
                                 .verify = verify},
};

const ClaBenchmark cla_generated_kernel = {
    .name = CLA_BENCHMARK_GENERATED,
    .title = N_("Generated kernels"),
    .summary = N_("Random, valid kernels whose right answers Clarena works out on the host."),
    .cases = fixed_names,
    .rank = CLA_RANK_QUICK,
    .method = &(const ClaMethod){.state_size = sizeof(gpointer),
                                 .describe = describe,
                                 .prepare = prepare_generated,
                                 .verify = verify},
};
