/* What makes the sparse kernels fast, and no check of their results would miss. */
#include "benchmarks/sparse/csr-deal.h"
#include "benchmarks/sparse/slices.h"

#define WIDTH 1000000

/* The rows take the @count @lengths in turn, and have the first columns. */
static ClaCsr *make_rows(gsize rows, const gsize *lengths, gsize count)
{
    gsize nnz = 0;

    for (gsize row = 0; row < rows; row++)
        nnz += lengths[row % count];

    ClaCsr *csr = cla_csr_new(rows, WIDTH, nnz, NULL);
    for (gsize row = 0, k = 0; row < rows; csr->row_starts[++row] = k)
        for (gsize column = 0; column < lengths[row % count]; column++, k++) {
            csr->columns[k] = column;
            csr->values[k] = (double) k + 1;
        }
    return csr;
}

static gsize crew_of(const ClaCsrDeal *deal, gsize row)
{
    const ClaCsrPiece *piece = (const ClaCsrPiece *) deal->pieces->data;

    while (piece->target != row)
        piece++;
    return piece->role >> 16;
}

static void test_a_crew_follows_the_length(void)
{
    static const gsize cases[][3] = {{81, 0, 0}, {500, 32, 0}, {2000, 128, 0}, {20000, 256, 200}};

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ClaCsr) csr = make_rows(100, cases[i], 1);
        g_auto(ClaCsrDeal) deal = cla_csr_deal(csr, (ClaCsrLimits){2048, 32, 256, 256, 8, 16});

        g_assert_cmpuint(deal.pieces->len > 0 ? crew_of(&deal, 0) : 0, ==, cases[i][1]);
        g_assert_cmpuint(deal.rests, ==, cases[i][2]);
        g_assert_cmpuint(deal.tiles->len, ==, cases[i][1] ? 0 : 5);
    }
}

static void test_uneven_rows_share_a_team_by_their_lengths(void)
{
    static const gsize crews[] = {8, 8, 40, 200};
    g_autoptr(ClaCsr) csr = make_rows(4, (gsize[]){0, 30, 500, 2500}, 4);
    g_auto(ClaCsrDeal) deal = cla_csr_deal(csr, (ClaCsrLimits){0, 32, 256, 256, 8, 16});

    g_assert_cmpuint(deal.tiles->len, ==, 0);
    g_assert_cmpuint(deal.piece_teams, ==, 1);
    for (guint row = 0; row < G_N_ELEMENTS(crews); row++)
        g_assert_cmpuint(crew_of(&deal, row), ==, crews[row]);
}

static void test_a_long_row_among_short_ones_stays_in_its_tile(void)
{
    g_autoptr(ClaCsr) csr = make_rows(8, (gsize[]){3, 3, 3, 900}, 4);
    g_auto(ClaCsrDeal) deal = cla_csr_deal(csr, (ClaCsrLimits){2048, 32, 256, 256, 8, 16});

    g_assert_cmpuint(deal.tiles->len, ==, 1);
    g_assert_cmpuint(deal.pieces->len, ==, 0);
}

static void test_offsets_reach_as_far_as_16_bits(void)
{
    static const int offsets[] = {-32769, -32768, 32767, 32768};

    for (guint i = 0; i < G_N_ELEMENTS(offsets); i++) {
        g_autoptr(ClaCsr) csr = make_rows(2, (gsize[]){1}, 1);
        g_auto(ClaSlices) layout = {csr, 2, .width = G_MAXSIZE};

        csr->columns[0] = 50000;
        csr->columns[1] = 50000 + offsets[i];
        cla_slices_measure(&layout, FALSE);
        cla_slices_fill(&layout, TRUE);
        g_assert_cmpuint(layout.narrow_steps, ==, i == 1 || i == 2);
        if (layout.narrow_steps)
            g_assert_cmpint(layout.offsets[1], ==, offsets[i]);
        else
            g_assert_cmpuint(layout.columns[1], ==, csr->columns[1]);
    }
}

/* As at the boundary of a grid. */
static void test_padding_keeps_a_short_row_near_the_lead(void)
{
    g_autoptr(ClaCsr) csr = make_rows(2, (gsize[]){2, 3}, 2);
    g_auto(ClaSlices) layout = {csr, 2, .width = G_MAXSIZE};

    memcpy(csr->columns, (guint32[]){9, 900009, 10, 400000, 900010}, 5 * sizeof(guint32));
    cla_slices_measure(&layout, FALSE);
    cla_slices_fill(&layout, TRUE);
    g_assert_cmpmem(layout.offsets, 12, ((gint16[]){-1, 0, 0, 0, -1, 0}), 12);
    g_assert_cmpmem(layout.values, 48, ((double[]){1, 3, 0, 4, 2, 5}), 48);
}

static void test_rows_are_sorted_no_further_than_needed(void)
{
    g_autoptr(ClaCsr) even = make_rows(10000, (gsize[]){8, 9}, 2);
    g_autoptr(ClaCsr) uneven = make_rows(10000, (gsize[]){1, 9}, 2);
    g_auto(ClaSlices) plain = {even, 32, .width = G_MAXSIZE};
    g_auto(ClaSlices) sorted = {uneven, 32, .width = G_MAXSIZE};

    cla_slices_measure(&plain, TRUE);
    cla_slices_measure(&sorted, TRUE);
    g_assert_null(plain.order);
    g_assert_cmpuint(sorted.steps * 32, <, uneven->nnz * 101 / 100);
    for (int place = 0; place < 10000; place++)
        g_assert_cmpint(ABS((int) sorted.order[place] - place), <, 4096);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sparse/crew", test_a_crew_follows_the_length);
    g_test_add_func("/sparse/uneven", test_uneven_rows_share_a_team_by_their_lengths);
    g_test_add_func("/sparse/long-among-short", test_a_long_row_among_short_ones_stays_in_its_tile);
    g_test_add_func("/sparse/reach", test_offsets_reach_as_far_as_16_bits);
    g_test_add_func("/sparse/padding", test_padding_keeps_a_short_row_near_the_lead);
    g_test_add_func("/sparse/sorting", test_rows_are_sorted_no_further_than_needed);
    return g_test_run();
}
