/* How the tiles of a matrix product are shared out among a GPU's work-groups; see shares.cl. */
#pragma once

#include "benchmarks/dense/product.h"

/* The values that are added up at once. A tile that has parts must be a multiple of this wide. */
#define CLA_SHARES_QUAD 4

/* The scratch buffer for the parts, after those of the operands. */
#define CLA_SHARES_SCRATCH 2

typedef struct {
    gsize m; /* of a tile */
    gsize n;
    gsize strands; /* which must divide the product's rows */
    gsize tiles;
    gsize whole; /* the first tiles, which are one share each */
    gsize parts; /* the shares of every other tile */
} ClaShares;

/* With every tile whole. */
ClaShares cla_shares_new(const ClaProduct *product, gsize m, gsize n, gsize strands);

/* Cuts each tile after the first @whole into @parts, if there are several. */
ClaShares cla_shares_split(ClaShares shares, gsize whole, gsize parts);

/* The tiles ahead of the last wave, if a @wave has so many. */
gsize cla_shares_count_early(const ClaShares *shares, gsize wave);

/* The shares that are parts of tiles, and all shares. */
gsize cla_shares_count_parts(const ClaShares *shares);
gsize cla_shares_count(const ClaShares *shares);

/* The values that the parts take in a scratch buffer. */
gsize cla_shares_count_scratch(const ClaShares *shares);

/* Adds the step that sums up the parts in the scratch buffer, if there are any. */
void cla_shares_add_step(ClaTask *task, ClaProgram program, const ClaShares *shares,
                         const ClaProduct *product, const ClaWorkspace *workspace);
