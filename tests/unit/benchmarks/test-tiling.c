#include "benchmarks/dense/tiling.h"

#include "base/rounding.h"

#include <math.h>

#define UNITS 132

static ClaTiling choose(gsize units, gsize m, gsize n, gsize depth)
{
    g_auto(GStrv) parameters =
        g_strsplit("GROUP=256 VECTOR_BYTES=16 TILE_M=128 TILE_N=128 TILE_K=8 "
                   "OWN_M=8 OWN_N=8 PATCH_N=4 REGISTERS=255",
                   " ", 0);
    ClaJob job = {.precision = CLA_PRECISION_FP32, .parameters = parameters};
    ClaContext device = {
        .compute_units = (gint64) units, .max_work_group = 1024, .local_memory_bytes = 48 << 10};
    ClaAttempt attempt = {.status = CLA_STATUS_OK};
    ClaTask task = {.job = &job, .device = &device, .attempt = &attempt};
    ClaProduct product = {m, n, depth, {NULL, 0, depth, 1}, {NULL, 0, n, 1}, .c = {NULL, 0, n, 1}};

    return cla_tiling_choose(&task, &product);
}

static gsize draw_side(GRand *random)
{
    return (gsize) pow(40000, g_rand_double(random));
}

static void test_parts_cover_the_depth(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (int i = 0; i < 300; i++) {
        gsize m = draw_side(random);
        gsize n = draw_side(random);
        gsize depth = draw_side(random);
        ClaTiling tiling = choose(1 + i % 2 * (UNITS - 1), m, n, depth);
        const ClaShares *shares = &tiling.shares;

        g_assert_cmpuint(shares->tiles, ==,
                         cla_divide_up(m, tiling.tile.m) * cla_divide_up(n, tiling.tile.n));
        g_assert_cmpuint(tiling.part_depth % tiling.tile.k, ==, 0);
        g_assert_cmpuint(shares->parts, ==, cla_divide_up(depth, tiling.part_depth));
        g_assert_cmpint(shares->parts > 1, ==, shares->whole < shares->tiles);
    }
}

static void test_cuts_only_what_would_leave_units_idle(void)
{
    ClaShares full = choose(128, 4096, 4096, 4096).shares;
    ClaShares overflowing = choose(UNITS, 3000, 3000, 3000).shares;
    ClaShares deep = choose(UNITS, 128, 128, 65536).shares;

    g_assert_cmpuint(full.parts, ==, 1);
    g_assert_cmpuint(overflowing.whole, ==, 4 * UNITS);
    g_assert_cmpuint(overflowing.parts, >, 1);
    g_assert_cmpuint(deep.whole, ==, 0);
    g_assert_cmpuint(cla_shares_count(&deep), >, UNITS * 3 / 4);
}

/* test_sizes.py runs these. */
static void test_small_products_with_a_tile_left_over(void)
{
    ClaTiling tilings[] = {choose(2, 381, 190, 301), choose(2, 381, 188, 301),
                           choose(2, 1917, 1917, 701), choose(2, 125, 637, 1101)};

    for (guint i = 0; i < G_N_ELEMENTS(tilings); i++) {
        g_assert_cmpuint(tilings[i].shares.whole, >, 0);
        g_assert_cmpuint(tilings[i].shares.whole, <, tilings[i].shares.tiles);
    }
    g_assert_true(tilings[2].packed);
    g_assert_cmpuint(tilings[3].tile.own_m, ==, 16);
}

static void test_packs_only_where_it_pays(void)
{
    g_assert_true(choose(UNITS, 8192, 8192, 8192).packed);
    g_assert_false(choose(UNITS, 4096, 4096, 4096).packed);
    g_assert_true(choose(UNITS, 4001, 4001, 4001).packed);
    g_assert_false(choose(UNITS, 8191, 127, 8191).packed);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/benchmarks/tiling/covers", test_parts_cover_the_depth);
    g_test_add_func("/benchmarks/tiling/cuts", test_cuts_only_what_would_leave_units_idle);
    g_test_add_func("/benchmarks/tiling/packs", test_packs_only_where_it_pays);
    g_test_add_func("/benchmarks/tiling/left-over", test_small_products_with_a_tile_left_over);
    return g_test_run();
}
