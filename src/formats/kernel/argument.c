#include "formats/kernel/argument.h"

#include "base/error.h"
#include "model/status.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define MAX_INDEX 1023
#define MAX_LENGTH G_MAXINT32

static gboolean parse_integer(const char *word, long double *value)
{
    gboolean negative = *word == '-';
    const char *digits = word + (negative || *word == '+');
    char *end = NULL;

    errno = 0;
    *value = g_ascii_strtoull(digits, &end, 0);
    *value = negative ? -*value : *value;
    return g_ascii_isdigit(*digits) && !*end && errno == 0 && *value >= G_MININT64;
}

static gboolean parse_value(ClaScalar scalar, const char *word, long double *value, GError **error)
{
    char *end = NULL;

    if (!cla_scalar_is_real(scalar))
        return parse_integer(word, value) ||
               cla_fail(error, CLA_ERROR_INPUT, _("“%.40s” is no value of the type %s"), word,
                        cla_scalar_names[scalar]);
    *value = g_ascii_strtod(word, &end);
    return !*end || cla_fail(error, CLA_ERROR_INPUT, _("“%.40s” is not a number"), word);
}

/* "float", "int4" or, for a buffer, "int4[16]". */
static gboolean parse_type(ClaTestArgument *argument, const char *word, GError **error)
{
    g_auto(GStrv) parts =
        g_regex_split_simple("^([a-z]+)(2|3|4|8|16|)(?:\\[([0-9]+)\\]|)()$", word, 0, 0);
    int scalar = g_strv_length(parts) > 4 ? cla_name_lookup(cla_scalar_names, parts[1]) : -1;
    guint64 length = 1;

    if (scalar < 0)
        return cla_fail(error, CLA_ERROR_INPUT, _("“%.40s” is not a type"), word);
    if (!argument->is_buffer && *parts[3])
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("an array needs the word “buffer” before its type"));
    if (argument->is_buffer &&
        !g_ascii_string_to_unsigned(parts[3], 10, 1, MAX_LENGTH, &length, NULL))
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("a buffer needs a length from 1 to %d, as in int[16]"), MAX_LENGTH);
    argument->scalar = scalar;
    argument->lanes = *parts[2] ? g_ascii_strtoull(parts[2], NULL, 10) : 1;
    argument->length = length;
    return TRUE;
}

static gboolean parse_tolerance(ClaTestArgument *argument, char **words, GError **error)
{
    argument->in_ulp = words[0] && g_strcmp0(words[1], "ulp") == 0;
    if (!words[0] || words[1 + argument->in_ulp])
        return cla_fail(error, CLA_ERROR_INPUT, _("“tolerance” takes a number, and perhaps “ulp”"));
    if (argument->in_ulp && !cla_scalar_is_real(argument->scalar))
        return cla_fail(error, CLA_ERROR_INPUT, _("integers have no tolerance in ulp"));
    return parse_value(argument->scalar, words[0], &argument->tolerance, error) &&
           (argument->tolerance >= 0 ||
            cla_fail(error, CLA_ERROR_INPUT, _("a tolerance cannot be below 0")));
}

static gboolean parse_values(ClaTestArgument *argument, char **words, gboolean is_output,
                             GError **error)
{
    gboolean repeats = argument->is_buffer && g_ascii_strcasecmp(*words, "repeat") == 0;
    gsize needed = argument->length * argument->lanes;

    for (words += repeats; *words && !g_str_equal(*words, "tolerance"); words++) {
        long double value = 0;

        if (!parse_value(argument->scalar, *words, &value, error))
            return FALSE;
        g_array_append_val(argument->values, value);
    }
    if (repeats ? argument->values->len == 0 : argument->values->len != needed)
        return cla_fail(error, CLA_ERROR_INPUT, _("the type takes %zu values, and %u are given"),
                        needed, argument->values->len);
    if (*words && !is_output)
        return cla_fail(error, CLA_ERROR_INPUT, _("only arg_out can have a tolerance"));
    return !*words || parse_tolerance(argument, words + 1, error);
}

static gboolean parse_words(ClaTestArgument *argument, char **words, gboolean is_output,
                            GError **error)
{
    guint64 index = 0;

    if (g_strv_length(words) < 3 ||
        !g_ascii_string_to_unsigned(words[0], 10, 0, MAX_INDEX, &index, NULL))
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("an argument is its index, its type and its values, as in “0 int 7”"));
    argument->index = index;
    argument->is_image = g_str_equal(words[1], "image") || g_str_equal(words[1], "sampler");
    argument->is_buffer = g_str_equal(words[1], "buffer");
    if (argument->is_image)
        return TRUE;
    if (is_output && !argument->is_buffer)
        return cla_fail(error, CLA_ERROR_INPUT, _("arg_out must be a buffer"));
    words += 1 + argument->is_buffer;
    if (!parse_type(argument, *words++, error))
        return FALSE;
    if (!*words)
        return cla_fail(error, CLA_ERROR_INPUT, _("the values are missing"));
    if (!words[1] && g_ascii_strcasecmp(*words, "NULL") == 0)
        argument->fill = CLA_FILL_NULL;
    else if (!words[1] && argument->is_buffer && g_ascii_strcasecmp(*words, "random") == 0)
        argument->fill = CLA_FILL_RANDOM;
    else
        return parse_values(argument, words, is_output, error);
    return !is_output ||
           cla_fail(error, CLA_ERROR_INPUT, _("arg_out needs the expected values, not %s"), *words);
}

ClaTestArgument *cla_test_argument_parse(const char *text, gboolean is_output, GError **error)
{
    g_autoptr(ClaTestArgument) argument = g_new0(ClaTestArgument, 1);
    g_auto(GStrv) words = g_strsplit(text, " ", -1);

    argument->values = g_array_new(FALSE, FALSE, sizeof(long double));
    return parse_words(argument, words, is_output, error) ? g_steal_pointer(&argument) : NULL;
}

void cla_test_argument_free(ClaTestArgument *argument)
{
    g_array_unref(argument->values);
    g_free(argument);
}

gsize cla_test_argument_offset(const ClaTestArgument *argument, gsize index)
{
    return (index + (argument->lanes == 3 ? index / 3 : 0)) * cla_scalar_size(argument->scalar);
}

gsize cla_test_argument_size(const ClaTestArgument *argument)
{
    return cla_test_argument_offset(argument, argument->length * argument->lanes);
}

guint8 *cla_test_argument_encode(const ClaTestArgument *argument)
{
    guint8 *bytes = g_malloc0(cla_test_argument_size(argument));
    const GArray *values = argument->values;
    g_autoptr(GRand) random = g_rand_new_with_seed(argument->index);

    for (gsize i = 0; i < argument->length * argument->lanes; i++) {
        long double value = 0;

        if (values->len > 0)
            value = g_array_index(values, long double, i % values->len);
        else if (cla_scalar_is_real(argument->scalar))
            value = g_rand_double_range(random, -1, 1);
        else
            value = g_rand_int(random);
        cla_scalar_store(argument->scalar, bytes + cla_test_argument_offset(argument, i), value);
    }
    return bytes;
}

long double cla_test_argument_tolerance(const ClaTestArgument *argument, long double expected)
{
    return argument->tolerance *
           (argument->in_ulp ? cla_scalar_last_place(argument->scalar, expected) : 1);
}
