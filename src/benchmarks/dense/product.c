#include "benchmarks/dense/product.h"

#include "benchmarks/common/values.h"
#include "benchmarks/tensor/units.h"

const ClaSizeAxis cla_product_size_axis = {
    .label = N_("matrix order"),
    .unit = "rows",
    .first = 16,
    .last = 8192,
    .factor = 2,
    .cpu_size = 1024,
    .gpu_size = 8192,
    .simulator_size = 32,
    .trial_size = 256,
    .growth = 3,
};

/* On a CPU, a pass to pack the operands pays once every side is longer than this. */
#define THIN_SIDE 512

/* In lanes, so few rows and columns together would leave the panels mostly padding. */
#define FEW_LINES 8

/* A solve's updates and all that is nearly square share the few programs of the other methods. */
static gboolean is_thin(const ClaTask *task, const ClaProduct *product)
{
    gsize shortest = MIN(MIN(product->m, product->n), product->depth);
    gsize longest = MAX(MAX(product->m, product->n), product->depth);

    if (product->subtract || longest < 2 * shortest ||
        cla_task_parameter_or(task, "ALWAYS_PACK", 0))
        return FALSE;
    if (cla_task_is_in_lanes(task))
        return product->m + product->n <= FEW_LINES;
    return !cla_task_is_gpu_variant(task) && shortest <= THIN_SIDE;
}

static const ClaProductMethod *find_method(const ClaTask *task, const ClaProduct *product)
{
    if (task->job->on_matrix_units)
        return cla_units_work_in_groups(task) ? &cla_product_wgmma : &cla_product_tensor;
    if (is_thin(task, product))
        return &cla_product_thin;
    if (cla_task_is_in_lanes(task))
        return &cla_product_lanes;
    return cla_task_is_gpu_variant(task) ? &cla_product_gpu : &cla_product_cpu;
}

gboolean cla_product_prepare(ClaTask *task, ClaWorkspace *workspace, const ClaProduct *product)
{
    gsize counts[CLA_SCRATCH_BUFFERS] = {0};

    if (cla_task_ok(task))
        find_method(task, product)->prepare(task, workspace, product, counts);
    for (guint i = 0; i < G_N_ELEMENTS(counts); i++) {
        gsize held = workspace->scratch[i] ? workspace->scratch[i]->count : 0;

        if (counts[i] > held && cla_values_reserve(task, counts[i], counts[i])) {
            workspace->scratch[i] = cla_values_output(task, counts[i]);
            workspace->views = (ClaViews){0};
        }
    }
    return cla_task_ok(task);
}

void cla_product_settle(ClaTask *task, ClaWorkspace *workspace, const ClaProduct *product)
{
    if (cla_task_ok(task) && find_method(task, product)->settle)
        find_method(task, product)->settle(task, workspace, product);
}

void cla_product_add_steps(ClaTask *task, ClaWorkspace *workspace, const ClaProduct *product)
{
    if (cla_product_prepare(task, workspace, product))
        find_method(task, product)->add_steps(task, workspace, product);
}

ClaProgram cla_workspace_build(ClaTask *task, ClaWorkspace *workspace, ClaKernels kernels)
{
    if (!workspace->programs)
        workspace->programs =
            cla_task_keep(task, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                          (GDestroyNotify) g_hash_table_unref);

    const ClaProgram *known = g_hash_table_lookup(workspace->programs, kernels.defines);
    if (known)
        return *known;

    ClaProgram program = cla_kernels_build(task, kernels);
    g_hash_table_insert(workspace->programs, g_strdup(kernels.defines),
                        g_memdup2(&program, sizeof program));
    return program;
}
