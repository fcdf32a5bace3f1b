/* Rows that are cut into parts. One part's sum goes to y, and those of the others, the rests, are
 * added in a launch of their own. That needs no atomics, and rounds the same way each time. */
#pragma once

#include "worker/step.h"

typedef struct {
    ClaProgram program;
    gsize height;
    ClaBuffer *list;
    const ClaBuffer *order;
    ClaBuffer *rests; /* for the format's own kernel to write */
} ClaCuts;

/* An empty list of guint32, as cuts.cl describes it. The caller unrefs it. */
GArray *cla_cut_list_new(void);

/* Notes that @rest belongs to @slice, or to that row if slices are one high. Rests ascend, and
 * those of one slice follow each other. */
void cla_cut_list_add(GArray *list, gsize slice, gsize rest);

/* Makes room for so many @rests of slices of @height rows. @order is NULL unless they are sorted.
 */
ClaCuts cla_cuts_new(ClaTask *task, const GArray *list, gsize rests, gsize height,
                     const ClaBuffer *order);

/* Adds the rests to @y, if anything was cut. */
void cla_cuts_add_step(ClaTask *task, const ClaCuts *cuts, const ClaBuffer *y);
