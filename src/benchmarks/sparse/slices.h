/* The layout of ELL and sliced ELL. A slice is some rows, padded to one length and stored step by
 * step: the first entry of each row, then the second. Plain ELL has a single slice.
 *
 * A narrow slice has 16 bits for a column, as an offset from the column that its longest row, the
 * lead, has in that step. Where a shorter row lacks a column, its padding keeps it near the lead.
 */
#pragma once

#include "model/csr.h"

typedef struct {
    guint32 first;       /* step, among those of all slices */
    guint32 length;      /* in steps */
    guint32 first_index; /* likewise, among those of the slices that are as narrow or wide as it */
    guint32 is_narrow;
} ClaSlice;

typedef struct {
    const ClaCsr *csr;
    gsize height;
    gsize width; /* the most entries to take of a row */

    /* From cla_slices_measure() */
    gsize count;
    ClaSlice *slices;
    guint32 *order; /* the row at each place, or NULL if they are not sorted */
    gsize taken;    /* the entries without padding */
    gsize steps;
    gsize longest;

    /* From cla_slices_fill() */
    gsize narrow_steps;
    guint32 *leads; /* a column for each step; NULL if no slice may be narrow */
    gint16 *offsets;
    guint32 *columns;
    double *values;
} ClaSlices;

/* Finds the slices' lengths. If it @may_sort, and that saves much padding, it sorts the rows. */
void cla_slices_measure(ClaSlices *layout, gboolean may_sort);

/* Stores the entries; if it @may_narrow, whole rows must be taken. Returns the seconds of all the
 * cores that this took. */
double cla_slices_fill(ClaSlices *layout, gboolean may_narrow);

void cla_slices_clear(ClaSlices *layout);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClaSlices, cla_slices_clear)
