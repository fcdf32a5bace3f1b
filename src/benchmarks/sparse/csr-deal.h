/* Sharing out the rows of a matrix in CSR, in portions of about equal work. */
#pragma once

#include "model/csr.h"

/* Rows that follow each other, and are short on average. The kernels read it as a uint4. */
typedef struct {
    guint32 first_row;
    guint32 shape; /* the number of rows in the low 16 bits; the length of the longest above them */
    guint32 first;
    guint32 end; /* of its entries */
} ClaCsrTile;

/* One of the other rows, or a part of it. Its crew is as many squads of one team as its length
 * calls for, and each of those has a copy. Likewise a uint4. */
typedef struct {
    guint32 target; /* the row, or the number of a rest as in cuts.h */
    guint32 role;   /* is a rest | this squad's first place in the crew << 1 | its size << 16 */
    guint32 first;
    guint32 end;
} ClaCsrPiece;

typedef struct {
    gsize tile;      /* the most rows and the most entries of one; at most 32768, and 0 for none */
    gsize alignment; /* those entries count from a multiple of this */
    gsize long_row;  /* a tile's rows are no longer than this on average */
    gsize team;      /* the most work-items that can share a piece; a power of two */
    gsize squad;     /* the fewest, and what their number is a multiple of; likewise */
    gsize each;      /* a crew's members get at most so many entries, if the team has enough */
} ClaCsrLimits;

typedef struct {
    GArray *tiles;
    GArray *pieces; /* one for each squad of whole teams */
    GArray *cuts;
    gsize rests;
    gsize piece_teams;
} ClaCsrDeal;

ClaCsrDeal cla_csr_deal(const ClaCsr *csr, ClaCsrLimits limits);
void cla_csr_deal_clear(ClaCsrDeal *deal);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClaCsrDeal, cla_csr_deal_clear)
