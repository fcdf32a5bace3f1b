#include "benchmarks/sparse/csr-deal.h"

#include "benchmarks/sparse/cuts.h"

/* A row is cut if each member of a team would get more of it. */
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

static void cut_row(ClaCsrDeal *deal, GArray *pieces, const ClaCsr *csr, gsize row, gsize longest)
{
    gsize first = csr->row_starts[row];
    gsize length = cla_csr_row_length(csr, row);
    gsize parts = MAX(cla_divide_up(length, longest), 1);

    for (gsize part = 0; part < parts; part++) {
        ClaCsrPiece piece = {part > 0 ? deal->rests : row, part > 0, first + length * part / parts,
                             first + length * (part + 1) / parts};

        g_array_append_val(pieces, piece);
        if (part > 0)
            cla_cut_list_add(deal->cuts, row, deal->rests++);
    }
}

/* The other rows become @pieces, as yet without crews. */
static void deal_tiles(ClaCsrDeal *deal, GArray *pieces, const ClaCsr *csr, ClaCsrLimits limits)
{
    gsize longest = MAX(limits.team * MOST_ENTRIES_EACH, limits.tile);

    for (gsize row = 0; row < (gsize) csr->rows;) {
        ClaCsrTile tile = fill_tile(csr, limits, row);
        gsize rows = tile.shape & G_MAXUINT16;

        if (rows > 0 && tile.end - tile.first <= limits.long_row * rows) {
            g_array_append_val(deal->tiles, tile);
            row += rows;
            continue;
        }
        for (gsize end = row + MAX(rows, 1); row < end; row++)
            cut_row(deal, pieces, csr, row, longest);
    }
}

static gsize length_of(const ClaCsrPiece *piece)
{
    return piece->end - piece->first;
}

/* The one whose crew has the most entries for each member. */
static gsize find_busiest(const ClaCsrPiece *pieces, const gsize *crews, gsize count)
{
    gsize busiest = 0;

    for (gsize i = 1; i < count; i++)
        if (length_of(pieces + i) * crews[busiest] > length_of(pieces + busiest) * crews[i])
            busiest = i;
    return busiest;
}

/* Shares a whole team among the first of @count pieces, and returns how many it took. It lasts as
 * long as its busiest crew, so that one gets each squad that is left over. */
static gsize fill_team(ClaCsrDeal *deal, const ClaCsrPiece *pieces, gsize count,
                       ClaCsrLimits limits)
{
    gsize team = limits.team;
    gsize squad = limits.squad;
    g_autofree gsize *crews = g_new0(gsize, team / squad);
    gsize idle = team;
    gsize taken = 0;

    for (; taken < count; taken++) {
        gsize squads = cla_divide_up(length_of(pieces + taken), squad * limits.each);
        gsize crew = CLAMP(squads * squad, squad, team);

        if (crew > idle)
            break;
        crews[taken] = crew;
        idle -= crew;
    }
    for (; idle > 0; idle -= squad)
        crews[find_busiest(pieces, crews, taken)] += squad;
    for (gsize i = 0; i < taken; i++) {
        for (gsize place = 0; place < crews[i]; place += squad) {
            ClaCsrPiece copy = pieces[i];

            copy.role |= place << 1 | crews[i] << 16;
            g_array_append_val(deal->pieces, copy);
        }
    }
    return taken;
}

ClaCsrDeal cla_csr_deal(const ClaCsr *csr, ClaCsrLimits limits)
{
    ClaCsrDeal deal = {g_array_new(FALSE, FALSE, sizeof(ClaCsrTile)),
                       g_array_new(FALSE, FALSE, sizeof(ClaCsrPiece)), .cuts = cla_cut_list_new()};
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(ClaCsrPiece));

    deal_tiles(&deal, pieces, csr, limits);
    for (gsize done = 0; done < pieces->len; deal.piece_teams++)
        done +=
            fill_team(&deal, &g_array_index(pieces, ClaCsrPiece, done), pieces->len - done, limits);
    return deal;
}

void cla_csr_deal_clear(ClaCsrDeal *deal)
{
    g_array_unref(deal->tiles);
    g_array_unref(deal->pieces);
    g_array_unref(deal->cuts);
}
