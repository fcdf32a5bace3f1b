#include "formats/kernel/argument-words.h"
#include "formats/kernel/contents.h"

#include <glib/gstdio.h>
#include <math.h>
#include <string.h>

#define BYTES(text) text, sizeof(text) - 1

/* @refusal is NULL if there should be none. */
static void assert_outcome(const char *what, const GError *error, const char *refusal)
{
    if (refusal ? !error || !strstr(error->message, refusal) : error != NULL)
        g_error("%s: %s", what, error ? error->message : "it was accepted");
}

static void assert_file(const char *type, const char *name, const void *bytes, gsize size,
                        const char *refusal)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *text = g_strdup_printf("0 buffer %s[] file %s", type, name);
    g_autoptr(ClaTestArgument) argument = cla_test_argument_parse(text, CLA_ROLE_INPUT, NULL);
    g_autoptr(GError) error = NULL;

    g_file_set_contents_full(path, bytes, size, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
    cla_contents_inspect(argument, folder, &error);
    g_unlink(path);
    g_rmdir(folder);
    assert_outcome(text, error, refusal);
}

static void test_raw_files(void)
{
    static const struct {
        const char *type;
        const char *name;
        const char *bytes;
        gsize size;
        const char *refusal;
    } cases[] = {
        {"float", "a.npz", BYTES("PK\3\4\0\0\0\0"), "zip archive"},
        {"byte", "a.npz", BYTES("PK\3\4\0\0\0\0"), "zip archive"},
        {"float", "a.gz", BYTES("\x1F\x8B\x08\0\0\0\0\0"), "gzip"},
        {"uchar", "a.png", BYTES("\x89PNG\r\n\x1A\n"), "PNG"},
        {"uchar", "a.bmp", BYTES("BM\10\0\0\0\0\0"), "BMP"},
        {"float", "fort.1", BYTES("\4\0\0\0\0\0\x80\x3F\4\0\0\0"), "Fortran"},
        {"float", "a.txt", BYTES("1.0\n2.0\n3.0\n4.0\n"), "it is text"},
        {"float", "a.CSV", BYTES("Ma\xDF\n1.5\n"), "it is text"},
        {"float", "a.mat", BYTES("\0\0\0\0\1\0\0\0"), "MATLAB"},
        {"float", "a.txt", BYTES("1.25"), "it is text"},
        {"float", "a.bin", BYTES("1.0 2.0\n"), "it is text"},
        {"int", "a.csv", BYTES("\xEF\xBB\xBFx,y\r\n1,2\n"), "it is text"},
        {"short", "a.txt", BYTES("\377\3761\0 \0002\0"), "it is text"},
        {"float", "a.dat", BYTES("\377\3761\0 \0002\0"), "it is text"},
        {"short", "a.dat", BYTES("\377\3761\0\1\0"), NULL},
        {"uchar", "a.csv", BYTES("1,2,3\n"), "it is text"},
        {"uchar", "a.txt", BYTES("Call me at 5.\n"), NULL},
        {"byte", "a.bin", BYTES("1,2,3\n"), NULL},
        {"byte", "a.bin", BYTES("PK\3\4\0\0\0\0"), NULL},
        {"byte", "a.bin", BYTES("\x93NUMPY\1\0"), NULL},
        {"int", "a.bin", BYTES("PK\3\4\0\0\0\0"), NULL},
        {"float", "a.raw", BYTES("AAAAfffB"), NULL},
        {"int", "a.raw", BYTES("1\0\0\0\n\0\0\0"), NULL},
    };
    g_autoptr(GString) many = g_string_new("");

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_file(cases[i].type, cases[i].name, cases[i].bytes, cases[i].size, cases[i].refusal);
    while (many->len < 10000)
        g_string_append(many, "-1.5e-3,");
    for (gsize start = 0; start < 4; start++)
        assert_file("uchar", "many.csv", many->str + start, many->len - start, "it is text");
}

static void assert_array(const char *type, ClaScalar scalar, long double value, gsize extra,
                         const char *refusal)
{
    gsize size = cla_scalar_size(scalar);
    g_autoptr(GByteArray) file = g_bytes_unref_to_array(cla_contents_make_npy_header(scalar, size));
    guint8 stored[16] = {0};

    cla_scalar_store(scalar, stored, value);
    g_byte_array_append(file, stored, size + extra);
    assert_file(type, "a.npy", file->data, file->len, refusal);
}

static void test_arrays(void)
{
    assert_array("int", CLA_SCALAR_LONG, G_MAXINT32, 0, NULL);
    assert_array("int", CLA_SCALAR_LONG, G_MININT32, 0, NULL);
    assert_array("int", CLA_SCALAR_LONG, G_MAXINT32 + 1.0, 0, "2147483648, which does not fit");
    assert_array("uint", CLA_SCALAR_INT, -1, 0, "does not fit");
    assert_array("long", CLA_SCALAR_ULONG, G_MAXUINT64, 0, "does not fit");
    assert_array("float", CLA_SCALAR_DOUBLE, 1e300, 0, "does not fit");
    assert_array("half", CLA_SCALAR_INT, 70000, 0, "does not fit");
    assert_array("float", CLA_SCALAR_DOUBLE, 0.1, 0, NULL);
    assert_array("float", CLA_SCALAR_DOUBLE, INFINITY, 0, NULL);
    assert_array("float", CLA_SCALAR_FLOAT, 1, 4, "more follows");
}

static void test_typed_values(void)
{
    static const struct {
        const char *text;
        ClaArgumentRole role;
        gboolean fits;
    } cases[] = {
        {"0 int 5000000000", CLA_ROLE_INPUT, FALSE},
        {"0 int 3000000000", CLA_ROLE_INPUT, FALSE},
        {"0 int 0xffffffff", CLA_ROLE_INPUT, TRUE},
        {"0 int 0x100000000", CLA_ROLE_INPUT, FALSE},
        {"0 char2 -128 127", CLA_ROLE_INPUT, TRUE},
        {"0 buffer uchar[2] repeat 256", CLA_ROLE_INPUT, FALSE},
        {"0 ulong 18446744073709551615", CLA_ROLE_INPUT, TRUE},
        {"0 struct float 1 short 40000", CLA_ROLE_INPUT, FALSE},
        {"0 float3 3.4028235e38 inf 1e-60", CLA_ROLE_INPUT, TRUE},
        {"0 float 1e39", CLA_ROLE_INPUT, FALSE},
        {"0 half 65520", CLA_ROLE_INPUT, FALSE},
        {"0 double 1e999", CLA_ROLE_INPUT, FALSE},
        {"0 buffer long[1] 18446744073709551615", CLA_ROLE_EXPECTED, TRUE},
        {"0 buffer int[1] 5000000000", CLA_ROLE_EXPECTED, FALSE},
        {"0 buffer char[1] 1 tolerance 300", CLA_ROLE_EXPECTED, TRUE},
    };

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(ClaTestArgument) argument =
            cla_test_argument_parse(cases[i].text, cases[i].role, &error);

        g_assert_cmpint(argument != NULL, ==, error == NULL);
        assert_outcome(cases[i].text, error, cases[i].fits ? NULL : "does not fit the type");
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/formats/data-files/raw", test_raw_files);
    g_test_add_func("/formats/data-files/arrays", test_arrays);
    g_test_add_func("/formats/data-files/typed", test_typed_values);
    return g_test_run();
}
