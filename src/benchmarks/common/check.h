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

/* Half the distance from 1 to the next number of the task's precision. */
static inline double cla_check_roundoff(const ClaTask *task)
{
    return (task->job->precision == CLA_PRECISION_FP64 ? DBL_EPSILON : FLT_EPSILON) / 2;
}

/* How far a sum of @terms may be off if each passes through at most @depth roundings. */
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

static inline gboolean cla_check_near(ClaTask *task, const char *name, gsize index, double value,
                                      double expected, double scale, double tolerance)
{
    double error = fabs(value - expected);

    if (!(error <= tolerance && isfinite(tolerance)))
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
