#include "benchmarks/common/kernels.h"
#include "benchmarks/common/values.h"
#include "benchmarks/sparse/formats.h"
#include "worker/clock.h"

const ClaParameterValues cla_tiled_knobs[] = {
    {"cpu", "TILE", {1024, 4096, 16384}},
    CLA_PARAMETER_GPU_GROUP,
    {"gpu", "TILE", {256, 512, 1024, 2048, 4096}},
    {"gpu", "LONG_ROW", {32, 64, 128, 256, 512}},
    {0},
};

/* The lists that csr.cl describes. */
typedef struct {
    GArray *tiles;
    GArray *pieces;
    GArray *long_rows;
} Deal;

static void append_pair(GArray *list, gsize first, gsize end)
{
    g_array_append_vals(list, (guint32[]){first, end}, 2);
}

static void cut_long_row(const Deal *deal, const ClaCsr *csr, gsize row, gsize tile)
{
    gsize end = csr->row_starts[row + 1];
    guint first_piece = deal->pieces->len / 2;

    for (gsize k = csr->row_starts[row]; k < end; k += tile)
        append_pair(deal->pieces, k, MIN(k + tile, end));
    g_array_append_vals(deal->long_rows, (guint32[]){row, first_piece, deal->pieces->len / 2}, 3);
}

static void deal_rows(const Deal *deal, const ClaCsr *csr, gsize tile, gsize longest)
{
    for (gsize row = 0; row < csr->rows;) {
        gsize first = row;

        while (row < csr->rows && row - first < tile && cla_csr_row_length(csr, row) <= longest &&
               csr->row_starts[row + 1] - csr->row_starts[first] <= tile)
            row++;
        if (row > first)
            append_pair(deal->tiles, first, row);
        else
            cut_long_row(deal, csr, row++, tile);
    }
}

static ClaBuffer *upload_list(ClaTask *task, const GArray *list)
{
    return cla_indices_upload(task, list->len, (const guint32 *) list->data);
}

gsize cla_csr_tile(ClaTask *task)
{
    gsize tile = cla_task_parameter(task, "TILE");

    cla_task_require(task, tile % cla_task_parameter(task, "GROUP") == 0);
    return tile;
}

ClaDeviceCsr cla_device_csr_new(ClaTask *task, const ClaCsr *csr, double scale)
{
    gsize tile = cla_csr_tile(task);
    g_autoptr(GArray) tiles = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_autoptr(GArray) long_rows = g_array_new(FALSE, FALSE, sizeof(guint32));
    ClaDeviceCsr matrix = {
        .program =
            cla_kernels_build(task, (ClaKernels){.file = "sparse/csr.cl",
                                                 .local_bytes = tile * cla_values_size(task)}),
    };
    double start = cla_clock_now();

    deal_rows(&(Deal){tiles, pieces, long_rows}, csr, tile,
              MIN(cla_task_parameter(task, "LONG_ROW"), tile));
    task->attempt->conversion_seconds += cla_clock_now() - start;
    matrix.row_starts = cla_indices_upload(task, csr->rows + 1, csr->row_starts);
    matrix.columns = cla_indices_upload(task, csr->nnz, csr->columns);
    matrix.values = cla_values_upload(task, csr->nnz, csr->values, scale);
    matrix.tiles = upload_list(task, tiles);
    matrix.pieces = upload_list(task, pieces);
    matrix.long_rows = upload_list(task, long_rows);
    matrix.piece_sums = cla_values_output(task, pieces->len / 2);
    return matrix;
}

void cla_device_csr_add_steps(ClaTask *task, const ClaDeviceCsr *matrix, const ClaBuffer *x,
                              const ClaBuffer *y)
{
    ClaProgram program = matrix->program;
    gsize tiles = matrix->tiles->count / 2;
    gsize pieces = matrix->piece_sums->count;
    gsize long_rows = matrix->long_rows->count / 3;

    CLA_STEP(task, program, "csr_tiles", cla_kernels_groups_for_teams(task, tiles), CLA_UINT(tiles),
             CLA_MEMORY(matrix->tiles), CLA_MEMORY(matrix->row_starts),
             CLA_UINT(matrix->values->count - 1), CLA_MEMORY(matrix->columns),
             CLA_MEMORY(matrix->values), CLA_MEMORY(x), CLA_MEMORY(y));
    CLA_STEP(task, program, "csr_pieces", cla_kernels_groups_for_teams(task, pieces),
             CLA_UINT(pieces), CLA_MEMORY(matrix->pieces), CLA_MEMORY(matrix->columns),
             CLA_MEMORY(matrix->values), CLA_MEMORY(x), CLA_MEMORY(matrix->piece_sums));
    CLA_STEP(task, program, "csr_long_rows", cla_divide_up(long_rows, program.group),
             CLA_UINT(long_rows), CLA_MEMORY(matrix->long_rows), CLA_MEMORY(matrix->piece_sums),
             CLA_MEMORY(y));
}
