#include "base/text.h"
#include "samples.h"

static void test_text(void)
{
    g_autofree char *clean = cla_text_line("a\033[2J\xff\u202e\n b");

    g_assert_true(g_utf8_validate(clean, -1, NULL));
    g_assert_null(strpbrk(clean, "\033\n"));
    g_assert_null(strstr(clean, "\u202e"));
    ASSERT_TEXT(cla_text_figure(99.96), "100");
    ASSERT_TEXT(cla_text_figure(0.012345), "0.0123");
    ASSERT_TEXT(cla_text_seconds(0.45), "450 ms");
    ASSERT_TEXT(cla_text_size(1 << 24), "16Mi");
    ASSERT_TEXT(cla_text_size(1000000), "1000000");
    ASSERT_TEXT(cla_text_estimate(23), "25 s");
    ASSERT_TEXT(cla_text_estimate(170), "3 min");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/base/text/text", test_text);
    return g_test_run();
}
