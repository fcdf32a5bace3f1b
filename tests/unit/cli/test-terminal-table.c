#include "cli/print/terminal-table.h"
#include "cli/print/terminal.h"

#include <pty.h>
#include <unistd.h>

#define LONG_MATRIX "a_finite_element_model_of_the_left_wing_refined_twice_and_then_reordered"

/* The lines of an overview of so many @sdks, on a terminal of so many @columns, or in a pipe if
 * that is 0. Its last column is empty. */
static GStrv print_overview(const char *matrix, guint sdks, unsigned short columns)
{
    g_autofree char *sparse = g_strdup_printf("Sparse CSR, %s, fp32", matrix);
    const char *const names[] = {"Overall", "Triad, fp32", sparse, "Launch latency"};
    g_autoptr(ClaTable) table = cla_table_new();
    g_autoptr(GString) text = g_string_new(NULL);
    int output = dup(STDOUT_FILENO);
    int ours = -1;
    int theirs = -1;

    table->keys = 1;
    for (guint i = 0; i <= sdks; i++)
        cla_table_add_column(table, CLA_STYLE_PLAIN, i ? "SDK" : "");
    cla_table_add_column(table, CLA_STYLE_PLAIN, "Benchmark");
    for (guint line = 0; line < G_N_ELEMENTS(names); line++) {
        cla_table_add(table, CLA_STYLE_PLAIN, names[line]);
        for (guint i = 0; i < sdks; i++)
            cla_table_add(table, CLA_STYLE_PLAIN, line ? "4.54 GB/s" : "0.50× (0.41 to 0.61)");
        cla_table_add(table, CLA_STYLE_PLAIN, "");
    }
    g_assert_no_errno(openpty(&ours, &theirs, NULL, NULL, &(struct winsize){.ws_col = columns}));
    g_setenv("TERM", columns ? "xterm" : "dumb", TRUE);
    dup2(theirs, STDOUT_FILENO);
    cla_terminal_add_table(text, table, 0);
    dup2(output, STDOUT_FILENO);
    close(output);
    close(theirs);
    close(ours);
    return g_strsplit(g_strchomp(text->str), "\n", -1);
}

static void assert_bands(const char *matrix, guint sdks, unsigned short columns, guint expected)
{
    g_auto(GStrv) lines = print_overview(matrix, sdks, columns);
    guint bands = 0;

    for (char **line = lines; *line; line++) {
        g_assert_true(columns == 0 || cla_terminal_measure(*line) <= columns);
        bands += g_str_has_prefix(*line, "Overall");
    }
    g_assert_cmpuint(bands, ==, expected);
}

static void test_it_wraps_before_it_splits(void)
{
    assert_bands("poisson2d", 4, 110, 1);
    assert_bands("poisson2d", 4, 100, 1);
    assert_bands("poisson2d", 9, 100, 3);
}

static void test_a_long_name_makes_no_band_for_each_column(void)
{
    assert_bands(LONG_MATRIX, 1, 0, 1);
    assert_bands(LONG_MATRIX, 4, 0, 2);
}

static void test_a_long_word_stays_in_its_column(void)
{
    g_auto(GStrv) lines = print_overview(LONG_MATRIX, 4, 100);
    g_autoptr(GString) names = g_string_new(NULL);
    gsize width = strstr(lines[0], "SDK") - lines[0];

    for (char **line = lines; *line; line++) {
        g_autofree char *name = g_strndup(*line, width);

        g_assert_true(strlen(name) < width || g_str_has_suffix(name, "  "));
        g_string_append(names, g_strchomp(name));
    }
    g_assert_nonnull(strstr(names->str, LONG_MATRIX));
}

static void test_a_word_of_usual_length_stays_whole(void)
{
    g_auto(GStrv) lines = print_overview("thermomech_dM_reordered", 4, 84);
    g_autofree char *text = g_strjoinv("\n", lines);

    g_assert_nonnull(strstr(text, "thermomech_dM_reordered"));
    assert_bands("thermomech_dM_reordered", 4, 84, 1);
}

static void test_a_narrow_terminal_breaks_any_word(void)
{
    assert_bands("thermomech_dM_reordered", 1, 30, 1);
    assert_bands("疎行列の有限要素モデルを二度細分したもの", 1, 30, 1);
}

int main(int argc, char **argv)
{
    g_setenv("NO_COLOR", "1", TRUE);
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cli/terminal-table/it-wraps-before-it-splits",
                    test_it_wraps_before_it_splits);
    g_test_add_func("/cli/terminal-table/a-long-name-makes-no-band-for-each-column",
                    test_a_long_name_makes_no_band_for_each_column);
    g_test_add_func("/cli/terminal-table/a-long-word-stays-in-its-column",
                    test_a_long_word_stays_in_its_column);
    g_test_add_func("/cli/terminal-table/a-word-of-usual-length-stays-whole",
                    test_a_word_of_usual_length_stays_whole);
    g_test_add_func("/cli/terminal-table/a-narrow-terminal-breaks-any-word",
                    test_a_narrow_terminal_breaks_any_word);
    return g_test_run();
}
