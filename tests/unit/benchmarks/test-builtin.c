/* The host's references for the built-in functions, against values from the specification and from
 * tables, and what is made of a mistake. */
#include "benchmarks/builtin/answer.h"
#include "benchmarks/builtin/kernel-file.h"
#include "benchmarks/builtin/overloads.h"
#include "benchmarks/registry.h"
#include "formats/kernel/header.h"

#include <float.h>

static char *extensions[] = {"cl_khr_fp16",
                             "cl_khr_fp64",
                             "cl_khr_subgroups",
                             "cl_khr_3d_image_writes",
                             "cl_khr_int64_base_atomics",
                             "cl_khr_int64_extended_atomics",
                             NULL};

static const ClaDevice full = {.extensions = extensions,
                               .version = 30,
                               .language_version = 12,
                               .denormals = TRUE,
                               .infinities = TRUE,
                               .half_denormals = TRUE,
                               .ordered_atomics = TRUE,
                               .images = TRUE};

static const ClaDevice embedded = {.extensions = (char *[]){NULL},
                                   .version = 12,
                                   .language_version = 12,
                                   .embedded = TRUE,
                                   .infinities = TRUE};

/* Holds the overloads that were looked up. */
static GPtrArray *lists;

static const ClaOverload *find(const ClaDevice *device, const char *name)
{
    g_autofree char *function = g_strndup(name, strcspn(name, "("));

    for (const ClaBenchmark *const *benchmark = cla_registry; *benchmark; benchmark++) {
        if ((*benchmark)->method != &cla_builtin_method)
            continue;

        GPtrArray *all =
            cla_overloads_list((*benchmark)->detail, (char *[]){function, NULL}, device, TRUE);
        g_ptr_array_add(lists, all);
        for (guint i = 0; i < all->len; i++)
            if (g_str_equal(((const ClaOverload *) all->pdata[i])->name, name))
                return all->pdata[i];
    }
    g_error("There is no %s", name);
}

typedef struct {
    const char *overload;
    long double inputs[3];
    long double right;
    long double wrong;
    long double second;
} Known;

/* clang-format off */
static const Known known[] = {
    {"sin(double)", {1e22}, -0.8522008497671888, -0.85220084976719, 0},
    {"sin(float)", {-0.0}, -0.0, 0, 0},
    {"exp(float)", {-1e30F}, 0x1p-149, 1e-40, 0},
    {"exp(half)", {12}, INFINITY, 65504, 0},
    {"cospi(float)", {1.5}, 0, -0.0, 0},
    {"cospi(double)", {0x1p52 + 1}, -1, 1, 0},
    {"sinpi(double)", {-3}, -0.0, 0, 0},
    {"sinpi(double)", {1.25}, -M_SQRT1_2, M_SQRT1_2, 0},
    {"tanpi(float)", {1}, -0.0, 0, 0},
    {"tanpi(float)", {-1}, 0, -0.0, 0},
    {"tanpi(float)", {1.5}, -INFINITY, INFINITY, 0},
    {"tanpi(float)", {-0.5}, -INFINITY, INFINITY, 0},
    {"atan2pi(float, float)", {-INFINITY, -INFINITY}, -0.75, 0.75, 0},
    {"powr(float, float)", {1, INFINITY}, NAN, 1, 0},
    {"powr(float, float)", {-0.0, -1}, INFINITY, -INFINITY, 0},
    {"pown(float, int)", {NAN, 0}, 1, NAN, 0},
    {"rootn(double, int)", {-0x1p999, 3}, -0x1p333, 0x1p333, 0},
    {"rootn(float, int)", {-0.0, -3}, -INFINITY, INFINITY, 0},
    {"rootn(float, int)", {-4, 2}, NAN, 2, 0},
    /* Rounding twice would give the wrong ones. */
    {"fma(float, float, float)", {1 + 0x1p-12, 1 + 0x1p-12, 0x1p-100}, 1 + 0x1p-11 + 0x1p-23, 1 + 0x1p-11, 0},
    {"add(double, double)", {1, 0x1p-53 + 0x1p-100}, 1 + 0x1p-52, 1, 0},
    {"nextafter(half, half)", {1, 0}, 1 - 0x1p-11, 1 - 0x1p-10, 0},
    {"ldexp(float, int)", {3, -150}, 0x1p-148, 0x1p-149, 0},
    {"fract(float, global float *)", {-0x1p-100}, 1 - 0x1p-24, 1, -1},
    {"fract(float, global float *)", {-INFINITY}, -0.0, 0, -INFINITY},
    {"frexp(float, private int *)", {INFINITY}, INFINITY, 0, 0},
    {"remquo(float, float, local int *)", {-1001, 3}, 1, -2, -(334 % 128)},
    {"mad_sat(int, int, int)", {0, 0, -1}, -1, G_MAXINT32, 0},
    {"mad_sat(ulong, ulong, ulong)", {G_MAXUINT64, G_MAXUINT64, 1}, G_MAXUINT64, 2, 0},
    {"mad_sat(long, long, long)", {G_MININT64, 2, G_MAXINT64}, G_MININT64, -1, 0},
    {"mul_hi(ulong, ulong)", {G_MAXUINT64, G_MAXUINT64}, G_MAXUINT64 - 1, 0, 0},
    {"mul_hi(char, char)", {-1, 1}, -1, 0, 0},
    {"abs(char)", {-128}, 128, -128, 0},
    {"abs_diff(long, long)", {G_MININT64, G_MAXINT64}, G_MAXUINT64, 1, 0},
    {"hadd(int, int)", {-1, 0}, -1, 0, 0},
    {"rotate(uchar, uchar)", {0x81, 9}, 3, 0, 0},
    {"rotate(short, short)", {1, -1}, -32768, 0, 0},
    {"clz(short)", {0}, 16, 32, 0},
    {"upsample(char, uchar)", {-1, 2}, -254, 254, 0},
    {"isless(float, float)", {1, 2}, 1, -1, 0},
    {"isless(double2, double2)", {1, 2}, -1, 1, 0},
    {"select(int, int, uint)", {5, 6, 1}, 6, 5, 0},
    {"select(int4, int4, uint4)", {5, 6, 1}, 5, 6, 0},
    {"convert_int_sat_rte(float)", {NAN}, 0, G_MININT32, 0},
    {"convert_int_sat_rte(float)", {2.5}, 2, 3, 0},
    {"convert_uchar(int)", {-1}, 255, 0, 0},
    {"convert_uchar_sat_rtp(float)", {0.01F}, 1, 0, 0},
    {"convert_float_rtz(ulong)", {G_MAXUINT64}, 0x1p64 - 0x1p40, 0x1p64, 0},
    {"convert_float_rtn(double)", {1e300}, FLT_MAX, INFINITY, 0},
    {"vstore_half(float, global half *)", {65520}, INFINITY, 65504, 0},
    {"vstore_half_rtn(double, global half *)", {-1e-300}, -0x1p-24, -0.0, 0},
    {"atomic_dec(local uint *)", {0}, 0, 1, G_MAXUINT32},
};
/* clang-format on */

static void test_known_values(void)
{
    for (const Known *row = known; row < known + G_N_ELEMENTS(known); row++) {
        ClaAnswer answers[2] = {0};

        if (!cla_answer_lane(find(&full, row->overload), row->inputs, answers) ||
            !cla_answer_admits(answers, row->right) || cla_answer_admits(answers, row->wrong) ||
            !cla_answer_admits(answers + 1, row->second))
            g_test_fail_printf("%s of %Lg gives %Lg and %Lg", row->overload, row->inputs[0],
                               answers[0].value, answers[1].value);
    }
}

static gboolean has_answer(const ClaDevice *device, const char *overload, long double x,
                           long double y)
{
    return cla_answer_lane(find(device, overload), (long double[]){x, y, 0}, (ClaAnswer[2]){0});
}

static void test_what_is_left_open_is_not_asked(void)
{
    g_assert_false(has_answer(&full, "convert_int(float)", 3e9F, 0));
    g_assert_false(has_answer(&full, "mul24(int, int)", 1 << 23, 1));
    g_assert_false(has_answer(&full, "max(float, float)", NAN, 1));
    g_assert_false(has_answer(&full, "half_sin(float)", 1e6, 0));
    g_assert_false(has_answer(&full, "native_exp(float)", 50, 0));
    g_assert_false(has_answer(&full, "hypot(float, float)", FLT_MAX, 1));
    g_assert_true(has_answer(&full, "multiply(float, float)", FLT_MIN, 0.5));
    g_assert_false(has_answer(&embedded, "multiply(float, float)", FLT_MIN, 0.5));
    g_assert_false(has_answer(&embedded, "log(float)", 0x1p-140, 0));
}

static guint count_units_allowed(const ClaDevice *device, const char *overload, long double x)
{
    const ClaOverload *own = find(device, overload);
    ClaAnswer answers[2] = {0};
    guint units = 0;

    g_assert_true(cla_answer_lane(own, (long double[]){x, 1, 0}, answers));
    while (cla_answer_admits(
        answers, answers->value + (units + 1) * cla_scalar_last_place(own->type, answers->value)))
        units++;
    return units;
}

static void test_limits(void)
{
    g_assert_cmpuint(count_units_allowed(&full, "sqrt(float)", 9), ==, 3);
    g_assert_cmpuint(count_units_allowed(&embedded, "sqrt(float)", 9), ==, 4);
    g_assert_cmpuint(count_units_allowed(&full, "sqrt(double)", 9), ==, 0);
    g_assert_cmpuint(count_units_allowed(&full, "pow(half, half)", 3), ==, 4);
    g_assert_cmpuint(count_units_allowed(&full, "half_sqrt(float)", 9), ==, 8192);
}

static void give_answers(ClaExamples *examples)
{
    for (guint slot = CLA_SLOT_OUT; slot < CLA_SLOTS; slot++)
        for (gsize i = 0; i < cla_examples_count(examples, slot); i++)
            examples->values[slot][i] = examples->answers[slot][i].value;
}

/* Has expm1() give @found for @input. The kernel file must refuse that, and take all that is right.
 */
static void assert_rank(long double input, long double found, ClaFaultRank rank)
{
    g_autoptr(ClaExamples) examples = cla_examples_new(find(&full, "expm1(float)"));

    give_answers(examples);
    for (gsize i = 0; i < examples->items; i++)
        if (examples->values[CLA_SLOT_A][i] == input &&
            !signbit(examples->values[CLA_SLOT_A][i]) == !signbit(input))
            examples->values[CLA_SLOT_OUT][i] = found;

    ClaMistake mistake = cla_mistake_find(examples);
    g_assert_nonnull(mistake.examples);
    g_assert_cmpint(mistake.rank, ==, rank);

    g_autoptr(ClaExamples) one = cla_examples_repeat(examples, mistake.index, 1, TRUE);
    g_autofree char *file = cla_examples_write_file(one, &mistake);
    g_autoptr(ClaKernelHeader) header = cla_kernel_header_parse(file, NULL);
    const ClaTestArgument *out =
        ((const ClaKernelTest *) header->tests->pdata[0])->outputs->pdata[0];
    long double expected = g_array_index(out->values, long double, 0);
    const ClaAnswer *answer = one->answers[CLA_SLOT_OUT];

    g_assert_cmpint(out->untyped, ==, cla_mistake_is_of_sign(&mistake));
    if (out->untyped)
        return;
    expected = (float) expected;
    g_assert_cmpfloat(fabsl(found - expected), >, out->tolerance);
    g_assert_cmpfloat(fabsl(answer->value - expected) + 0.999 * answer->tolerance, <=,
                      out->tolerance);
}

static void test_a_mistake_is_ranked_and_its_file_shows_it(void)
{
    assert_rank(1, 2, CLA_FAULT_EVERYDAY);
    assert_rank(-INFINITY, 0, CLA_FAULT_EDGE_CASE);
    assert_rank(-0.0, 0, CLA_FAULT_EDGE_CASE);
    /* e − 1 is 0.69 ulp above the float that these start from. */
    assert_rank(1, 0x1.b7e150p0 + 0x4p-23, CLA_FAULT_ACCURACY);
    assert_rank(1, 0x1.b7e150p0 - 0x3p-23, CLA_FAULT_ACCURACY);
}

static void assert_overload_is_whole(const ClaOverload *overload)
{
    g_autoptr(ClaExamples) examples = cla_examples_new(overload);
    g_autofree guint8 *bytes = g_malloc(cla_examples_size(examples, CLA_SLOT_OUT));
    g_autoptr(GError) error = NULL;

    g_assert_cmpuint(examples->items, >=, CLA_BUILTIN_GROUP);
    give_answers(examples);
    g_assert_null(cla_mistake_find(examples).examples);

    /* An output that is never written is noticed. */
    cla_examples_pack(examples, CLA_SLOT_OUT, bytes);
    cla_examples_unpack(examples, CLA_SLOT_OUT, bytes);

    ClaMistake mistake = cla_mistake_find(examples);
    g_assert_nonnull(mistake.examples);

    g_autoptr(ClaExamples) one = cla_examples_repeat(examples, 0, 1, FALSE);
    g_autofree char *file =
        cla_examples_write_file(overload->table->items ? examples : one, &mistake);
    g_autoptr(ClaKernelHeader) header = cla_kernel_header_parse(file, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(header->tests->len, ==, 1);
}

/* Every seventh, which comes to each type and width in turn. */
static void test_overloads_have_examples_and_a_kernel_file(void)
{
    for (const ClaBenchmark *const *benchmark = cla_registry; *benchmark; benchmark++) {
        if ((*benchmark)->method != &cla_builtin_method)
            continue;

        g_autoptr(ClaBenchmarkInfo) info = cla_benchmark_describe(*benchmark);
        g_autoptr(GPtrArray) all =
            cla_overloads_list((*benchmark)->detail, info->cases, &full, FALSE);

        g_assert_cmpuint(all->len, >=, g_strv_length(info->cases));
        for (guint i = 0; i < all->len; i += 7)
            assert_overload_is_whole(all->pdata[i]);
    }
}

int main(int argc, char **argv)
{
    g_autoptr(GPtrArray) owner = lists =
        g_ptr_array_new_with_free_func((GDestroyNotify) g_ptr_array_unref);

    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/builtin/known-values", test_known_values);
    g_test_add_func("/builtin/left-open", test_what_is_left_open_is_not_asked);
    g_test_add_func("/builtin/limits", test_limits);
    g_test_add_func("/builtin/mistakes", test_a_mistake_is_ranked_and_its_file_shows_it);
    g_test_add_func("/builtin/overloads", test_overloads_have_examples_and_a_kernel_file);
    return g_test_run();
}
