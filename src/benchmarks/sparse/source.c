#include "benchmarks/sparse/source.h"

#include "benchmarks/common/values.h"
#include "benchmarks/sparse/generate.h"
#include "model/protocol.h"

#include <float.h>
#include <math.h>

/* As the reader does with rows: beyond a number that costs little, entries must back them. */
#define FREE_COLUMNS 20000000
#define MAX_COLUMNS_PER_ENTRY 16

const ClaSizeAxis cla_sparse_size_axis = {
    .label = N_("rows"),
    .unit = "rows",
    .first = 1 << 10,
    .last = 1 << 24,
    .factor = 4,
    .cpu_size = 1 << 22,
    .gpu_size = 1 << 24,
    .simulator_size = 1 << 10,
    .trial_size = 1 << 18,
    .growth = 1,
};

static gboolean reserve(ClaTask *task, double order, double nnz, guint vectors, double host_bytes)
{
    double size = cla_values_size(task);

    return cla_reserve(task,
                       (ClaNeeds){.device_bytes = nnz * (size + 4) + order * (4 + vectors * size),
                                  .host_bytes = host_bytes + order * vectors * sizeof(double),
                                  .largest_count = MAX(nnz, order + 1),
                                  .largest_element = cla_values_element(task)});
}

/* No element of x exceeds 1, so a row's sum of magnitudes bounds all its partial sums. */
static void check_range(ClaTask *task, const ClaCsr *csr)
{
    gboolean wide = task->job->precision == CLA_PRECISION_FP64;
    const char *precision = cla_precision_names[task->job->precision];

    for (gsize row = 0; row < csr->rows && cla_task_ok(task); row++) {
        double sum = 0;

        for (gsize k = csr->row_starts[row]; k < csr->row_starts[row + 1]; k++) {
            double value = csr->values[k];

            sum += fabs(value);
            if (!wide && value != 0 && (fabs(value) > FLT_MAX || fabs(value) < FLT_TRUE_MIN))
                cla_task_fail(task, CLA_STATUS_SKIPPED,
                              "The value %g in row %zu is beyond the range of %s.", value, row + 1,
                              precision);
        }
        if (sum > (wide ? DBL_MAX : FLT_MAX) / 2)
            cla_task_fail(task, CLA_STATUS_SKIPPED,
                          "The values of row %zu may sum to beyond the range of %s.", row + 1,
                          precision);
    }
}

static void check_usable(ClaTask *task, const ClaCsr *csr, guint vectors)
{
    if (csr->nnz == 0)
        cla_task_fail(task, CLA_STATUS_SKIPPED, "The matrix has no entries, so nothing to time.");
    if (csr->cols > FREE_COLUMNS && csr->cols > MAX_COLUMNS_PER_ENTRY * csr->nnz)
        cla_task_fail(task, CLA_STATUS_SKIPPED, "Nearly all of the %zu columns are empty.",
                      csr->cols);
    reserve(task, MAX(csr->rows, csr->cols), csr->nnz, vectors, 0);
    check_range(task, csr);
}

/* The last matrix that was generated, which the formats share. */
static struct {
    char *name;
    ClaCsr *csr;
} kept;

static void forget(G_GNUC_UNUSED gpointer unused)
{
    g_clear_pointer(&kept.name, g_free);
    g_clear_pointer(&kept.csr, cla_generated_free);
}

static const ClaCsr *open_generated(ClaTask *task, guint vectors)
{
    const ClaJob *job = task->job;
    double rows = cla_generate_rows(job);
    double nnz = cla_generate_estimate(job);
    g_autofree char *name = g_strdup_printf("%s %d %.0f", job->case_name, job->precision, rows);

    if (g_strcmp0(name, kept.name) != 0)
        forget(NULL);
    if (!job->shares)
        cla_task_keep(task, &kept, forget);
    if (!reserve(task, rows, nnz, vectors, kept.csr ? 0 : 12 * nnz + 4 * rows))
        return NULL;
    if (!kept.csr) {
        kept.csr = cla_generate(task);
        kept.name = g_steal_pointer(&name);
    }
    return kept.csr;
}

const ClaCsr *cla_source_open(ClaTask *task, guint vectors)
{
    g_autoptr(GError) error = NULL;

    if (!task->job->matrix)
        return open_generated(task, vectors);

    ClaCsr *csr = cla_csr_map(CLA_PROTOCOL_MATRIX_FD(task->job->matrix), &error);
    if (cla_task_keep(task, csr, (GDestroyNotify) cla_csr_free))
        check_usable(task, csr, vectors);
    else
        cla_task_fault(task, error->message);
    return cla_task_ok(task) ? csr : NULL;
}

double cla_source_bytes(const ClaTask *task, const ClaCsr *csr)
{
    return (double) (csr->nnz + csr->rows + csr->cols) * cla_values_size(task) +
           (double) (csr->nnz + csr->rows + 1) * sizeof(guint32);
}
