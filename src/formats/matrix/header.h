/* What a Matrix Market file says of itself in its banner and its size line. */
#pragma once

#include "formats/matrix/lines.h"

typedef enum {
    CLA_SYMMETRY_GENERAL,
    CLA_SYMMETRY_SYMMETRIC,
    CLA_SYMMETRY_SKEW,
} ClaSymmetry;

typedef struct {
    gboolean vector;  /* one column, so entries have no column index */
    gboolean array;   /* values in column order, with no indices */
    gboolean pattern; /* indices with no values */
    ClaSymmetry symmetry;
    guint64 rows;
    guint64 cols;
    guint64 entries;  /* the lines of entries that follow */
    guint64 appendix; /* the lines of vectors that the Lis library puts after them */
    guint32 line;     /* the size line's number */
} ClaMatrixHeader;

/* Reads up to and including the size line. Refuses a matrix that is not real, or whose size is
 * beyond 32-bit indices or out of proportion to its entries. */
gboolean cla_matrix_header_read(ClaMatrixHeader *header, ClaLines *lines, GError **error);
