#include "benchmarks/builtin/kernel-file.h"

#include "benchmarks/builtin/numbers.h"
#include "benchmarks/builtin/overloads.h"
#include "benchmarks/builtin/source.h"
#include "formats/kernel/image-words.h"

#define LINE_LENGTH 100

static void add_word(GString *text, const char *word)
{
    if (text->str + text->len - strrchr(text->str, '\n') + strlen(word) > LINE_LENGTH)
        g_string_append(text, " \\\n   ");
    g_string_append_printf(text, " %s", word);
}

static void add_values(GString *text, const ClaExamples *examples, guint index,
                       const long double *values)
{
    ClaSlot slot = examples->overload->slots[index];
    gsize count = cla_examples_count(examples, index);
    gsize period = cla_numbers_repeat(values, count, 1) ? 1 : cla_slot_values(slot);

    if (slot.kind == CLA_SLOT_IMAGE)
        g_string_append_printf(text, "image %s", cla_type_name(slot.scalar, slot.width));
    else
        g_string_append_printf(text, "buffer %s[%u]", cla_type_name(slot.scalar, slot.width),
                               examples->items * slot.count);
    if (period < count && cla_numbers_repeat(values, count, period)) {
        add_word(text, "repeat");
        count = period;
    }
    for (gsize i = 0; i < count; i++) {
        g_autofree char *word = cla_scalar_format(slot.scalar, values[i]);

        add_word(text, word);
    }
    if (slot.kind == CLA_SLOT_IMAGE) {
        g_autofree char *words = cla_image_words_format(&examples->overload->image);

        add_word(text, words);
    }
}

/* A file's values are of its type. Rounding away from what was found keeps that outside a tolerance
 * that admits all that is right. */
static long double round_answer(ClaScalar scalar, const ClaAnswer *answer,
                                const ClaMistake *mistake)
{
    const ClaExamples *failed = mistake->examples;
    ClaRounding rounding = CLA_ROUND_EVEN;

    if (!cla_scalar_is_real(scalar))
        return answer->value;
    if (failed && failed->answers[mistake->slot][mistake->index].value == answer->value)
        rounding = failed->values[mistake->slot][mistake->index] > answer->value ? CLA_ROUND_DOWN
                                                                                 : CLA_ROUND_UP;
    return cla_real_round(scalar, answer->value, rounding);
}

static void add_answers(GString *text, const ClaExamples *examples, guint index,
                        const ClaMistake *mistake)
{
    ClaScalar scalar = examples->overload->slots[index].scalar;
    const ClaAnswer *answers = examples->answers[index];
    gsize count = cla_examples_count(examples, index);
    g_autofree long double *values = g_new0(long double, count);
    gboolean absolute = TRUE;
    long double tolerance = 0;

    for (gsize i = 0; i < count; i++)
        absolute &= answers[i].tolerance == answers->tolerance;
    for (gsize i = 0; i < count; i++) {
        values[i] = round_answer(scalar, &answers[i], mistake);
        if (answers[i].tolerance > 0)
            tolerance =
                fmaxl(tolerance, (answers[i].tolerance + fabsl(values[i] - answers[i].value)) /
                                     (absolute ? 1 : cla_scalar_last_place(scalar, values[i])));
    }
    add_values(text, examples, index, values);
    if (tolerance > 0) {
        g_autofree char *amount = cla_scalar_format(CLA_SCALAR_FLOAT, tolerance);
        g_autofree char *words = g_strdup_printf("tolerance %s%s", amount, absolute ? "" : " ulp");

        add_word(text, words);
    }
}

/* As values, a kernel file takes either zero for the other. */
static gboolean add_signed_zeros(GString *text, const ClaExamples *examples, guint index)
{
    ClaSlot slot = examples->overload->slots[index];
    const ClaAnswer *answers = examples->answers[index];
    guint8 bytes[sizeof(double)];

    /* The unused fourth lane may hold anything. */
    if (slot.width == 3)
        return FALSE;
    for (gsize i = 0; i < cla_examples_count(examples, index); i++)
        if (!answers[i].signed_zero || !signbit(answers[i].value) != !signbit(answers->value))
            return FALSE;
    cla_scalar_store(slot.scalar, bytes, answers->value);
    g_string_append_printf(text, "buffer byte[%zu] repeat", cla_examples_size(examples, index));
    for (gsize i = 0; i < cla_scalar_size(slot.scalar); i++)
        g_string_append_printf(text, " %u", bytes[i]);
    g_string_append_printf(text, " # %s0", signbit(answers->value) ? "-" : "+");
    return TRUE;
}

static void add_argument(GString *text, const ClaExamples *examples, guint index, guint number,
                         const ClaMistake *mistake)
{
    gboolean expected = index >= CLA_SLOT_OUT && (!mistake->examples || mistake->slot == index);
    g_autofree long double *zeros = g_new0(long double, cla_examples_count(examples, index));

    g_string_append_printf(text, "arg_%s: %u ", expected ? "out" : "in", number);
    if (!expected)
        add_values(text, examples, index, index < CLA_SLOT_OUT ? examples->values[index] : zeros);
    else if (!mistake->examples || !cla_mistake_is_of_sign(mistake) ||
             !add_signed_zeros(text, examples, index))
        add_answers(text, examples, index, mistake);
    g_string_append_c(text, '\n');
}

static void add_config(GString *text, const ClaOverload *overload)
{
    g_auto(GStrv) extensions = g_new0(char *, 1);

    cla_source_list_extensions(overload, &extensions);

    g_autofree char *names = g_strjoinv(" ", extensions);
    g_string_append(text, *names || overload->options ? "[config]\n" : "");
    if (*names)
        g_string_append_printf(text, "require_device_extensions: %s\n", names);
    if (overload->options)
        g_string_append_printf(text, "build_options: %s\n", overload->options);
}

char *cla_examples_write_file(const ClaExamples *examples, const ClaMistake *mistake)
{
    const ClaOverload *overload = examples->overload;
    const ClaSamplerMode *sampler = overload->sampler;
    g_autofree char *code = cla_source_write_alone(overload);
    GString *text = g_string_new("/*!\n");
    guint number = 0;

    add_config(text, overload);
    g_string_append_printf(text,
                           "[test]\nname: %s\nkernel_name: " CLA_SOURCE_KERNEL "\n"
                           "global_size: %u\nlocal_size: %u\n",
                           overload->function->name, examples->items,
                           MIN(examples->items, cla_builtin_group(overload->table)));
    for (guint index = 0; index < CLA_SLOTS; index++)
        if (overload->slots[index].count)
            add_argument(text, examples, index, number++, mistake);
    if (sampler) {
        g_autofree char *words =
            cla_sampler_words_format(sampler->normalised, sampler->addressing, sampler->filter);

        g_string_append_printf(text, "arg_in: %u sampler %s\n", number, words);
    }
    g_string_append_printf(text, "!*/\n%s", code);
    return g_string_free(text, FALSE);
}
