/* A sparse matrix in compressed sparse rows, held in a memfd so that processes can share it.
 *
 * The file holds three 64-bit counts (rows, columns, entries), then the values as doubles, then the
 * row starts and the column indices as 32-bit integers. Columns ascend within a row, without
 * repeats. */
#pragma once

#include <glib.h>

/* Rows, columns and entries are each limited to what kernels can index with an int. */
#define CLA_CSR_MAX_COUNT G_MAXINT32

typedef struct {
    gsize rows;
    gsize cols;
    gsize nnz;
    double *values;
    guint32 *row_starts; /* rows + 1 of them */
    guint32 *columns;
    int fd;
} ClaCsr;

static inline gsize cla_csr_row_length(const ClaCsr *csr, gsize row)
{
    return csr->row_starts[row + 1] - csr->row_starts[row];
}

/* The length of the longest of the rows from @first up to @end. */
static inline gsize cla_csr_longest_row(const ClaCsr *csr, gsize first, gsize end)
{
    gint32 longest = 0; /* so that the compiler can use vectors */

    for (gsize row = first; row < end; row++)
        longest = MAX(longest, (gint32) cla_csr_row_length(csr, row));
    return longest;
}

/* The memory that a matrix of this shape takes. */
gsize cla_csr_bytes(gsize rows, gsize nnz);

/* A matrix of zeros for the caller to fill in. */
ClaCsr *cla_csr_new(gsize rows, gsize cols, gsize nnz, GError **error);

/* Makes @csr read-only for good, for every process. Its arrays may move. */
gboolean cla_csr_seal(ClaCsr *csr, GError **error);

/* Maps the sealed matrix in @fd, which stays the caller's. */
ClaCsr *cla_csr_map(int fd, GError **error);

void cla_csr_free(ClaCsr *csr);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaCsr, cla_csr_free)
