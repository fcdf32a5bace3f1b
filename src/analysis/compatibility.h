/* A check's rows as a matrix of verdicts: what was checked down, and contexts across. */
#pragma once

#include "model/row.h"

typedef struct {
    GPtrArray *rows;  /* of ClaRow: every case, precision and size; empty if none has run */
    ClaStatus status; /* the first misbehaviour's; otherwise ok if any is, or the first row's */
    /* The row that gave the status, or NULL if there is none. */
    const ClaRow *decisive;
} ClaCompatibilityCell;

typedef struct {
    const char *name; /* a benchmark's or a probe's, or a user's case */
    const char *summary;
    ClaCompatibilityCell *cells; /* one for each column */
} ClaCompatibilityLine;

typedef struct {
    /* Of ClaRow: any row of each context, or of each SDK that failed before it had one. */
    GPtrArray *columns;
    GArray *lines; /* of ClaCompatibilityLine */
} ClaCompatibility;

/* It points into @rows, which cla_rows_fold() made of a run on @system. */
ClaCompatibility *cla_compatibility_new(const ClaSystem *system, const GPtrArray *rows);

static inline gboolean cla_compatibility_cell_is_amiss(const ClaCompatibilityCell *cell)
{
    return cell->decisive && cla_row_is_amiss(cell->decisive);
}

/* Drops the lines in which nothing is amiss. */
void cla_compatibility_keep_failures(ClaCompatibility *matrix);

void cla_compatibility_free(ClaCompatibility *matrix);

/* @word, with "2 of 8" after it if the cell's failure comes and goes. The caller frees the result.
 */
char *cla_compatibility_cell_describe(const ClaCompatibilityCell *cell, const char *word);

/* How many of @rows came to what: "passed: 4 · crashed: 2 · unsupported: 3". The caller frees the
 * result. */
char *cla_compatibility_count(const GPtrArray *rows);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaCompatibility, cla_compatibility_free)
