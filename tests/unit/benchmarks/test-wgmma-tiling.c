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
    g_autofree guint8 *taken = g_new0(guint8, tiling->shares);
    gsize stretch = tiling->units * tiling->turns;
    gsize count = 0;

    for (gsize group = 0; group < cla_wgmma_tiling_count_groups(tiling); group++) {
        gsize first = group / tiling->units * stretch + group % tiling->units;

        g_assert_cmpuint(first, <, tiling->shares);
        for (gsize i = first; i < MIN(first + stretch, tiling->shares); i += tiling->units) {
            g_assert_false(taken[i]);
            taken[i] = TRUE;
            count++;
        }
    }
    g_assert_cmpuint(count, ==, tiling->shares);
}

static void test_covers(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (int i = 0; i < 300; i++) {
        gsize m = draw_side(random);
        gsize n = draw_side(random);
        gsize depth = draw_side(random);
        gsize size = 1U << i % 4;
        ClaWgmmaTiling tiling = choose(m, n, depth, size);

        g_assert_cmpuint(tiling.slabs, ==, cla_divide_up(depth * size, CLA_WGMMA_ROW_BYTES));
        g_assert_cmpuint(tiling.parts, ==, cla_divide_up(tiling.slabs, tiling.part_slabs));
        g_assert_cmpuint(tiling.shares, ==,
                         tiling.parts * cla_divide_up(m, tiling.m) * cla_divide_up(n, tiling.n));
        assert_each_share_is_taken_once(&tiling);
    }
}

static void test_follows_the_shape(void)
{
    ClaWgmmaTiling large = choose(8192, 8192, 8192, FP16);
    ClaWgmmaTiling middling = choose(1024, 1024, 1024, FP16);

    g_assert_cmpuint(large.m * large.n * large.parts, ==, 128 * 256);
    g_assert_false(large.aligns[0] || large.aligns[1]);
    g_assert_cmpuint(middling.shares, >, UNITS * 3 / 4);
    g_assert_cmpuint(middling.parts, ==, 1);
    g_assert_cmpuint(choose(128, 128, 65536, FP16).shares, >, UNITS / 3);
    g_assert_cmpuint(choose(152, 296, 5792, FP16).parts, >, 1);
    g_assert_cmpuint(choose(16, 4096, 4096, FP16).m, ==, 64);
    g_assert_true(choose(3000, 3000, 3000, FP16).aligns[1]);
    g_assert_false(choose(3000, 3000, 3000, FP16).aligns[0]);
    g_assert_false(choose(1000, 1000, 1000, FP16).aligns[1]);
    g_assert_true(choose(8200, 8200, 8200, FP16).aligns[1]);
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
    g_test_add_func("/benchmarks/wgmma-tiling/long-launch", test_a_long_launch_has_several_waves);
    return g_test_run();
}
