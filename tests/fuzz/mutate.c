#include "fuzz.h"

static const char *const numbers[] = {
    "0",    "-1",   "1",  "2147483648", "9223372036854775807", "1e308", "1e-320", "nan",
    "null", "\"\"", "[]", "\xff\033"};

static const char *const words[] = {
    "",        "ok",       "wrong",       "crashed",    "skipped",  "diagnose", "fresh-cache",
    "check",   "tune",     "gpu",         "fp64",       "discover", "release",  "kernel",
    "build",   "allocate", "write",       "random",     "argument", "again",    "expect",
    "printed", "cached",   "kernel_file", "per_second", "format",   "<script>", "\\u001b%s%n"};

static void replace_number(GString *text, gsize at, GRand *random)
{
    at += strcspn(text->str + at, "0123456789");
    g_string_erase(text, (gssize) at, (gssize) strspn(text->str + at, "0123456789.e-"));
    g_string_insert(text, (gssize) at, numbers[g_rand_int_range(random, 0, G_N_ELEMENTS(numbers))]);
}

/* The next string, a key or a value, becomes another of the text's or one of the formats'. */
static void replace_word(GString *text, gsize at, GRand *random)
{
    g_auto(GStrv) parts = g_strsplit(text->str, "\"", -1);
    int count = (int) g_strv_length(parts) / 2;
    gsize index = 1 + 2 * (at * count / (text->len + 1));

    if (count == 0)
        return;

    char *word =
        g_strdup(g_rand_boolean(random) ? parts[1 + 2 * g_rand_int_range(random, 0, count)]
                                        : words[g_rand_int_range(random, 0, G_N_ELEMENTS(words))]);

    g_free(parts[index]);
    parts[index] = word;

    g_autofree char *joined = g_strjoinv("\"", parts);

    g_string_erase(text, 0, (gssize) strlen(text->str));
    g_string_prepend(text, joined);
}

void fuzz_mutate(GString *text, GRand *random)
{
    gsize at = g_rand_int_range(random, 0, (int) text->len + 1);
    gsize length = g_rand_int_range(random, 0, (int) MIN(text->len - at, 40) + 1);
    g_autofree char *stretch = g_memdup2(text->str + at, length + 1);

    switch (g_rand_int_range(random, 0, 12)) {
    case 0:
        g_string_erase(text, (gssize) at, (gssize) length);
        break;
    case 1:
        g_string_insert_len(text, g_rand_int_range(random, 0, (int) text->len + 1), stretch,
                            (gssize) length);
        break;
    case 2:
        g_string_overwrite_len(text, at, &(char){(char) g_rand_int(random)}, 1);
        break;
    case 3:
        g_string_truncate(text, at);
        break;
    case 4:
    case 5:
    case 6:
        replace_word(text, at, random);
        break;
    default:
        replace_number(text, at, random);
    }
}
