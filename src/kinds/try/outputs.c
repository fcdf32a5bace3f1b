#include "kinds/try/outputs.h"

#include "base/secrets.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>

#define MAX_TEXT_BYTES (64 << 20)
#define MAX_QUOTED 60
#define FAR_SHARE 0.001
#define LEAST_NAME 4
#define MASK "…"

/* A copy, or NULL if it is no text. */
static char *read_text(GBytes *output)
{
    gsize size = 0;
    const char *bytes = g_bytes_get_data(output, &size);

    if (size == 0)
        return g_strdup("");
    return size <= MAX_TEXT_BYTES && g_utf8_validate_len(bytes, size, NULL) ? g_strndup(bytes, size)
                                                                            : NULL;
}

static GStrv read_lines(GBytes *output)
{
    g_autofree char *text = read_text(output);

    return text ? g_strsplit(text, "\n", -1) : NULL;
}

/* The length of the number at @text, and 0 if there is none. */
static gsize read_number(const char *text, double *value, gboolean *is_real)
{
    char *end = NULL;

    if (!g_ascii_isdigit(text[*text == '-']))
        return 0;
    *value = g_ascii_strtod(text, &end);
    *is_real |= memchr(text, '.', end - text) != NULL;
    return end - text;
}

static gboolean lines_agree(const char *a, const char *b, double tolerance)
{
    while (*a || *b) {
        double x = 0;
        double y = 0;
        gboolean is_real = FALSE;
        gsize a_length = read_number(a, &x, &is_real);
        gsize b_length = read_number(b, &y, &is_real);

        if (a_length == 0 || b_length == 0)
            a_length = b_length = 1;
        if ((a_length != b_length || memcmp(a, b, a_length) != 0) &&
            !(a_length + b_length > 2 && is_real && isfinite(x - y) &&
              fabs(x - y) <= tolerance * fmax(fabs(x), fabs(y))))
            return FALSE;
        a += a_length;
        b += b_length;
    }
    return TRUE;
}

ClaSteadiness cla_outputs_find_steadiness(GBytes *first, GBytes *later, ClaTextLeeway *leeway)
{
    if (g_bytes_equal(first, later))
        return CLA_STEADY;

    g_auto(GStrv) a = read_lines(first);
    g_auto(GStrv) b = read_lines(later);
    ClaSteadiness steadiness = CLA_STEADY;

    if (!a || !b || g_strv_length(a) != g_strv_length(b))
        return CLA_UNSTEADY;
    for (guint i = 0; a[i]; i++) {
        if (lines_agree(a[i], b[i], leeway->tolerance))
            continue;
        if (!leeway->varying)
            leeway->varying = g_hash_table_new(NULL, NULL);
        g_hash_table_add(leeway->varying, GUINT_TO_POINTER(i + 1));
        steadiness = CLA_STEADY_IN_PART;
    }
    return steadiness;
}

static char *quote(const char *line)
{
    g_autofree char *scrubbed = cla_secrets_scrub(line, NULL);
    g_autofree char *clean = cla_text_line(scrubbed);

    return cla_text_shorten(clean, MAX_QUOTED);
}

static char *compare_lines(char **own, char **other, const ClaTextLeeway *leeway)
{
    guint count = 0;
    guint first = 0;
    guint i = 0;

    for (; own[i] && other[i]; i++)
        if (!(leeway->varying && g_hash_table_contains(leeway->varying, GUINT_TO_POINTER(i + 1))) &&
            !lines_agree(own[i], other[i], leeway->tolerance) && count++ == 0)
            first = i;
    if (count == 0)
        return own[i] || other[i] ? g_strdup_printf("It has %s lines.", own[i] ? "more" : "fewer")
                                  : NULL;

    g_autofree char *a = quote(own[first]);
    g_autofree char *b = quote(other[first]);
    GString *text = g_string_new(NULL);

    cla_text_add_sentence(text, "Line %u is “%s”, against “%s”.", first + 1, a, b);
    if (count > 1)
        cla_text_add_sentence(text, "In all, %u lines differ.", count);
    return g_string_free(text, FALSE);
}

static char *compare_sizes(GBytes *own, GBytes *other)
{
    gsize a = g_bytes_get_size(own);
    gsize b = g_bytes_get_size(other);

    return a == b ? NULL : g_strdup_printf("It has %zu bytes, against %zu.", a, b);
}

static char *compare_bytes(GBytes *own, GBytes *other)
{
    gsize size = 0;
    const guint8 *a = g_bytes_get_data(own, &size);
    const guint8 *b = g_bytes_get_data(other, NULL);
    gsize count = 0;
    gsize first = 0;
    int most = 0;

    for (gsize i = 0; i < size; i++) {
        if (a[i] != b[i] && count++ == 0)
            first = i;
        most = MAX(most, abs(a[i] - b[i]));
    }
    return g_strdup_printf("Of its %zu bytes, %zu %s, by at most %d; the first is at offset %zu.",
                           size, count, count == 1 ? "differs" : "differ", most, first);
}

char *cla_outputs_compare(GBytes *own, GBytes *other, const ClaTextLeeway *leeway)
{
    if (g_bytes_equal(own, other))
        return NULL;

    g_auto(GStrv) a = read_lines(own);
    g_auto(GStrv) b = read_lines(other);

    if (a && b)
        return compare_lines(a, b, leeway);

    char *difference = compare_sizes(own, other);
    return difference ? difference : compare_bytes(own, other);
}

static double read_sample(const guint8 *bytes, guint size)
{
    return size == 1 ? bytes[0] / 255.0 : (bytes[0] << 8 | bytes[1]) / 65535.0;
}

/* A header of any length may come first, so the samples are counted from the end. */
char *cla_outputs_compare_pixels(GBytes *own, GBytes *other, const ClaPixelLeeway *leeway)
{
    char *difference = compare_sizes(own, other);
    gsize size = 0;
    const guint8 *a = g_bytes_get_data(own, &size);
    const guint8 *b = g_bytes_get_data(other, NULL);
    guint step = leeway->sample_bytes;
    double count = 0;
    double sum = 0;
    double far = 0;

    if (difference)
        return difference;
    for (gsize i = size % step; i < size; i += step) {
        double distance = fabs(read_sample(a + i, step) - read_sample(b + i, step));

        count++;
        sum += distance;
        far += distance > leeway->far;
    }
    if (sum <= leeway->mean * count && far <= FAR_SHARE * count)
        return NULL;

    char mean[G_ASCII_DTOSTR_BUF_SIZE];
    return g_strdup_printf("Its samples are off by %s%% of white on average, and %.0f of %.0f by "
                           "over %.0f%%.",
                           g_ascii_formatd(mean, sizeof mean, "%.2f", 100 * sum / count), far,
                           count, 100 * leeway->far);
}

GBytes *cla_outputs_mask(GBytes *output, const char *const *names)
{
    g_autofree char *text = read_text(output);

    if (!text)
        return g_bytes_ref(output);

    GString *masked = g_string_new(text);

    /* A short name, or a mere number, may be part of a result. */
    for (; *names; names++)
        if (strlen(*names) >= LEAST_NAME && (*names)[strspn(*names, "0123456789.")])
            g_string_replace(masked, *names, MASK, 0);
    return g_string_free_to_bytes(masked);
}

void cla_text_leeway_clear(ClaTextLeeway *leeway)
{
    g_clear_pointer(&leeway->varying, g_hash_table_unref);
}
