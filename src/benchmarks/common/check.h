/* Judging a device's results. docs/benchmarks.md derives the tolerance. */
#pragma once

#include "worker/task.h"

#include <float.h>
#include <math.h>

/* The tolerance, in units of a typical rounding error. */
#define CLA_CHECK_MARGIN 8

/* What a result should be: a sum, in more precision than the device has. Start from {0}. */
typedef struct {
    long double sum;
    long double squares; /* of the terms, whose root is the scale of the rounding errors */
} ClaTerms;

static inline void cla_terms_add(ClaTerms *terms, long double term)
{
    terms->sum += term;
    terms->squares += term * term;
}

/* Adds each of @others times @factor. */
static inline void cla_terms_add_scaled(ClaTerms *terms, double factor, const ClaTerms *others)
{
    terms->sum += factor * others->sum;
    terms->squares += factor * factor * others->squares;
}

/* How far a sum may be off whose terms have the norm @scale, and pass through at most @depth
 * roundings each. */
static inline long double cla_check_tolerance_at(const ClaTask *task, long double scale,
                                                 double depth)
{
    /* Devices may flush a denormal input, product or partial sum to zero. */
    long double flushed = cla_task_sum_format(task)->least_normal;

    return CLA_CHECK_MARGIN * cla_task_sum_format(task)->roundoff * sqrt(depth) * scale +
           2 * depth * flushed;
}

/* Likewise, for the sum of @terms. */
long double cla_check_tolerance(const ClaTask *task, const ClaTerms *terms, double depth);

/* Ends the task as wrong, at the element @index of the buffer that was read last, which it calls
 * @name. Returns FALSE. */
gboolean cla_check_fail(ClaTask *task, const char *name, gsize index, double value, double expected,
                        double tolerance);

/* Each fails the task unless @value is right, and returns whether the task is still ok. */
gboolean cla_check_sum(ClaTask *task, const char *name, gsize index, long double value,
                       const ClaTerms *terms, double depth);

/* As cla_check_sum(), for a @value that was computed from results and is in no buffer. */
gboolean cla_check_relation(ClaTask *task, const char *name, gsize index, long double value,
                            const ClaTerms *terms, double depth);

/* FALSE for NaN too. */
static inline gboolean cla_check_is_within(double error, double tolerance)
{
    return error <= tolerance && isfinite(tolerance);
}

static inline gboolean cla_check_near(ClaTask *task, const char *name, gsize index, double value,
                                      double expected, double scale, double tolerance)
{
    double error = fabs(value - expected);

    if (!cla_check_is_within(error, tolerance))
        return cla_check_fail(task, name, index, value, expected, tolerance);
    if (error > task->attempt->max_error * scale && scale > 0)
        task->attempt->max_error = error / scale;
    return cla_task_ok(task);
}

static inline gboolean cla_check_exact(ClaTask *task, const char *name, gsize index, double value,
                                       double expected)
{
    return cla_check_near(task, name, index, value, expected, 0, 0);
}
