#include "benchmarks/dense/wgmma-tiling.h"

#include "base/rounding.h"

#include <math.h>

#define UNITS 132
#define FP16 2

static ClaWgmmaTiling choose(gsize m, gsize n, gsize depth, gsize size)
{
    ClaProduct product = {m, n, depth, {NULL, 0, depth, 1}, .b = {NULL, 0, n, 1}};

    return cla_wgmma_tiling_choose(&product, size, UNITS, FALSE);
}

static gsize draw_side(GRand *random)
{
    return (gsize) pow(40000, g_rand_double(random));
}

/* The groups go through the shares as in tensor-wgmma.cl, where one with none would wait in vain.
 */
static void assert_each_share_is_taken_once(const ClaWgmmaTiling *tiling)
{
    gsize shares = cla_shares_count(&tiling->shares);
    g_autofree guint8 *taken = g_new0(guint8, shares);
    gsize stretch = tiling->units * tiling->turns;
    gsize count = 0;

    for (gsize group = 0; group < cla_wgmma_tiling_count_groups(tiling); group++) {
        gsize first = group / tiling->units * stretch + group % tiling->units;

        g_assert_cmpuint(first, <, shares);
        for (gsize i = first; i < MIN(first + stretch, shares); i += tiling->units) {
            g_assert_false(taken[i]);
            taken[i] = TRUE;
            count++;
        }
    }
    g_assert_cmpuint(count, ==, shares);
}

static void test_covers(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (int i = 0; i < 300; i++) {
        gsize grain = i % 3 ? 8 : 1;
        gsize m = cla_round_up(draw_side(random), grain);
        gsize n = draw_side(random);
        gsize depth = cla_round_up(draw_side(random), grain);
        gsize size = 1U << i % 4;
        ClaWgmmaTiling tiling = choose(m, n, depth, size);
        const ClaShares *shares = &tiling.shares;

        g_assert_cmpuint(shares->parts, ==, cla_divide_up(tiling.slabs, tiling.part_slabs));
        g_assert_cmpuint(m % shares->strands, ==, 0);
        g_assert_cmpuint(shares->tiles * shares->m * shares->n, >=, m * n);
        for (gsize strand = 0; strand < shares->strands; strand++)
            g_assert_cmpuint(strand * depth * size % CLA_WGMMA_ROW_BYTES + depth * size, <=,
                             tiling.slabs * CLA_WGMMA_ROW_BYTES);
        g_assert_true(!tiling.loads ||
                      (size == FP16 && shares->strands == 1 && MAX(shares->m, shares->n) <= 128));
        assert_each_share_is_taken_once(&tiling);
    }
}

static void test_follows_the_shape(void)
{
    ClaWgmmaTiling large = choose(4096, 4096, 4096, FP16);
    ClaShares middling = choose(1024, 1024, 1024, FP16).shares;
    ClaShares deep = choose(128, 128, 65536, FP16).shares;
    ClaShares overflowing = choose(9368, 440, 5352, FP16).shares;

    g_assert_cmpuint(large.shares.m * large.shares.n * large.shares.parts, ==, 128 * 256);
    g_assert_false(large.aligns[0] || large.aligns[1]);
    g_assert_cmpuint(middling.tiles, >, UNITS * 3 / 4);
    g_assert_cmpuint(middling.parts, ==, 1);
    g_assert_cmpuint(cla_shares_count(&deep), >, UNITS / 3);
    g_assert_cmpuint(overflowing.whole, ==, UNITS);
    g_assert_cmpuint(overflowing.parts, >, 1);
    g_assert_cmpuint(choose(16, 4096, 4096, FP16).shares.m, ==, 64);
}

static void test_aligns_rows_as_cheaply_as_it_can(void)
{
    ClaWgmmaTiling tiling = choose(3000, 3000, 3000, FP16);

    g_assert_cmpuint(tiling.shares.strands, ==, 8);
    g_assert_false(tiling.aligns[0] || tiling.aligns[1]);
    g_assert_true(choose(8200, 8200, 8200, FP16).aligns[1]);
    g_assert_cmpuint(choose(3001, 3000, 3000, FP16).shares.strands, ==, 1);
    /* B is packed, slab by slab. */
    g_assert_cmpuint(choose(3000, 3000, 3000, sizeof(float)).shares.strands, ==, 1);
}

static void test_loads_spare_small_and_thin_products_a_copy(void)
{
    ClaWgmmaTiling deep = choose(123, 86, 4031, FP16);

    g_assert_true(deep.loads);
    g_assert_cmpuint(cla_shares_count(&deep.shares), >, UNITS / 3);
    g_assert_true(choose(218, 269, 485, FP16).loads);
    g_assert_true(choose(23, 3259, 14820, FP16).loads);
    g_assert_false(choose(3001, 3001, 3001, FP16).loads);
    g_assert_false(choose(219, 272, 488, FP16).loads);
}

static void test_a_long_launch_has_several_waves(void)
{
    ClaWgmmaTiling tiling = choose(30000, 30000, 30000, sizeof(double));

    g_assert_cmpuint(cla_wgmma_tiling_count_groups(&tiling), >, 50 * UNITS);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/benchmarks/wgmma-tiling/covers", test_covers);
    g_test_add_func("/benchmarks/wgmma-tiling/follows-the-shape", test_follows_the_shape);
    g_test_add_func("/benchmarks/wgmma-tiling/aligns", test_aligns_rows_as_cheaply_as_it_can);
    g_test_add_func("/benchmarks/wgmma-tiling/loads",
                    test_loads_spare_small_and_thin_products_a_copy);
    g_test_add_func("/benchmarks/wgmma-tiling/long-launch", test_a_long_launch_has_several_waves);
    return g_test_run();
}
