/* How product-thin.cl goes about a product: its tile, and its work-items' shares. */
#pragma once

#include "benchmarks/dense/product.h"

/* Mesa ends a work-item's loops after 65,535 turns. This leaves room for the edges. */
#define CLA_THIN_MAX_TURNS 50000

typedef struct {
    ClaProduct product; /* as the kernel sees it */
    gboolean turned;    /* that is Cᵀ = Bᵀ·Aᵀ */
    gboolean along_depth;
    gsize width; /* of a vector */
    gsize rows;  /* of a tile */
    gsize vectors;
    gsize block_m;
    gsize block_n;
    gsize part_depth;
    gsize slab;
    gsize parts;
    gsize items;
    gsize panel_vectors;
    gboolean writes_c; /* or else sums, which a second launch adds up or turns */
} ClaThinTiling;

ClaThinTiling cla_thin_tiling_choose(ClaTask *task, const ClaProduct *product);
