#include "model/number-format.h"

#include <math.h>

static void test_halves(void)
{
    static const struct {
        double value;
        guint16 bits;
    } halves[] = {{1, 0x3C00}, {-2, 0xC000}, {65504, 0x7BFF}, {0x1p-24, 1}, {INFINITY, 0x7C00}};
    guint16 bits = 0;

    for (guint i = 0; i < G_N_ELEMENTS(halves); i++) {
        cla_scalar_store(CLA_SCALAR_HALF, &bits, halves[i].value);
        g_assert_cmphex(bits, ==, halves[i].bits);
        g_assert_cmpfloat(cla_scalar_load(CLA_SCALAR_HALF, &bits), ==, halves[i].value);
    }
    /* A tie goes to the even neighbour. */
    cla_scalar_store(CLA_SCALAR_HALF, &bits, 1 + 0x1p-11);
    g_assert_cmphex(bits, ==, 0x3C00);
}

static void test_rows_agree_with_their_types(void)
{
    for (int precision = CLA_FIRST_PRECISION; cla_precision_names[precision]; precision++) {
        const ClaNumberFormat *format = &cla_number_formats[precision];

        g_assert_cmpfloat(format->roundoff, ==,
                          cla_scalar_is_real(format->stored) ? ldexp(1, -format->digits) : 0);
        g_assert_cmpint(format->extension != NULL, ==, format->lack != NULL);
        /* These have no type of their own. */
        if (CLA_MATRIX_ONLY_PRECISIONS & CLA_PRECISION_BIT(precision))
            continue;
        g_assert_cmpfloat(format->roundoff, ==, cla_scalar_last_place(format->type, 1) / 2);
        g_assert_cmpfloat(2.0L * format->roundoff * format->least_normal, ==,
                          cla_scalar_last_place(format->type, 0));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/model/number-format/halves", test_halves);
    g_test_add_func("/model/number-format/rows-agree-with-their-types",
                    test_rows_agree_with_their_types);
    return g_test_run();
}
