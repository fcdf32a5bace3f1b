#include "benchmarks/common/kernels.h"
#include "benchmarks/common/values.h"
#include "benchmarks/sparse/csr-deal.h"
#include "benchmarks/sparse/formats.h"
#include "worker/clock.h"

/* A GPU's work-item reads values of so many bytes at once, and a tile from the start of a line. */
#define GPU_VECTOR_BYTES 8
#define GPU_ALIGNMENT 32

/* A work-item's part of a tile where the columns are scattered. */
#define SCATTERED_BYTES_EACH 16

const ClaParameterValues cla_tiled_knobs[] = {
    {"cpu", "TILE", {1024, 4096, 16384}},
    CLA_PARAMETER_GPU_GROUP,
    {"gpu", "TILE", {256, 512, 1024, 2048, 4096}},
    {"gpu", "LONG_ROW", {32, 64, 128, 256, 512}},
    {0},
};

typedef struct {
    ClaCsrLimits limits;
    gsize width;
} Scheme;

static Scheme choose_scheme(ClaTask *task, const ClaCsr *csr)
{
    gsize team = cla_kernels_team(task);
    gsize width = GPU_VECTOR_BYTES / cla_values_size(task);
    ClaCsrLimits limits = {.tile = cla_sparse_tile(task, 0),
                           .alignment = cla_task_is_gpu_variant(task) ? GPU_ALIGNMENT : 1,
                           .long_row = cla_task_parameter(task, "LONG_ROW"),
                           .team = team,
                           .squad = MIN(team, 8),
                           .each = 16};

    if (!cla_task_is_gpu_variant(task))
        return (Scheme){limits, 1};
    /* Such a product is paced by the lines that it asks of the second cache. So squads read whole
     * lines of the matrix, and one load takes neighbouring entries, which may share one of x. */
    if (cla_sparse_misses_cache(task, csr)) {
        limits.tile = cla_sparse_tile(task, SCATTERED_BYTES_EACH / cla_values_size(task));
        limits.squad = MIN(team, GPU_ALIGNMENT);
        limits.each = 32;
        return (Scheme){limits, 1};
    }
    /* With so few short rows, the cache that tiles would take is worth more than they are. */
    if ((gsize) csr->nnz > limits.long_row / 2 * csr->rows) {
        limits.tile = 0;
        return (Scheme){limits, 2};
    }
    return (Scheme){limits, limits.tile % (team * width) == 0 ? width : 1};
}

static ClaProgram build(ClaTask *task, const ClaCsrDeal *deal, Scheme scheme)
{
    ClaCsrLimits limits = scheme.limits;
    gsize tile = deal->tiles->len > 0 ? limits.tile : 0;
    g_autofree char *defines =
        g_strdup_printf("-DTILE=%zu -DHAS_PIECES=%d -DSQUAD=%zu -DALIGNMENT=%zu", tile,
                        deal->pieces->len > 0, limits.squad, limits.alignment);
    gboolean on_gpu = cla_task_is_gpu_variant(task);

    return cla_kernels_build(
        task, (ClaKernels){.file = on_gpu ? "sparse/csr-gpu.cl" : "sparse/csr-cpu.cl",
                           .helpers = {"sparse/entries.cl"},
                           .defines = on_gpu ? defines : NULL,
                           .width = scheme.width,
                           .local_bytes = MAX(tile * 9 / 8, limits.team) * cla_values_size(task)});
}

/* Of tiles or pieces. */
static ClaBuffer *upload_list(ClaTask *task, const GArray *list)
{
    return cla_indices_upload(task, (gsize) list->len * 4, (const guint32 *) list->data);
}

typedef struct {
    const ClaCsr *csr;
    double scale;
} Values;

static void copy_values(gconstpointer data, gsize first, gsize count, double *values)
{
    const Values *source = data;
    const double *from = source->csr->values + first;
    gsize given = MIN(count, source->csr->nnz - MIN(first, source->csr->nnz));
    double scale = source->scale;

    for (gsize i = 0; i < given; i++)
        values[i] = scale * from[i];
    for (gsize i = given; i < count; i++)
        values[i] = 0;
}

/* Zeros make up the last vector. */
static void upload_entries(ClaTask *task, ClaDeviceCsr *matrix, const Values *source, gsize width)
{
    static const guint32 zero = 0;
    gsize nnz = source->csr->nnz;
    gsize count = cla_divide_up(nnz, width) * width;

    matrix->columns = cla_buffer_new(task, CLA_SCALAR_UINT, count, 0);
    cla_indices_write(task, matrix->columns, nnz, source->csr->columns);
    for (gsize k = nnz; k < count; k++)
        cla_buffer_write(task, matrix->columns, k, 1, &zero);
    matrix->values = cla_values_generate(task, count, copy_values, source);
}

ClaDeviceCsr cla_device_csr_new(ClaTask *task, const ClaCsr *csr, double scale)
{
    Scheme scheme = choose_scheme(task, csr);
    double start = cla_clock_now();
    g_auto(ClaCsrDeal) deal = cla_csr_deal(csr, scheme.limits);

    task->attempt->conversion_seconds += cla_clock_now() - start;

    ClaDeviceCsr matrix = {.program = build(task, &deal, scheme)};

    matrix.groups = cla_kernels_groups_for_teams(task, deal.piece_teams + deal.tiles->len);
    matrix.row_starts = cla_indices_upload(task, csr->rows + 1, csr->row_starts);
    upload_entries(task, &matrix, &(Values){csr, scale}, scheme.width);
    matrix.tiles = upload_list(task, deal.tiles);
    matrix.pieces = upload_list(task, deal.pieces);
    matrix.cuts = cla_cuts_new(task, deal.cuts, deal.rests, 1, NULL);
    return matrix;
}

void cla_device_csr_add_steps(ClaTask *task, const ClaDeviceCsr *matrix, const ClaBuffer *x,
                              const ClaBuffer *y)
{
    gsize tiles = matrix->tiles->count / 4;
    gsize pieces = matrix->pieces->count / 4;

    CLA_STEP(task, matrix->program, "csr", matrix->groups, CLA_UINT(tiles), CLA_UINT(pieces),
             CLA_MEMORY(matrix->tiles), CLA_MEMORY(matrix->pieces), CLA_MEMORY(matrix->row_starts),
             CLA_MEMORY(matrix->columns), CLA_MEMORY(matrix->values), CLA_MEMORY(x), CLA_MEMORY(y),
             CLA_MEMORY(matrix->cuts.rests));
    cla_cuts_add_step(task, &matrix->cuts, y);
}
