#include "benchmarks/tensor/units.h"

#include "base/text.h"

#include <string.h>

#define HOPPER 90
#define CDNA_WITH_DEEP_STEPS 4

/* Older assemblers lack the maps of hopper.cl, or get their strides wrong. */
#define VERSION_LINE "\n.version "
#define LEAST_VERSION 8.6

/* The device says how many work-items a warp has. Intel's step has as many columns. */
static const ClaUnits steps[] = {
    {"mma.sync", {"tensor/ptx.cl", "tensor/units.cl", "tensor/mma.cl"}, 16, 16, .bytes = 32},
    {"wmma", {"tensor/units.cl", "tensor/wmma.cl"}, 16, 16, .bytes = 32},
    {"mfma", {"tensor/units.cl", "tensor/mfma.cl"}, 16, 16, .bytes = 32},
    {"dpas", {"tensor/units.cl", "tensor/dpas.cl"}, 8, .bytes = 32},
};

static const ClaUnits wgmma = {
    "wgmma", {"tensor/ptx.cl", "tensor/hopper.cl", "tensor/wgmma.cl"}, 64, 256, 128, 128, TRUE};

gboolean cla_units_work_in_groups(const ClaTask *task)
{
    return task->abilities->capability == HOPPER && cla_job_wants_wgmma(task->job);
}

static ClaUnits find_step(const ClaTask *task)
{
    const ClaMatrixUnits *device = &task->abilities->matrix_units;
    ClaUnits units = steps[0];

    if (cla_units_work_in_groups(task) && task->job->precision != CLA_PRECISION_FP64)
        return wgmma;
    for (guint i = 0; i < G_N_ELEMENTS(steps); i++)
        if (g_str_equal(steps[i].instruction, device->instruction))
            units = steps[i];
    units.warp = device->warp;
    units.n = units.n ? units.n : device->warp;
    if (g_str_equal(units.instruction, "mfma") && device->generation >= CDNA_WITH_DEEP_STEPS &&
        task->job->precision != CLA_PRECISION_FP64)
        units.bytes *= 2;
    return units;
}

ClaUnits cla_units_choose(ClaTask *task)
{
    ClaUnits units = find_step(task);

    if (!(task->abilities->matrix_units.precisions & CLA_PRECISION_BIT(task->job->precision)))
        cla_task_fail(task, CLA_STATUS_UNSUPPORTED,
                      "The device has no matrix units for this precision.");
    if (cla_task_require(task, cla_task_is_gpu_variant(task)))
        cla_text_set(&task->attempt->variant, units.instruction);
    return units;
}

ClaUnits cla_units_choose_group(ClaTask *task, gsize n)
{
    ClaUnits units = wgmma;

    if (!cla_units_choose(task).asynchronous)
        units.files[2] = "tensor/wgmma-fp64.cl";
    units.n = n;
    return units;
}

/* NVIDIA's binary is PTX, a text. hopper.cl says why it is changed. */
static GBytes *open_hidden_instructions(GBytes *binary)
{
    g_autoptr(GString) text =
        g_string_new_len(g_bytes_get_data(binary, NULL), (gssize) g_bytes_get_size(binary));
    const char *version = strstr(text->str, VERSION_LINE);

    if (!version || g_ascii_strtod(version + strlen(VERSION_LINE), NULL) < LEAST_VERSION)
        return NULL;
    if (!g_string_replace(text, "\n.target sm_90", "\n.target sm_90a", 1) ||
        !g_string_replace(text, "//sm_90a ", "", 0))
        return NULL;
    return g_bytes_new(text->str, text->len);
}

ClaProgram cla_units_build(ClaTask *task, const ClaUnits *units, ClaKernels kernels)
{
    g_autofree char *format = g_ascii_strup(cla_precision_names[task->job->precision], -1);
    g_autofree char *defines =
        g_strdup_printf("-DIS_%s=1 -DGENERATION=%u -DWARP=%zu -DSTEP_M=%zu -DSTEP_N=%zu "
                        "-DSTEP_BYTES=%zu -DSUMS=%zu %s",
                        format, task->abilities->matrix_units.generation, units->warp, units->m,
                        units->n, units->bytes, units->m * units->n / units->warp, kernels.defines);

    memmove(kernels.helpers + G_N_ELEMENTS(units->files), kernels.helpers,
            sizeof kernels.helpers - sizeof units->files);
    memcpy(kernels.helpers, units->files, sizeof units->files);
    kernels.defines = defines;
    kernels.width = 1;
    kernels.revise = units->asynchronous ? open_hidden_instructions : NULL;
    return cla_kernels_build(task, kernels);
}
