#include "capture/directives.h"
#include "samples.h"

#include <string.h>

/* Each directive's word and operand, and a bar. */
static char *list(const char *text)
{
    GString *found = g_string_new(NULL);

    for (ClaDirective line = {.next = text}; cla_directive_next(&line);) {
        g_autofree char *operand = cla_directive_read_line(line.operand);

        g_assert_nonnull(strchr("\r\n", *line.next));
        g_string_append_printf(found, "%.*s %s|", (int) cla_directive_measure_word(line.word),
                               line.word, g_strchomp(operand));
    }
    return g_string_free(found, FALSE);
}

static void test_found(void)
{
    static const char *const cases[][2] = {
        {"#if A\n\n  # include <a.h> // why\r\n#endif", "if A|include <a.h>|endif |"},
        {"/* a\n b */ # /* c */ define/**/A/**/1 /* d\n#if */\n#else", "define A 1|else |"},
        {"#define A 1 + \\\r\n2\\ \n3\n", "define A 1 + 23|"},
        {"#define A \"//\" '\"' \"\\\"/*\"\n#if B", "define A \"//\" '\"' \"\\\"/*\"|if B|"},
        {"char *a = \"/*\";\n#include \"a.h\"\n/* */", "include \"a.h\"|"},
        {"char *a = \"\\\\\"; /*\n#if A\n*/", ""},
        {"char *a = \"one\\\n#include <a.h>\";", ""},
        {"// a /* b\n#if A\n// c \\\n#if B", "if A|"},
        {"#error don't /*\n#if A */\n#if B", "error don't|if B|"},
        {"a; #if A\n/*\n#if B", ""},
        {"#define A \"\\", "define A \"\\|"},
    };

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++)
        ASSERT_TEXT(list(cases[i][0]), cases[i][1]);
}

static void test_a_name_holds_no_comment(void)
{
    ClaDirective line = {.next = "#include <a//b.h> /* c */\n"};

    g_assert_true(cla_directive_next(&line));
    g_assert_cmpstr(line.end, ==, " /* c */\n");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/capture/directives/found", test_found);
    g_test_add_func("/capture/directives/name", test_a_name_holds_no_comment);
    return g_test_run();
}
