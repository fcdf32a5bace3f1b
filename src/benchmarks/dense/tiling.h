/* How a GPU is to share out a matrix product. */
#pragma once

#include "benchmarks/dense/shares.h"

/* The members are the parameters of product-gpu.cl. */
typedef struct {
    gsize m;
    gsize n;
    gsize k;
    gsize own_m;
    gsize own_n;
    gsize patch_n;
    gsize layers;
    gsize width;
} ClaTile;

typedef struct {
    ClaTile tile;
    gboolean other; /* the tile is not the profile's */
    gboolean packed;
    gsize pieces[2];   /* of A and B, as in direct-gpu.cl */
    const char *order; /* unless it is packed: defines that replace the profile's */
    ClaShares shares;
    gsize part_depth; /* what a part has of the depth */
} ClaTiling;

/* The one that should take the least time. It fails the task if the profile's tile is invalid. */
ClaTiling cla_tiling_choose(ClaTask *task, const ClaProduct *product);

/* Whether the rows of C are of whole vectors. */
gboolean cla_tile_stores_evenly(const ClaTile *tile, const ClaProduct *product);

/* Whether local memory has the room to store C through it. */
gboolean cla_tile_can_stage(const ClaTile *tile);

/* The work-items and the bytes of local memory that a work-group has. */
gsize cla_tile_group(const ClaTile *tile);
gsize cla_tiling_local_bytes(const ClaTask *task, const ClaTiling *tiling);
