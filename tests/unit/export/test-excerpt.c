#include "export/bug-report/excerpt.h"
#include "samples.h"

#define HELPER "int twice(int x)\n{\n    return 2 * x;\n}\n"
#define FIRST "/* Adds. */\nkernel void add(global int *a)\n{\n    a[0]++;\n\n    a[1]++;\n}"
#define SECOND "kernel void\nadd_twice (global int *a) {\n    add(a);\n}"
#define MACRO "#define MAP(name, f) \\\n    kernel void name(global int *a) { a[0] = f; }"

static void test_excerpt(void)
{
    const char *source =
        "#define N 4\n\n" HELPER FIRST "\n" SECOND "\n\n" MACRO "\n\nMAP(zero, 0)\n\nMAP(one, 1)\n";

    ASSERT_TEXT(cla_excerpt_of_kernel(source, "add"), FIRST);
    ASSERT_TEXT(cla_excerpt_of_kernel(source, "add_twice"), SECOND);
    ASSERT_TEXT(cla_excerpt_of_kernel(source, "one"), MACRO "\n\nMAP(one, 1)");
    ASSERT_TEXT(cla_excerpt_of_kernel(source, "a.*"), "");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/excerpt/of-kernel", test_excerpt);
    return g_test_run();
}
