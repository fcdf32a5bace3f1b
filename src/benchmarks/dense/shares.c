#include "benchmarks/dense/shares.h"

#include "benchmarks/common/values.h"

/* As in shares.cl. */
#define BATCH 8

/* A large GPU runs about so many work-items at once. */
#define ENOUGH_ITEMS 65536
#define MAX_SPREAD 16

ClaShares cla_shares_new(const ClaProduct *product, gsize m, gsize n, gsize strands)
{
    gsize tiles = strands * cla_divide_up(product->m / strands, m) * cla_divide_up(product->n, n);

    return (ClaShares){m, n, strands, tiles, .whole = tiles, .parts = 1};
}

ClaShares cla_shares_split(ClaShares shares, gsize whole, gsize parts)
{
    shares.whole = parts > 1 ? whole : shares.tiles;
    shares.parts = parts;
    return shares;
}

gsize cla_shares_count_early(const ClaShares *shares, gsize wave)
{
    return (shares->tiles - 1) / wave * wave;
}

gsize cla_shares_count_parts(const ClaShares *shares)
{
    return (shares->tiles - shares->whole) * shares->parts;
}

gsize cla_shares_count(const ClaShares *shares)
{
    return shares->whole + cla_shares_count_parts(shares);
}

gsize cla_shares_count_scratch(const ClaShares *shares)
{
    return cla_shares_count_parts(shares) * shares->m * shares->n;
}

void cla_shares_add_step(ClaTask *task, ClaProgram program, const ClaShares *shares,
                         const ClaProduct *product, const ClaWorkspace *workspace)
{
    gsize quads = cla_shares_count_scratch(shares) / shares->parts / CLA_SHARES_QUAD;
    gsize spread = 1;

    if (quads == 0)
        return;
    while (spread < MAX_SPREAD && program.group % (2 * spread) == 0 &&
           spread * BATCH < shares->parts && spread * quads < ENOUGH_ITEMS)
        spread *= 2;
    CLA_STEP(task, program, "gemm_add_parts", cla_divide_up(quads * spread, program.group),
             CLA_UINT(shares->strands), CLA_UINT(cla_divide_up(product->m, shares->strands)),
             CLA_UINT(product->n), CLA_UINT(shares->whole), CLA_UINT(quads),
             CLA_UINT(shares->parts), CLA_UINT(spread),
             CLA_MEMORY(workspace->scratch[CLA_SHARES_SCRATCH]), CLA_MEMORY(product->c.buffer),
             CLA_UINT(product->c.offset), CLA_UINT(product->c.row_step),
             CLA_UINT(product->subtract));
}
