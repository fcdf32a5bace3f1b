/* y = A·x in each storage format. */
#include "benchmarks/common/compare.h"
#include "benchmarks/common/traffic.h"
#include "benchmarks/common/values.h"
#include "benchmarks/registry.h"
#include "benchmarks/sparse/formats.h"
#include "benchmarks/sparse/generate.h"
#include "benchmarks/sparse/source.h"
#include "worker/clock.h"

/* The hybrid format's ELL part is as wide as one row in this many can fill. */
#define HYBRID_ROW_DIVISOR 3

typedef struct {
    void (*add_steps)(ClaTask *task, const ClaCsr *csr, const ClaBuffer *x, const ClaBuffer *y);
} Format;

typedef struct {
    const ClaTask *task;
    const ClaCsr *csr;
    ClaRandom x;
    ClaBuffer *y;
} Spmv;

static void add_csr(ClaTask *task, const ClaCsr *csr, const ClaBuffer *x, const ClaBuffer *y)
{
    ClaDeviceCsr matrix = cla_device_csr_new(task, csr, 1);

    cla_device_csr_add_steps(task, &matrix, x, y);
}

static void add_coo(ClaTask *task, const ClaCsr *csr, const ClaBuffer *x, const ClaBuffer *y)
{
    cla_coo_add_steps(task, csr, 0, x, y);
}

static void add_ell(ClaTask *task, const ClaCsr *csr, const ClaBuffer *x, const ClaBuffer *y)
{
    cla_ell_add_steps(task, csr, G_MAXSIZE, x, y);
}

static gsize choose_hybrid_width(const ClaCsr *csr)
{
    gsize limit = HYBRID_ROW_DIVISOR * csr->nnz / csr->rows;
    g_autofree gsize *counts = g_new0(gsize, limit + 1);
    gsize width = limit;

    for (gsize row = 0; row < csr->rows; row++)
        counts[MIN(cla_csr_row_length(csr, row), limit)]++;
    for (gsize filled = counts[width]; HYBRID_ROW_DIVISOR * filled < csr->rows;)
        filled += counts[--width];
    return width;
}

static void add_hybrid(ClaTask *task, const ClaCsr *csr, const ClaBuffer *x, const ClaBuffer *y)
{
    double start = cla_clock_now();
    gsize width = choose_hybrid_width(csr);

    task->attempt->conversion_seconds += cla_clock_now() - start;
    if (width > 0)
        cla_ell_add_steps(task, csr, width, x, y);
    cla_coo_add_steps(task, csr, width, x, y);
}

static void prepare(ClaTask *task, gpointer state)
{
    const Format *format = task->detail;
    Spmv *spmv = state;
    const ClaCsr *csr = spmv->csr = cla_source_open(task, 2);

    if (!csr)
        return;
    spmv->task = task;
    spmv->x = cla_values_stream(task, 1);
    spmv->y = cla_values_output(task, csr->rows);
    format->add_steps(task, csr, cla_values_random(task, csr->cols, spmv->x), spmv->y);
    task->attempt->work = 2.0 * csr->nnz;
    task->attempt->longest_row = (gint64) cla_csr_longest_row(csr, 0, csr->rows);
    cla_traffic_count(task, cla_source_bytes(task, csr), cla_source_bytes(task, csr));
}

static void expect(gconstpointer data, gsize first, gsize count, ClaClaim *claims)
{
    const Spmv *spmv = data;
    const ClaCsr *csr = spmv->csr;

    for (gsize row = first; row < first + count; row++) {
        ClaTerms terms = {0};

        for (gsize k = csr->row_starts[row]; k < csr->row_starts[row + 1]; k++)
            cla_terms_add(&terms, (long double) cla_values_round(spmv->task, csr->values[k]) *
                                      cla_random_real(spmv->x, csr->columns[k]));
        cla_claim_sum(claims++, spmv->task, &terms, cla_csr_row_length(csr, row));
    }
}

static void verify(ClaTask *task, gpointer state)
{
    const Spmv *spmv = state;

    cla_compare_buffer(task, "y", spmv->y, expect, spmv, spmv->csr->nnz / spmv->csr->rows);
}

static const ClaMethod method = {.state_size = sizeof(Spmv),
                                 .true_size = cla_generate_rows,
                                 .prepare = prepare,
                                 .verify = verify};

#define COMMON                                                                                     \
    .unit = "GFLOP/s", .cases = cla_sparse_cases, .case_weights = cla_sparse_case_weights,         \
    .precisions = CLA_FP32_AND_FP64, .takes_matrix = TRUE, .size_axis = &cla_sparse_size_axis,     \
    .method = &method

const ClaBenchmark cla_sparse_csr = {
    .name = "sparse.csr",
    .title = N_("Sparse CSR"),
    .summary = N_("Multiplies a sparse matrix in compressed rows by a vector."),
    .format = "CSR",
    .rank = CLA_RANK_HEADLINE,
    .parameters = cla_tiled_knobs,
    .detail = &(const Format){add_csr},
    COMMON,
};

const ClaBenchmark cla_sparse_coo = {
    .name = "sparse.coo",
    .title = N_("Sparse COO"),
    .summary = N_(
        "Multiplies a sparse matrix, stored with a row and a column for each entry, by a vector."),
    .format = "COO",
    .rank = CLA_RANK_STANDARD,
    .parameters = cla_tiled_knobs,
    .detail = &(const Format){add_coo},
    COMMON,
};

const ClaBenchmark cla_sparse_ell = {
    .name = "sparse.ell",
    .title = N_("Sparse ELL"),
    .summary = N_("Multiplies a sparse matrix, with all rows padded to one length, by a vector."),
    .format = "ELL",
    .rank = CLA_RANK_STANDARD,
    .parameters = cla_padded_knobs,
    .detail = &(const Format){add_ell},
    COMMON,
};

const ClaBenchmark cla_sparse_sell = {
    .name = "sparse.sell",
    .title = N_("Sparse sliced ELL"),
    .summary = N_("Multiplies a sparse matrix, padded a few rows at a time, by a vector."),
    .format = "SELL",
    .rank = CLA_RANK_STANDARD,
    .parameters = cla_padded_knobs,
    .detail = &(const Format){cla_sell_add_steps},
    COMMON,
};

const ClaBenchmark cla_sparse_hyb = {
    .name = "sparse.hyb",
    .title = N_("Sparse hybrid"),
    .summary = N_("Multiplies a sparse matrix, in ELL with the overflow in COO, by a vector."),
    .format = "HYB",
    .rank = CLA_RANK_STANDARD,
    .parameters = cla_tiled_knobs,
    .detail = &(const Format){add_hybrid},
    COMMON,
};
