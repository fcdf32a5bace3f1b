#include "analysis/statistics.h"

static void test_statistics(void)
{
    g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(double));

    g_array_append_vals(samples, (double[]){1000, 2, 4, 1, 3}, 5);
    g_assert_cmpfloat(cla_statistics_median(samples), ==, 3);
    g_assert_cmpfloat_with_epsilon(cla_statistics_spread(samples), 2.0 / 3, 1e-12);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/analysis/statistics/statistics", test_statistics);
    return g_test_run();
}
