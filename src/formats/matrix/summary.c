#include "formats/matrix/summary.h"

#include "formats/matrix/cancel.h"
#include "formats/matrix/sum.h"

#include <float.h>

static gboolean measure_rows(ClaMatrixInfo *info, const ClaCsr *csr, GCancellable *cancellable,
                             GError **error)
{
    info->shortest_row = info->longest_row = (gint64) cla_csr_row_length(csr, 0);
    info->empty_rows = 0;
    for (gsize row = 0; row < csr->rows; row++) {
        gint64 length = (gint64) cla_csr_row_length(csr, row);

        if (cla_cancelled_at(row, cancellable, error))
            return FALSE;
        info->shortest_row = MIN(info->shortest_row, length);
        info->longest_row = MAX(info->longest_row, length);
        info->empty_rows += length == 0;
    }
    return TRUE;
}

/* Bisection takes no memory. The median is at most twice the mean, so all its passes over the rows
 * together cost about as much as one over the entries. */
static gboolean find_median_row(ClaMatrixInfo *info, const ClaCsr *csr, GCancellable *cancellable,
                                GError **error)
{
    gint64 low = info->shortest_row;
    gint64 high = MIN(info->longest_row, 2 * info->nnz / info->rows);

    while (low < high) {
        gint64 middle = (low + high) / 2;
        gsize within = 0;

        for (gsize row = 0; row < csr->rows; row++) {
            if (cla_cancelled_at(row, cancellable, error))
                return FALSE;
            within += (gint64) cla_csr_row_length(csr, row) <= middle;
        }
        if (2 * within >= csr->rows)
            high = middle;
        else
            low = middle + 1;
    }
    info->median_row = low;
    return TRUE;
}

static gboolean measure_values(ClaMatrixInfo *info, const ClaCsr *csr, GCancellable *cancellable,
                               GError **error)
{
    ClaSum sum = {0};
    ClaPartialSum squares = {0};
    double largest = DBL_MIN;

    for (gsize i = 0; i < csr->nnz; i++) {
        if (cla_cancelled_at(i, cancellable, error))
            return FALSE;
        cla_sum_add(&sum, csr->values[i]);
        largest = MAX(largest, fabs(csr->values[i]));
    }
    /* With the largest value near 1, no square overflows and none that matters underflows. */
    double scale = ldexp(1, -ilogb(largest));
    for (gsize i = 0; i < csr->nnz; i++) {
        double scaled = csr->values[i] * scale;

        if (cla_cancelled_at(i, cancellable, error))
            return FALSE;
        cla_partial_sum_add(&squares, scaled * scaled);
    }
    info->sum = cla_sum_total(&sum);
    info->frobenius = sqrt(squares.rounded + squares.lost) / scale;
    return TRUE;
}

gboolean cla_summary_fill(ClaMatrixInfo *info, const ClaCsr *csr, GCancellable *cancellable,
                          GError **error)
{
    info->rows = (gint64) csr->rows;
    info->cols = (gint64) csr->cols;
    info->nnz = (gint64) csr->nnz;
    return measure_rows(info, csr, cancellable, error) &&
           find_median_row(info, csr, cancellable, error) &&
           measure_values(info, csr, cancellable, error);
}

gboolean cla_summary_count(ClaDensity *density, const ClaCsr *csr, GCancellable *cancellable,
                           GError **error)
{
    double shrink = MIN((double) CLA_DENSITY_SIDE / MAX(csr->rows, csr->cols), 1);

    density->rows = (gsize) MAX(round(shrink * csr->rows), 1);
    density->cols = (gsize) MAX(round(shrink * csr->cols), 1);

    double across = (double) density->cols / csr->cols;
    for (gsize row = 0; row < csr->rows; row++) {
        guint32 *counts = density->counts[row * density->rows / csr->rows];

        if (cla_cancelled_at(row, cancellable, error))
            return FALSE;
        for (gsize k = csr->row_starts[row]; k < csr->row_starts[row + 1]; k++) {
            guint32 count = ++counts[(gsize) ((csr->columns[k] + 0.5) * across)];

            density->most = MAX(density->most, count);
        }
    }
    return TRUE;
}
