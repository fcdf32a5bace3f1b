#include "benchmarks/sparse/csr-deal.h"

#include "benchmarks/sparse/cuts.h"

/* A crew's members get at most so many entries of the mean long row, and of any piece. A group
 * lasts as long as its longest piece. */
#define MEAN_ENTRIES_EACH 24
#define MOST_ENTRIES_EACH 32

/* As many rows from @first on as fit; perhaps none. */
static ClaCsrTile fill_tile(const ClaCsr *csr, ClaCsrLimits limits, gsize first)
{
    gsize room = csr->row_starts[first] / limits.alignment * limits.alignment + limits.tile;
    gsize stop = MIN(first + limits.tile, csr->rows);
    gsize longest = 0;
    gsize row = first;

    for (; row < stop && csr->row_starts[row + 1] <= room; row++)
        longest = MAX(longest, cla_csr_row_length(csr, row));
    return (ClaCsrTile){first, (row - first) | longest << 16, csr->row_starts[first],
                        csr->row_starts[row]};
}

/* Adds the others to @long_rows, and returns their entries. */
static gsize deal_tiles(const ClaCsr *csr, ClaCsrLimits limits, GArray *tiles, GArray *long_rows)
{
    gsize entries = 0;

    for (guint32 row = 0; row < csr->rows;) {
        ClaCsrTile tile = fill_tile(csr, limits, row);
        gsize rows = tile.shape & G_MAXUINT16;

        if (rows > 0 && tile.end - tile.first <= limits.long_row * rows) {
            g_array_append_val(tiles, tile);
            row += rows;
            continue;
        }
        for (gsize end = row + MAX(rows, 1); row < end; row++) {
            g_array_append_val(long_rows, row);
            entries += cla_csr_row_length(csr, row);
        }
    }
    return entries;
}

static void cut_row(ClaCsrDeal *deal, const ClaCsr *csr, gsize row, gsize longest)
{
    gsize first = csr->row_starts[row];
    gsize length = cla_csr_row_length(csr, row);
    gsize parts = MAX(cla_divide_up(length, longest), 1);

    for (gsize part = 0; part < parts; part++) {
        ClaCsrPiece piece = {part > 0 ? deal->rests : row, part > 0, first + length * part / parts,
                             first + length * (part + 1) / parts};

        g_array_append_val(deal->pieces, piece);
        if (piece.is_rest)
            cla_cut_list_add(deal->cuts, row, deal->rests++);
    }
}

ClaCsrDeal cla_csr_deal(const ClaCsr *csr, ClaCsrLimits limits)
{
    ClaCsrDeal deal = {g_array_new(FALSE, FALSE, sizeof(ClaCsrTile)),
                       g_array_new(FALSE, FALSE, sizeof(ClaCsrPiece)), .cuts = cla_cut_list_new()};
    g_autoptr(GArray) long_rows = g_array_new(FALSE, FALSE, sizeof(guint32));
    gsize entries = deal_tiles(csr, limits, deal.tiles, long_rows);

    deal.crew = long_rows->len > 0;
    while (deal.crew < limits.team && deal.crew * MEAN_ENTRIES_EACH * long_rows->len < entries)
        deal.crew *= 2;
    for (guint i = 0; i < long_rows->len; i++)
        cut_row(&deal, csr, g_array_index(long_rows, guint32, i),
                limits.team > 1 ? deal.crew * MOST_ENTRIES_EACH : limits.tile);
    return deal;
}

void cla_csr_deal_clear(ClaCsrDeal *deal)
{
    g_array_unref(deal->tiles);
    g_array_unref(deal->pieces);
    g_array_unref(deal->cuts);
}
