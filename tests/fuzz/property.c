/* Runs a target on the files in $SEEDS, and on the same pseudo-random damage to them every time. */
#include "fuzz.h"

#define MUTANTS 250

static void try_seed(const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    g_autoptr(GRand) random = g_rand_new_with_seed(g_str_hash(name));
    g_autofree char *seed = NULL;
    gsize size = 0;

    g_assert_true(g_file_get_contents(path, &seed, &size, NULL));
    for (guint i = 0; i < MUTANTS; i++) {
        g_autoptr(GString) text = g_string_new_len(seed, (gssize) size);

        for (guint changes = i ? 1 + i % 3 : 0; changes > 0; changes--)
            fuzz_mutate(text, random);
        LLVMFuzzerTestOneInput((const guint8 *) text->str, text->len);
    }
}

static void test_seeds(gconstpointer folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    guint count = 0;

    for (const char *name; (name = g_dir_read_name(listing)); count++) {
        g_autofree char *path = g_build_filename(folder, name, NULL);

        try_seed(path);
    }
    g_assert_cmpuint(count, >, 0);
}

int main(int argc, char **argv)
{
    g_autofree char *folder = g_strdup(g_getenv("SEEDS"));
    g_autofree char *name = g_path_get_basename(folder);
    g_autofree char *test = g_strconcat("/mutants/", name, NULL);

    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func(test, folder, test_seeds);
    return g_test_run();
}
