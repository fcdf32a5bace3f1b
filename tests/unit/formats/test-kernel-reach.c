/* What a kernel file may read. No driver is needed: whatever gets into the source can leak. */
#include "base/text.h"
#include "formats/kernel/load.h"
#include "samples.h"

#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#define CODE "\nkernel void k(global int *out) {}\n"
#define CONFIG(line) "/*!\n[config]\n" line "\n!*/\n"
#define TEST(line) "/*!\n[test]\nkernel_name: k\n" line "\n!*/\n"

/* In a new current folder. Each @ in a kernel stands for that folder. */
static void lay_out_files(void)
{
    g_assert_cmpint(g_chdir(sample_folder()), ==, 0);
    g_assert_cmpint(g_mkdir_with_parents("given/inner", 0700), ==, 0);
    g_assert_cmpint(g_mkdir("given-too", 0700), ==, 0);
    /* With no line end, it can pass for data too. */
    g_assert_true(g_file_set_contents("private.h", "PRIVATE_", -1, NULL));
    g_assert_true(g_file_set_contents("given-too/near.h", "PRIVATE\n", -1, NULL));
    g_assert_true(g_file_set_contents("given/inner/own.h", "int own;\n", -1, NULL));
    g_assert_true(g_file_set_contents("given/relay.h", "#include \"../private.h\"\n", -1, NULL));
    g_assert_cmpint(symlink("../private.h", "given/link.h"), ==, 0);
    g_assert_cmpint(symlink("../given-too", "given/up"), ==, 0);
}

static void write_kernel(const char *path, const char *start)
{
    g_autoptr(GString) text = g_string_new(start);

    g_string_replace(text, "@", sample_folder(), 0);
    g_string_append(text, CODE);
    g_assert_true(g_file_set_contents(path, text->str, -1, NULL));
}

/* The whole source, or NULL if the user would be asked. */
static char *load(const char *path, const char *options, const char *readable)
{
    g_autoptr(ClaPlan) plan = cla_plan_new();
    g_auto(GStrv) outside = g_new0(char *, 1);
    g_autoptr(GError) error = NULL;

    cla_text_set(&plan->build_options, options);
    if (readable)
        cla_text_append(&plan->readable, readable);
    cla_kernel_files_try_load(plan, (char *[]){(char *) path, NULL}, &outside, &error);
    g_assert_no_error(error);
    return *outside ? NULL
                    : cla_text_from_bytes(((ClaKernelFile *) plan->kernel_files->pdata[0])->source);
}

static void test_outside_needs_consent(void)
{
    static const char *const starts[] = {
        TEST("arg_in: 0 buffer int[] file ../private.h"),
        TEST("arg_in: 0 buffer int[] file @/private.h"),
        TEST("arg_out: 0 buffer int[] file link.h"),
        "#if 0\n#include \"../private.h\"\n#endif",
        "#include <@/private.h>",
        "#include \"private.h\"",
        "#include \"link.h\"",
        "#include \"up/near.h\"",
        "#include \"relay.h\"",
        "#include \"../given-too/near.h\"",
        "#include \"../private.h\" /* a remark\nthat goes on */",
        "#include \\\n\"../private.h\"",
        "# /* a\nb */ include \"../private.h\"",
        "/* a */ #include \"../private.h\"",
        "constant char a[] = \"/*\";\n#include \"../private.h\"",
        "#define NAME \"../private.h\"\n#include NAME",
        "#define S(x) #x\n#include S(../private.h)",
        CONFIG("build_options: -I ../given-too") "#include <near.h>",
        CONFIG("build_options: -DNAME=\"../private.h\"") "#include NAME",
        CONFIG("build_options: -include @/private.h"),
    };

    lay_out_files();
    for (guint i = 0; i < G_N_ELEMENTS(starts); i++) {
        g_test_message("%s", starts[i]);
        write_kernel("given/k.cl", starts[i]);
        g_assert_null(load("given/k.cl", "", NULL));
        g_assert_null(load("given", "", "given"));

        g_autofree char *allowed = load("given/k.cl", "", ".");
        g_autofree char *searched = load("given/k.cl", "-I ..", NULL);
        g_autofree char *among_others = load(".", "", NULL);
        g_assert_true(allowed && searched && among_others);
    }
    write_kernel("given/k.cl", CONFIG("spirv: ../private.h"));
    g_assert_null(load("given/k.cl", "", NULL));
    write_kernel("given/k.cl", "");
    g_assert_cmpint(symlink("../private.h", "given/link.cl"), ==, 0);
    g_assert_null(load("given", "", NULL));
    g_assert_null(load("given/link.cl", "", NULL));
}

static void test_unknown_reads_need_consent_to_all(void)
{
    static const char *const starts[] = {
        "#include UNKNOWN",
        "#define A A A\n#include A",
        "#ifdef X\n#define N a.h\n#else\n#define N b.h\n#endif\n#define S(x) #x\n#define T(x) "
        "S(x)\n#include T(N)",
        CONFIG("build_options: -imacros other.h"),
        CONFIG("build_options: -D\"A -Wp,-include,other.h\""),
        CONFIG("build_options: -include relay.h"),
    };

    lay_out_files();
    for (guint i = 0; i < G_N_ELEMENTS(starts); i++) {
        g_test_message("%s", starts[i]);
        write_kernel("given/k.cl", starts[i]);
        g_assert_null(load("given/k.cl", "", "."));

        g_autofree char *source = load("given/k.cl", "", "/");
        g_assert_true(source && !strstr(source, "#error"));
    }
}

static void test_no_include_is_left_to_the_compiler(void)
{
    static const char *const starts[] = {
        "#include \"on/another/host.h\"",     "#ifdef NAME\n#include NAME\n#endif",
        "#inc\\\nlude \"../private.h\"",      "%:include \"../private.h\"",
        "?\?=include \"../private.h\"",       "#include_next \"../private.h\"",
        "#import \"../private.h\"",           "#embed \"../private.h\"",
        "#__include_macros \"../private.h\"",
    };

    lay_out_files();
    for (guint i = 0; i < G_N_ELEMENTS(starts); i++) {
        g_test_message("%s", starts[i]);
        write_kernel("given/k.cl", starts[i]);

        g_autofree char *source = load("given/k.cl", "", NULL);
        g_assert_true(source && strstr(source, "#error") && !strstr(source, "PRIVATE"));
    }
}

static void test_inside_needs_nothing(void)
{
    static const char *const starts[] = {
        "#include <stdint.h>\n// #include \"../private.h\"\n#include \"inner/../inner/own.h\"",
        "#include \"inner/own.h\" /* a remark\nthat goes on */",
        CONFIG("build_options: -I /nowhere -I inner -cl-mad-enable -w") "#include <own.h>",
        CONFIG("build_options: -D NAME=\\\"inner/own.h\\\"") "#include NAME",
        CONFIG("build_options: -D PLACE=inner") "#define S(x) #x\n#define T(x) S(x) // "
                                                "why\n#include T(PLACE/own.h)",
        "#define S(x) #x\n#define P(a, b) S(inner/a ## b.h)\n#include P(o, wn)",
        "constant char a[] = \"/*\", b = '\"'; /* \"\n*/\n#include \"inner/own.h\" // */",
        "constant char a[] = \"\\\"//\"; /*\n#if*/\n#\xC2\xA0"
        "include \"inner/own.h\"",
        "#define S(...) \\\n    #__VA_ARGS__\n#include \"inner/own.h\"",
    };

    lay_out_files();
    for (guint i = 0; i < G_N_ELEMENTS(starts); i++) {
        g_test_message("%s", starts[i]);
        write_kernel("given/k.cl", starts[i]);

        g_autofree char *source = load("given/k.cl", "", NULL);
        g_assert_true(source && strstr(source, "int own;") && !strstr(source, "#error"));
    }
}

static void test_bytes_stay_as_they_are(void)
{
    const char *start = "/* caf\xE9 */\r\n#define A\xC2\xA0 1 \\\r\n\t+ 2 /* a\r\n*/ \r\n"
                        "constant char a[] = \"\xE2\x80\x93 #pragma once\";\xE2\x80\x89";
    g_autofree char *whole = g_strconcat(start, CODE, NULL);

    lay_out_files();
    write_kernel("given/k.cl", start);
    ASSERT_TEXT(load("given/k.cl", "", NULL), whole);
    write_kernel("given/all.cl", "#include \"k.cl\"");

    g_autofree char *including = load("given/all.cl", "", NULL);
    g_assert_nonnull(strstr(including, whole));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/kernel-reach/outside", test_outside_needs_consent);
    g_test_add_func("/kernel-reach/unknown", test_unknown_reads_need_consent_to_all);
    g_test_add_func("/kernel-reach/compiler", test_no_include_is_left_to_the_compiler);
    g_test_add_func("/kernel-reach/inside", test_inside_needs_nothing);
    g_test_add_func("/kernel-reach/bytes", test_bytes_stay_as_they_are);
    return g_test_run();
}
