/* Exact products: into the denormals, within them and out of them. */
#include "benchmarks/common/check.h"
#include "benchmarks/common/values.h"
#include "benchmarks/probe/probe.h"
#include "benchmarks/registry.h"

#include <math.h>

#define ITEMS 512

typedef struct {
    double x[ITEMS];
    double y[ITEMS];
    ClaBuffer *out;
} Products;

static void prepare(ClaTask *task, gpointer state)
{
    Products *products = state;
    gboolean wide = task->job->precision == CLA_PRECISION_FP64;

    if (!wide && !task->abilities->denormals)
        cla_task_fail(task, CLA_STATUS_UNSUPPORTED, "The device does not claim denormals in fp32.");
    for (int i = 0; i < ITEMS; i++) {
        products->x[i] = ldexp((wide ? DBL_MIN : FLT_MIN) * (i % 2 ? i : -i - 1), i % 3 ? -12 : 0);
        products->y[i] = ldexp(1, i % 3 == 2 ? 14 : -10);
    }

    ClaProgram program = cla_probe_build(task, "denormals");
    ClaBuffer *x = cla_values_upload(task, ITEMS, products->x, 1);
    ClaBuffer *y = cla_values_upload(task, ITEMS, products->y, 1);

    products->out = cla_values_output(task, ITEMS);
    cla_steps_add_range(
        task, program, "probe", cla_steps_settle_range(task, (ClaRange) CLA_PROBE_GROUPS(ITEMS, 8)),
        (ClaArgument[]){CLA_MEMORY(x), CLA_MEMORY(y), CLA_MEMORY(products->out)}, 3);
}

static void verify(ClaTask *task, gpointer state)
{
    const Products *products = state;
    g_autofree double *out = cla_values_download(task, products->out);

    for (gsize i = 0; i < ITEMS && cla_task_ok(task); i++)
        cla_check_exact(task, "out", i, out[i], products->x[i] * products->y[i]);
}

const ClaBenchmark cla_probe_denormals = {
    .name = "probe.denormals",
    .title = N_("Denormals"),
    .summary =
        N_("Multiplies denormal numbers, where the device claims not to flush them to zero."),
    .precisions = CLA_FP32_AND_FP64,
    .any_local_size = TRUE,
    .method =
        &(const ClaMethod){.state_size = sizeof(Products), .prepare = prepare, .verify = verify},
};
