#include "benchmarks/builtin/answer.h"

#include "benchmarks/builtin/numbers.h"

#include <fenv.h>
#include <float.h>

/* For the host's own error, in units in the last place. It has eleven more bits than a double. */
#define MARGIN (1.0 / 64)

/* Without a limit, the arguments are this near to 1, and the result may be off by this share. */
#define TAME_RANGE 8
#define GROSS_ERROR (1.0L / 16)

static gboolean truncates(const ClaOverload *overload, ClaSlot slot)
{
    const ClaDevice *device = overload->device;

    if (slot.scalar == CLA_SCALAR_HALF)
        return device->half_truncates || (slot.stored && device->truncates);
    return slot.scalar == CLA_SCALAR_FLOAT && device->truncates;
}

static gboolean flushes(const ClaOverload *overload, ClaSlot slot)
{
    const ClaDevice *device = overload->device;

    if (overload->function->flags & CLA_BUILTIN_FLUSHES)
        return TRUE;
    if (slot.scalar == CLA_SCALAR_HALF)
        return slot.stored ? device->embedded : !device->half_denormals;
    return slot.scalar == CLA_SCALAR_FLOAT && !device->denormals;
}

double cla_answer_limit(const ClaOverload *overload)
{
    const ClaErrorLimits *limits = &overload->function->limits;
    gboolean embedded = overload->device->embedded;

    if (overload->type == CLA_SCALAR_HALF)
        return embedded ? limits->embedded_fp16 : limits->fp16;

    double full = overload->type == CLA_SCALAR_DOUBLE ? limits->fp64 : limits->fp32;
    return embedded ? MAX(full, limits->embedded) : full;
}

ClaAnswer cla_answer_within(ClaScalar scalar, long double value, double limit)
{
    if (limit == CLA_NO_LIMIT)
        return (ClaAnswer){value, .tolerance = (fabsl(value) + 1) * GROSS_ERROR};
    return (ClaAnswer){value, .tolerance = (limit + MARGIN) * cla_scalar_last_place(scalar, value)};
}

static gboolean is_fair_input(const ClaOverload *overload, ClaSlot slot, long double value,
                              double limit)
{
    long double size = fabsl(value);

    if ((overload->everyday || (overload->function->flags & CLA_BUILTIN_EVERYDAY)) &&
        !cla_number_is_everyday(slot.scalar, value))
        return FALSE;
    if (!cla_scalar_is_real(slot.scalar))
        return TRUE;
    if (limit == CLA_NO_LIMIT)
        return size >= 1.0L / TAME_RANGE && size <= TAME_RANGE;
    if (!isfinite(value))
        return overload->device->infinities;
    return size == 0 || size >= cla_real_least_normal(slot.scalar) || !flushes(overload, slot);
}

/* Near the end of the range, both the largest numbers and infinity would be right. */
static gboolean settle_overflow(ClaScalar scalar, ClaAnswer *answer)
{
    long double most = cla_number_most(scalar);
    long double size = fabsl(answer->value);

    if (size + answer->tolerance <= most)
        return TRUE;
    if (size - 2 * answer->tolerance <= most + cla_scalar_last_place(scalar, most))
        return FALSE;
    *answer = (ClaAnswer){.value = copysignl(INFINITY, answer->value)};
    return TRUE;
}

static gboolean settle(const ClaOverload *overload, ClaSlot slot, long double exact,
                       long double slack, ClaAnswer *answer)
{
    const ClaBuiltin *function = overload->function;
    gboolean signed_zero =
        (function->flags & CLA_BUILTIN_SIGNED_ZERO) &&
        !(overload->device->embedded && (function->flags & CLA_BUILTIN_OPERATOR));
    gboolean truncated = function->rounding == CLA_ROUND_USUAL && truncates(overload, slot);
    double limit = cla_answer_limit(overload);

    *answer = (ClaAnswer){.value = isnan(exact) ? NAN : exact};
    if (!cla_scalar_is_real(slot.scalar))
        return TRUE;
    if (limit == CLA_NO_LIMIT && !(fabsl(exact) <= 2 * TAME_RANGE))
        return FALSE;
    if (limit == CLA_EXACT || (limit == CLA_ROUNDED && !truncated)) {
        answer->value = cla_real_round(slot.scalar, answer->value, function->rounding);
    } else if (isfinite(exact) && (exact != 0 || !signed_zero || limit == CLA_NO_LIMIT)) {
        *answer = cla_answer_within(slot.scalar, exact, MAX(limit, 1));
        answer->tolerance += slack;
        if (!settle_overflow(slot.scalar, answer))
            return FALSE;
    }
    answer->signed_zero = signed_zero && answer->value == 0 && answer->tolerance == 0;
    if (overload->everyday && !(isfinite(answer->value) && !answer->signed_zero))
        return FALSE;
    if (!isfinite(answer->value))
        return overload->device->infinities && !(truncated && isinf(answer->value));
    return exact == 0 || !flushes(overload, slot) ||
           fabsl(exact) - answer->tolerance >= cla_real_least_normal(slot.scalar);
}

/* A zero that is only too small for the host is not one that the specification prescribes. */
static long double call_reference(ClaLane *lane)
{
    const ClaOverload *overload = lane->overload;
    long double exact = overload->function->lane(lane);

    if (exact != 0 || !cla_scalar_is_real(overload->slots[CLA_SLOT_OUT].scalar))
        return exact;
    feclearexcept(FE_UNDERFLOW);
    exact = overload->function->lane(lane);
    return fetestexcept(FE_UNDERFLOW) ? copysignl(LDBL_MIN, exact) : exact;
}

gboolean cla_answer_lane(const ClaOverload *overload, const long double *inputs, ClaAnswer *answers)
{
    const ClaSlot *slots = overload->slots;
    ClaLane lane = {overload, overload->type, inputs[0], inputs[1], .z = inputs[2]};
    double limit = cla_answer_limit(overload);

    for (guint i = 0; i < CLA_SLOT_OUT; i++)
        if (slots[i].count && !is_fair_input(overload, slots[i], inputs[i], limit))
            return FALSE;

    long double exact = call_reference(&lane);
    return !lane.undefined && settle(overload, slots[CLA_SLOT_OUT], exact, lane.slack, answers) &&
           (!slots[CLA_SLOT_OUT2].count ||
            settle(overload, slots[CLA_SLOT_OUT2], lane.second, 0, answers + 1));
}

gboolean cla_answer_admits(const ClaAnswer *answer, long double value)
{
    if (isnan(answer->value))
        return isnan(value);
    if (value == answer->value)
        return !answer->signed_zero || !signbit(value) == !signbit(answer->value);
    return fabsl(value - answer->value) <= answer->tolerance;
}
