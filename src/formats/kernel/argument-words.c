#include "formats/kernel/argument-words.h"

#include "base/error.h"
#include "formats/kernel/image-words.h"
#include "formats/kernel/struct-words.h"
#include "formats/kernel/type-words.h"

#include <glib/gi18n.h>

#define MAX_INDEX 1023

static gboolean parse_type(ClaTestArgument *argument, const char *word, GError **error)
{
    gboolean takes_array =
        argument->kind == CLA_ARGUMENT_BUFFER || argument->kind == CLA_ARGUMENT_LOCAL;
    ClaTypeWord type = {0};

    if (!cla_type_word_parse(word, &type, error))
        return FALSE;
    if (type.is_array && !takes_array)
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("an array needs the word “buffer” or “local” before its type"));
    argument->scalar = type.scalar;
    argument->untyped = type.untyped;
    argument->lanes = type.lanes;
    argument->length = argument->kind == CLA_ARGUMENT_BUFFER && !type.is_array ? 0 : type.length;
    return TRUE;
}

static gboolean parse_tolerance(ClaTestArgument *argument, char **words, GError **error)
{
    argument->has_tolerance = TRUE;
    argument->in_ulp = words[0] && g_strcmp0(words[1], "ulp") == 0;
    if (!words[0] || words[1 + argument->in_ulp])
        return cla_fail(error, CLA_ERROR_INPUT, _("“tolerance” takes a number, and perhaps “ulp”"));
    if (argument->in_ulp && !cla_scalar_is_real(argument->scalar))
        return cla_fail(error, CLA_ERROR_INPUT, _("integers have no tolerance in ulp"));
    return cla_amount_word_parse(argument->scalar, words[0], &argument->tolerance, error) &&
           (argument->tolerance >= 0 ||
            cla_fail(error, CLA_ERROR_INPUT, _("a tolerance cannot be below 0")));
}

/* piglit expects values of either sign in one buffer, and those are compared by their bits. */
static gboolean parse_values(ClaTestArgument *argument, char **words, ClaArgumentRole role,
                             GError **error)
{
    gboolean repeats =
        argument->kind != CLA_ARGUMENT_VALUE && g_ascii_strcasecmp(*words, "repeat") == 0;
    gsize needed = argument->length * argument->lanes;

    for (words += repeats; *words; words++) {
        long double value = 0;

        if (!cla_value_word_parse(argument->scalar, *words, role == CLA_ROLE_EXPECTED, &value,
                                  error))
            return FALSE;
        g_array_append_val(argument->values, value);
    }
    if (repeats ? argument->values->len == 0 : argument->values->len != needed)
        return cla_fail(error, CLA_ERROR_INPUT, _("the type takes %zu values, and %u are given"),
                        needed, argument->values->len);
    return TRUE;
}

/* A path may be in quotes, and may have spaces. */
static gboolean parse_path(ClaTestArgument *argument, char **words, GError **error)
{
    g_autofree char *path = g_strjoinv(" ", words);
    gboolean quoted = strlen(path) > 1 && *path == '"' && g_str_has_suffix(path, "\"");

    argument->fill = CLA_FILL_FILE;
    argument->path = g_strndup(path + quoted, strlen(path) - 2 * (gsize) quoted);
    return *argument->path || cla_fail(error, CLA_ERROR_INPUT, _("“file” takes a path"));
}

static gboolean parse_contents(ClaTestArgument *argument, char **words, ClaArgumentRole role,
                               GError **error)
{
    gboolean is_value = argument->kind == CLA_ARGUMENT_VALUE;

    if (!*words)
        return cla_fail(error, CLA_ERROR_INPUT, _("the values are missing"));
    if (!is_value && g_str_equal(*words, "file"))
        return parse_path(argument, words + 1, error);
    if (argument->length == 0)
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("a buffer needs a length from 1 to %d, as in int[16]"),
                        CLA_TYPE_MAX_LENGTH);
    if (!words[1] && argument->kind != CLA_ARGUMENT_IMAGE &&
        g_ascii_strcasecmp(*words, "NULL") == 0)
        argument->fill = CLA_FILL_NULL;
    else if (!words[1] && !is_value && g_ascii_strcasecmp(*words, "random") == 0)
        argument->fill = CLA_FILL_RANDOM;
    else
        return parse_values(argument, words, role, error);
    /* That is how piglit asks for local memory. */
    if (is_value)
        argument->kind = CLA_ARGUMENT_LOCAL;
    return role == CLA_ROLE_INPUT ||
           cla_fail(error, CLA_ERROR_INPUT, _("arg_out needs the expected values, not %s"), *words);
}

/* Takes the words from the first for which @starts holds off @words. The caller frees them. */
static GStrv split_off(char **words, gboolean (*starts)(const char *))
{
    while (*words && !starts(*words))
        words++;

    GStrv rest = g_strdupv(words);
    for (; *words; words++)
        g_clear_pointer(words, g_free);
    return rest;
}

static gboolean is_tolerance(const char *word)
{
    return g_str_equal(word, "tolerance");
}

/* The type, the contents, an image's properties and a tolerance. */
static gboolean parse_typed(ClaTestArgument *argument, char **words, ClaArgumentRole role,
                            GError **error)
{
    if (!parse_type(argument, *words++, error))
        return FALSE;

    g_auto(GStrv) tolerance = split_off(words, is_tolerance);
    if (argument->kind == CLA_ARGUMENT_IMAGE) {
        g_auto(GStrv) before = split_off(words, cla_image_words_is_key);
        g_auto(GStrv) after = split_off(tolerance, cla_image_words_is_key);

        if (!cla_image_words_parse(argument, *before ? before : after, error))
            return FALSE;
    }
    if (!parse_contents(argument, words, role, error))
        return FALSE;
    if (*tolerance && !cla_test_argument_is_memory(argument))
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("only a buffer or an image can have a tolerance"));
    return !*tolerance || parse_tolerance(argument, tolerance + 1, error);
}

static gboolean parse_local(ClaTestArgument *argument, char **words, GError **error)
{
    if (!parse_type(argument, *words, error))
        return FALSE;
    return (argument->length > 0 && !words[1]) ||
           cla_fail(error, CLA_ERROR_INPUT, _("“local” takes only a type, as in “local int[16]”"));
}

static gboolean parse_same(ClaTestArgument *argument, char **words, GError **error)
{
    guint64 other = 0;

    if (words[1] || !g_ascii_string_to_unsigned(*words, 10, 0, MAX_INDEX, &other, NULL) ||
        other >= argument->index)
        return cla_fail(error, CLA_ERROR_INPUT, _("“same” takes the index of an earlier argument"));
    argument->same = other;
    return TRUE;
}

static const struct {
    const char *word;
    ClaArgumentKind kind;
    gboolean (*parse)(ClaTestArgument *argument, char **words, GError **error); /* NULL if typed */
} forms[] = {
    {"buffer", CLA_ARGUMENT_BUFFER, NULL},
    {"image", CLA_ARGUMENT_IMAGE, NULL},
    {"local", CLA_ARGUMENT_LOCAL, parse_local},
    {"same", CLA_ARGUMENT_SAME, parse_same},
    {"sampler", CLA_ARGUMENT_SAMPLER, cla_sampler_words_parse},
    {"struct", CLA_ARGUMENT_VALUE, cla_struct_words_parse},
    {"bytes", CLA_ARGUMENT_VALUE, cla_byte_words_parse},
};

static gboolean parse_words(ClaTestArgument *argument, char **words, ClaArgumentRole role,
                            GError **error)
{
    guint64 index = 0;
    guint form = 0;

    if (g_strv_length(words) < 3 ||
        !g_ascii_string_to_unsigned(words[0], 10, 0, MAX_INDEX, &index, NULL))
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("an argument is its index, its type and its values, as in “0 int 7”"));
    argument->index = index;
    if (role == CLA_ROLE_SEEN)
        return g_str_equal(words[1], "file")
                   ? parse_path(argument, words + 2, error)
                   : cla_fail(error, CLA_ERROR_INPUT,
                              _("arg_seen takes an index, “file” and a path"));
    while (form < G_N_ELEMENTS(forms) && !g_str_equal(forms[form].word, words[1]))
        form++;

    gboolean named = form < G_N_ELEMENTS(forms);
    argument->kind = named ? forms[form].kind : CLA_ARGUMENT_VALUE;
    if (role == CLA_ROLE_EXPECTED && !cla_test_argument_is_memory(argument))
        return cla_fail(error, CLA_ERROR_INPUT, _("arg_out must be a buffer or an image"));
    if (named && forms[form].parse)
        return forms[form].parse(argument, words + 2, error);
    return parse_typed(argument, words + 1 + named, role, error);
}

ClaTestArgument *cla_test_argument_parse(const char *text, ClaArgumentRole role, GError **error)
{
    g_autoptr(ClaTestArgument) argument = g_new0(ClaTestArgument, 1);
    g_auto(GStrv) words = g_strsplit(text, " ", -1);

    argument->text = g_strdup(text);
    argument->values = g_array_new(FALSE, TRUE, sizeof(long double));
    return parse_words(argument, words, role, error) ? g_steal_pointer(&argument) : NULL;
}
