#include "benchmarks/common/kernels.h"
#include "benchmarks/common/values.h"
#include "benchmarks/sparse/formats.h"
#include "worker/timing.h"

typedef struct {
    gsize count;
    ClaBuffer *rows;
    ClaBuffer *columns;
    ClaBuffer *values;
} Coo;

static gsize count_entries(const ClaCsr *csr, gsize skipped)
{
    gsize count = 0;

    for (gsize row = 0; row < csr->rows; row++)
        count += cla_csr_row_length(csr, row) - MIN(cla_csr_row_length(csr, row), skipped);
    return count;
}

static gboolean convert(ClaTask *task, Coo *coo, const ClaCsr *csr, gsize skipped)
{
    gsize count = coo->count = count_entries(csr, skipped);

    if (count == 0 ||
        !cla_buffers_reserve(task, (ClaNeeds){.device_bytes = count * (cla_values_size(task) + 8.0),
                                              .host_bytes = count * 16.0}))
        return FALSE;

    double start = cla_timing_now();
    g_autofree guint32 *rows = g_new(guint32, count);
    g_autofree guint32 *columns = g_new(guint32, count);
    g_autofree double *values = g_new(double, count);

    for (gsize row = 0, next = 0; row < csr->rows; row++) {
        for (gsize k = csr->row_starts[row] + skipped; k < csr->row_starts[row + 1]; k++, next++) {
            rows[next] = row;
            columns[next] = csr->columns[k];
            values[next] = csr->values[k];
        }
    }
    task->attempt->conversion_seconds += cla_timing_now() - start;
    coo->rows = cla_indices_upload(task, count, rows);
    coo->columns = cla_indices_upload(task, count, columns);
    coo->values = cla_values_upload(task, count, values, 1);
    return TRUE;
}

void cla_coo_add_steps(ClaTask *task, const ClaCsr *csr, gsize skipped, const ClaBuffer *x,
                       const ClaBuffer *y)
{
    gsize tile = cla_csr_tile(task);
    ClaProgram program =
        cla_kernels_build(task, (ClaKernels){.file = "sparse/coo.cl",
                                             .local_bytes = tile * (cla_values_size(task) + 4)});
    Coo coo;

    if (!convert(task, &coo, csr, skipped))
        return;

    gsize tiles = cla_divide_up(coo.count, tile);
    ClaBuffer *carries = cla_values_output(task, tiles);

    if (skipped == 0)
        CLA_STEP(
            task, program, "coo_clear",
            cla_kernels_groups(task, cla_divide_up(y->count, cla_kernels_width(task)), "ITEMS"),
            CLA_UINT(y->count), CLA_MEMORY(y));
    CLA_STEP(task, program, "coo_tiles", tiles, CLA_UINT(coo.count), CLA_MEMORY(coo.rows),
             CLA_MEMORY(coo.columns), CLA_MEMORY(coo.values), CLA_MEMORY(x), CLA_MEMORY(y),
             CLA_MEMORY(carries));
    CLA_STEP(task, program, "coo_carries", cla_divide_up(tiles - 1, program.group), CLA_UINT(tiles),
             CLA_MEMORY(coo.rows), CLA_MEMORY(carries), CLA_MEMORY(y));
}
