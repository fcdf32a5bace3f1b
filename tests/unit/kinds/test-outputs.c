#include "kinds/try/outputs.h"

#include <string.h>

static GBytes *text(const char *string)
{
    return g_bytes_new_static(string, strlen(string));
}

static char *compare(const char *own, const char *other, const ClaTextLeeway *leeway)
{
    g_autoptr(GBytes) a = text(own);
    g_autoptr(GBytes) b = text(other);

    return cla_outputs_compare(a, b, leeway);
}

static void test_only_reals_have_a_tolerance(void)
{
    static const struct {
        const char *own;
        const char *other;
        const char *difference;
    } cases[] = {
        {"sum 1.00001e+3 m\n", "sum 1000.02 m\n", NULL},
        {"-0.0 2.5", "0.0 2.50", NULL},
        {"a\n1.001\nb", "a\n1.002\nc",
         "Line 2 is “1.001”, against “1.002”. In all, 2 lines differ."},
        {"1000001", "1000002", "Line 1 is “1000001”, against “1000002”."},
        {"123456e7", "123457e7", "Line 1 is “123456e7”, against “123457e7”."},
        {"-1.0", "1.0", "Line 1 is “-1.0”, against “1.0”."},
        {"1.0e999", "1.0", "Line 1 is “1.0e999”, against “1.0”."},
        {"1.0", "nan", "Line 1 is “1.0”, against “nan”."},
        {"1.5 and", "1.5", "Line 1 is “1.5 and”, against “1.5”."},
        {"a", "", "It has more lines."},
        {"\xff\x01\x05", "\xff\x02\x01",
         "Of its 3 bytes, 2 differ, by at most 4; the first is at offset 1."},
        {"\xff\xff\xff", "ab", "It has 3 bytes, against 2."},
    };

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *difference = compare(
            cases[i].own, cases[i].other, &(ClaTextLeeway){.tolerance = CLA_USUAL_TEXT_TOLERANCE});

        g_assert_cmpstr(difference, ==, cases[i].difference);
    }
}

static void test_a_varying_line_is_left_out_and_the_others_still_count(void)
{
    g_autoptr(GBytes) first = text("took 3 s\n42");
    g_autoptr(GBytes) later = text("took 4 s\n42");
    g_autoptr(GBytes) longer = text("took 4 s\n42\n43");
    ClaTextLeeway leeway = {0};

    g_assert_cmpint(cla_outputs_find_steadiness(first, first, &leeway), ==, CLA_STEADY);
    g_assert_cmpint(cla_outputs_find_steadiness(first, longer, &leeway), ==, CLA_UNSTEADY);
    g_assert_cmpint(cla_outputs_find_steadiness(first, later, &leeway), ==, CLA_STEADY_IN_PART);
    g_assert_null(compare("took 3 s\n42", "took 9 s\n42", &leeway));

    g_autofree char *difference = compare("took 3 s\n42", "took 9 s\n41", &leeway);
    g_assert_cmpstr(difference, ==, "Line 2 is “42”, against “41”.");
    cla_text_leeway_clear(&leeway);
}

/* A header of one byte, and 2000 samples of which the first @count have @bump in their @byte. */
static gboolean pixels_agree(guint count, guint byte, guint8 bump)
{
    guint8 plain[1 + 2 * 2000] = {0};
    guint8 changed[sizeof plain] = {0};

    for (guint i = 0; i < count; i++)
        changed[1 + 2 * i + byte] = bump;

    g_autoptr(GBytes) a = g_bytes_new_static(changed, sizeof changed);
    g_autoptr(GBytes) b = g_bytes_new_static(plain, sizeof plain);
    g_autofree char *difference =
        cla_outputs_compare_pixels(a, b, &(ClaPixelLeeway){2, 0.002, 0.02});
    return difference == NULL;
}

static void test_pixels_may_be_rounded_but_not_shifted_or_spotted(void)
{
    g_assert_true(pixels_agree(2000, 1, 100));
    g_assert_false(pixels_agree(2000, 0, 1));
    g_assert_true(pixels_agree(2, 0, 10));
    g_assert_false(pixels_agree(3, 0, 10));
}

static void test_names_are_masked_but_numbers_are_not(void)
{
    g_autoptr(GBytes) output = text("On Radeon 580.1: 580.1");
    g_autoptr(GBytes) masked =
        cla_outputs_mask(output, (const char *[]){"Radeon", "580.1", "", NULL});
    g_autoptr(GBytes) expected = text("On … 580.1: 580.1");

    g_assert_true(g_bytes_equal(masked, expected));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/outputs/reals", test_only_reals_have_a_tolerance);
    g_test_add_func("/outputs/varying", test_a_varying_line_is_left_out_and_the_others_still_count);
    g_test_add_func("/outputs/pixels", test_pixels_may_be_rounded_but_not_shifted_or_spotted);
    g_test_add_func("/outputs/mask", test_names_are_masked_but_numbers_are_not);
    return g_test_run();
}
