#include "cli/print/terminal-table.h"

#include <pty.h>
#include <unistd.h>

/* The lines of an overview of so many @sdks, on a terminal of so many @columns. */
static GStrv print_overview(guint sdks, unsigned short columns)
{
    static const char *const names[] = {"Overall", "Triad, fp32", "Sparse CSR, poisson2d, fp32",
                                        "Launch latency"};
    g_autoptr(ClaTable) table = cla_table_new();
    g_autoptr(GString) text = g_string_new(NULL);
    int output = dup(STDOUT_FILENO);
    int ours = -1;
    int theirs = -1;

    table->keys = 1;
    for (guint i = 0; i <= sdks; i++)
        cla_table_add_column(table, CLA_STYLE_PLAIN, i ? "SDK" : "");
    for (guint line = 0; line < G_N_ELEMENTS(names); line++) {
        cla_table_add(table, CLA_STYLE_PLAIN, names[line]);
        for (guint i = 0; i < sdks; i++)
            cla_table_add(table, CLA_STYLE_PLAIN, line ? "4.54 GB/s" : "0.50× (0.41 to 0.61)");
    }
    g_assert_no_errno(openpty(&ours, &theirs, NULL, NULL, &(struct winsize){.ws_col = columns}));
    dup2(theirs, STDOUT_FILENO);
    cla_terminal_add_table(text, table, 0);
    dup2(output, STDOUT_FILENO);
    close(output);
    close(theirs);
    close(ours);
    return g_strsplit(g_strchomp(text->str), "\n", -1);
}

static void assert_bands(guint sdks, unsigned short columns, guint expected)
{
    g_auto(GStrv) lines = print_overview(sdks, columns);
    guint bands = 0;

    for (char **line = lines; *line; line++) {
        g_assert_cmpint(g_utf8_strlen(*line, -1), <=, columns);
        bands += g_str_has_prefix(*line, "Overall");
    }
    g_assert_cmpuint(bands, ==, expected);
}

static void test_it_wraps_before_it_splits(void)
{
    assert_bands(4, 110, 1);
    assert_bands(4, 100, 1);
    assert_bands(9, 100, 3);
}

int main(int argc, char **argv)
{
    g_setenv("TERM", "xterm", TRUE);
    g_setenv("NO_COLOR", "1", TRUE);
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cli/terminal-table/it-wraps-before-it-splits",
                    test_it_wraps_before_it_splits);
    return g_test_run();
}
