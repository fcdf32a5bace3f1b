#include "formats/matrix/matrix.h"
#include "formats/matrix/number.h"

#include <glib/gstdio.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

static void assert_reads_as_strtod(const char *text)
{
    double value = 0;
    const char *end = cla_number_real(text, &value);

    if (end != text + strlen(text) || value != g_ascii_strtod(text, NULL))
        g_error("%s was read as %.17g", text, value);
}

static void test_rounding(void)
{
    static const char *const hard[] = {"9007199254740993",
                                       "9007199254740993.0000000000000000001",
                                       "2.2250738585072011e-308",
                                       "4.9e-324",
                                       "1e-400",
                                       "1e23",
                                       "1.7976931348623157e308",
                                       "1.7976931348623159e308"};

    for (guint i = 0; i < G_N_ELEMENTS(hard); i++)
        assert_reads_as_strtod(hard[i]);
    for (int i = 0; i < 300000; i++) {
        double value = ldexp(g_test_rand_double_range(-1, 1), g_test_rand_int_range(-1074, 1024));
        g_autofree char *text = g_strdup_printf("%.*e", g_test_rand_int_range(0, 25), value);

        assert_reads_as_strtod(text);
    }
}

static void test_layout(void)
{
    g_autofree char *path = NULL;
    int fd = g_file_open_tmp(NULL, &path, NULL);

    close(fd);
    g_file_set_contents(path,
                        "%%MatrixMarket matrix coordinate real skew-symmetric\n"
                        "4 4 3\n4 2 5\n2 1 1\n2 1 2\n",
                        -1, NULL);

    g_autoptr(ClaMatrix) matrix = cla_matrix_load(path, NULL, NULL);
    g_autoptr(ClaCsr) shared = cla_csr_map(matrix->csr->fd, NULL);
    static const guint32 starts[] = {0, 1, 3, 3, 4};
    static const guint32 columns[] = {1, 0, 3, 1};
    static const double values[] = {-3, 3, -5, 5};

    g_unlink(path);
    g_assert_cmpmem(shared->row_starts, (shared->rows + 1) * sizeof *starts, starts, sizeof starts);
    g_assert_cmpuint(shared->nnz, ==, G_N_ELEMENTS(values));
    for (guint i = 0; i < G_N_ELEMENTS(values); i++) {
        g_assert_cmpuint(shared->columns[i], ==, columns[i]);
        g_assert_cmpfloat(shared->values[i], ==, values[i]);
    }
    g_assert_cmpint(write(shared->fd, "x", 1), ==, -1);
    g_assert_cmpuint(matrix->density.counts[1][3], ==, 1);
    g_assert_cmpuint(matrix->density.counts[1][2], ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/formats/matrix/rounding", test_rounding);
    g_test_add_func("/formats/matrix/layout", test_layout);
    return g_test_run();
}
