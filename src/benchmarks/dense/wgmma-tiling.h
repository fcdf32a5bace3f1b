/* How Hopper's matrix units are to share out a product. */
#pragma once

#include "benchmarks/dense/shares.h"
#include "benchmarks/dense/tensor-pack.h"

/* As in hopper.cl and tensor-wgmma.cl. */
#define CLA_WGMMA_ROW_BYTES 128

typedef struct {
    ClaShares shares;
    gsize slabs;        /* in the depth, and in what a strand has ahead of that */
    gsize part_slabs;   /* what a part has of those */
    gsize units;        /* the work-groups in a wave */
    gsize turns;        /* the most shares that one of them takes */
    gsize band;         /* as in tiles.cl, or 0 for the profile's */
    gboolean aligns[2]; /* whether to copy A, and B, to rows of whole cache lines first */
    gboolean loads;     /* whether tensor-load.cl fetches them as they are, not the engine */
} ClaWgmmaTiling;

/* Whether the units can read neighbouring lines, whose values have this @size. */
static inline gboolean cla_wgmma_reads_across(gsize size)
{
    return size == sizeof(cl_half) || size == sizeof(cl_double);
}

/* Whether the lines of @source, which are its rows, must be packed so that their values are
 * neighbours. */
static inline gboolean cla_wgmma_must_turn(ClaView source, gsize size)
{
    return source.column_step > 1 && !cla_wgmma_reads_across(size);
}

/* The one that should take the least time on so many compute @units; or with @as_large, that which
 * a large product would get. */
ClaWgmmaTiling cla_wgmma_tiling_choose(const ClaProduct *product, gsize size, gsize units,
                                       gboolean as_large);

/* The work-groups of its launch. */
gsize cla_wgmma_tiling_count_groups(const ClaWgmmaTiling *tiling);
