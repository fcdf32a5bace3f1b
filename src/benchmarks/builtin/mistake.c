#include "benchmarks/builtin/mistake.h"

#include "benchmarks/builtin/answer.h"
#include "benchmarks/builtin/numbers.h"

/* A result that is this near, or within a few times its limit, lacks only accuracy. */
#define NEAR_SHARE 0x1p-10L
#define NEAR_LIMITS 4

/* A sentence gives no more inputs than this. */
#define MAX_NAMED 16

static const ClaAnswer *get_answer(const ClaMistake *mistake)
{
    return &mistake->examples->answers[mistake->slot][mistake->index];
}

static long double get_found(const ClaMistake *mistake)
{
    return mistake->examples->values[mistake->slot][mistake->index];
}

static ClaSlot get_slot(const ClaMistake *mistake)
{
    return mistake->examples->overload->slots[mistake->slot];
}

/* Points @values at the work-item's part of the input @slot, and returns how many they are. A lane
 * may spoil its neighbours, so one stands for all only where they are alike. */
static gsize find_inputs(const ClaMistake *mistake, guint slot, const long double **values)
{
    const ClaOverload *overload = mistake->examples->overload;
    gsize count = cla_slot_values(overload->slots[slot]);

    if (count == 0 || overload->table->items)
        return 0;
    *values = mistake->examples->values[slot] +
              mistake->index / cla_slot_values(get_slot(mistake)) * count;
    return overload->function->lane && cla_numbers_repeat(*values, count, 1) ? 1 : count;
}

gboolean cla_mistake_is_of_sign(const ClaMistake *mistake)
{
    return get_found(mistake) == get_answer(mistake)->value;
}

static gboolean is_near(const ClaMistake *mistake)
{
    const ClaAnswer *answer = get_answer(mistake);
    ClaScalar scalar = get_slot(mistake).scalar;
    long double error = fabsl(get_found(mistake) - answer->value);
    double limit = cla_answer_limit(mistake->examples->overload);

    if (!cla_scalar_is_real(scalar) || !isfinite(error) || answer->signed_zero ||
        limit == CLA_EXACT || limit == CLA_NO_LIMIT)
        return FALSE;
    return error <= NEAR_SHARE * fabsl(answer->value) ||
           error <=
               NEAR_LIMITS * MAX(answer->tolerance, cla_scalar_last_place(scalar, answer->value));
}

static gboolean is_everyday(const ClaMistake *mistake)
{
    const ClaSlot *slots = mistake->examples->overload->slots;
    ClaScalar scalar = get_slot(mistake).scalar;
    long double size = fabsl(get_answer(mistake)->value);
    gboolean all_zero = !mistake->examples->overload->table->items;

    if (cla_mistake_is_of_sign(mistake) || !isfinite(size) ||
        (mistake->examples->overload->function->lane &&
         !isfinite(mistake->examples->answers[CLA_SLOT_OUT][mistake->index].value)) ||
        (cla_scalar_is_real(scalar) && size > 0 && size < cla_real_least_normal(scalar)))
        return FALSE;
    for (guint slot = 0; slot < CLA_SLOT_OUT; slot++) {
        const long double *values = NULL;

        for (gsize i = find_inputs(mistake, slot, &values); i-- > 0;) {
            if (!cla_number_is_everyday(slots[slot].scalar, values[i]))
                return FALSE;
            all_zero &= values[i] == 0;
        }
    }
    return !all_zero;
}

static long double count_units(const ClaMistake *mistake, long double error)
{
    return error / cla_scalar_last_place(get_slot(mistake).scalar, get_answer(mistake)->value);
}

static void rank(ClaMistake *mistake)
{
    if (is_near(mistake)) {
        mistake->rank = CLA_FAULT_ACCURACY;
        mistake->weight =
            count_units(mistake, fabsl(get_found(mistake) - get_answer(mistake)->value));
    } else {
        mistake->rank = is_everyday(mistake) ? CLA_FAULT_EVERYDAY : CLA_FAULT_EDGE_CASE;
        mistake->weight = !cla_mistake_is_of_sign(mistake);
    }
}

gboolean cla_mistake_outranks(const ClaMistake *mistake, const ClaMistake *other)
{
    if (!mistake->examples || !other->examples)
        return mistake->examples != NULL;
    return mistake->rank != other->rank ? mistake->rank < other->rank
                                        : mistake->weight > other->weight;
}

ClaMistake cla_mistake_find(const ClaExamples *examples)
{
    ClaMistake worst = {0};

    for (guint slot = CLA_SLOT_OUT; slot < CLA_SLOTS; slot++) {
        for (gsize i = 0; i < cla_examples_count(examples, slot); i++) {
            ClaMistake mistake = {examples, slot, .index = i};

            if (cla_answer_admits(get_answer(&mistake), get_found(&mistake)))
                continue;
            rank(&mistake);
            if (cla_mistake_outranks(&mistake, &worst))
                worst = mistake;
        }
    }
    return worst;
}

static void add_value(GString *text, const char *before, ClaScalar scalar, long double value)
{
    g_autofree char *digits = cla_scalar_format(scalar, isnan(value) ? NAN : value);

    g_string_append_printf(text, "%s%s", before, digits);
}

static void add_inputs(GString *text, const ClaMistake *mistake)
{
    gsize lanes = cla_slot_values(get_slot(mistake));
    gboolean mixed = FALSE;
    g_autoptr(GString) list = g_string_new(NULL);
    gsize total = 0;

    for (guint slot = 0; slot < CLA_SLOT_OUT; slot++) {
        const long double *values = NULL;
        gsize count = find_inputs(mistake, slot, &values);

        for (gsize i = 0; i < count; i++) {
            g_string_append(list, total++ ? ", " : "");
            add_value(list, i == 0 && count > 1 ? "(" : "",
                      mistake->examples->overload->slots[slot].scalar, values[i]);
        }
        g_string_append(list, count > 1 ? ")" : "");
        mixed |= count > 1;
    }
    if (mixed && lanes > 1)
        g_string_append_printf(text, " in lane %zu", mistake->index % lanes);
    if (total > 0 && total <= MAX_NAMED)
        g_string_append_printf(text, " for %s", list->str);
}

char *cla_mistake_describe(const ClaMistake *mistake)
{
    const ClaOverload *overload = mistake->examples->overload;
    const ClaAnswer *answer = get_answer(mistake);
    ClaScalar scalar = get_slot(mistake).scalar;
    GString *text = g_string_new(overload->name);

    add_value(text, mistake->slot == CLA_SLOT_OUT ? " gives " : " stores ", scalar,
              get_found(mistake));
    if (overload->table->items)
        g_string_append_printf(text, " as value %zu", mistake->index);
    add_inputs(text, mistake);
    add_value(text, "; it should be ", scalar,
              cla_scalar_is_real(scalar) ? cla_real_round(scalar, answer->value, CLA_ROUND_EVEN)
                                         : answer->value);
    g_string_append_c(text, '.');
    if (mistake->rank == CLA_FAULT_ACCURACY && answer->tolerance > 0)
        g_string_append_printf(text, " That is off by %.1Lf ulp, and %.1Lf are allowed.",
                               mistake->weight, count_units(mistake, answer->tolerance));
    return g_string_free(text, FALSE);
}
