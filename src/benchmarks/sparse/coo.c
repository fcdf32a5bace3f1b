#include "benchmarks/common/kernels.h"
#include "benchmarks/common/parallel.h"
#include "benchmarks/common/values.h"
#include "benchmarks/sparse/formats.h"

/* Rows are converted in blocks of this many. */
#define BLOCK 2048

typedef struct {
    gsize count;
    ClaBuffer *rows;
    ClaBuffer *columns;
    ClaBuffer *values;
} Coo;

typedef struct {
    const ClaCsr *csr;
    gsize skipped;
    gsize *starts; /* of each block's entries, and their end */
    guint32 *rows;
    guint32 *columns;
    double *values;
} Conversion;

static gboolean count_block(gpointer data, gsize first, gsize count)
{
    const Conversion *conversion = data;
    gsize entries = 0;

    for (gsize row = first; row < first + count; row++)
        entries += MAX(cla_csr_row_length(conversion->csr, row), conversion->skipped) -
                   conversion->skipped;
    conversion->starts[first / BLOCK + 1] = entries;
    return TRUE;
}

static gboolean convert_block(gpointer data, gsize first, gsize count)
{
    const Conversion conversion = *(const Conversion *) data;
    const ClaCsr csr = *conversion.csr;
    gsize next = conversion.starts[first / BLOCK];

    for (gsize row = first; row < first + count; row++) {
        for (gsize k = csr.row_starts[row] + conversion.skipped; k < csr.row_starts[row + 1];
             k++, next++) {
            conversion.rows[next] = row;
            conversion.columns[next] = csr.columns[k];
            conversion.values[next] = csr.values[k];
        }
    }
    return TRUE;
}

static gboolean convert(ClaTask *task, Coo *coo, const ClaCsr *csr, gsize skipped)
{
    gsize blocks = cla_divide_up(csr->rows, BLOCK);
    g_autofree gsize *starts = g_new0(gsize, blocks + 1);
    Conversion conversion = {csr, skipped, .starts = starts};

    task->attempt->conversion_seconds +=
        cla_parallel_run(count_block, &conversion, csr->rows, BLOCK);
    for (gsize block = 0; block < blocks; block++)
        starts[block + 1] += starts[block];

    gsize count = coo->count = starts[blocks];
    /* The source has reserved the entries themselves. */
    if (count == 0 ||
        !cla_reserve(task, (ClaNeeds){.device_bytes = count * 4.0, .host_bytes = count * 16.0}))
        return FALSE;

    g_autofree guint32 *rows = conversion.rows = cla_parallel_array(guint32, count);
    g_autofree guint32 *columns = conversion.columns = cla_parallel_array(guint32, count);
    g_autofree double *values = conversion.values = cla_parallel_array(double, count);

    task->attempt->conversion_seconds +=
        cla_parallel_run(convert_block, &conversion, csr->rows, BLOCK);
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
