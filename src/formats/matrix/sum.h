/* A sum of finite doubles that loses next to nothing to rounding, and overflows only if its result
 * does. */
#pragma once

#include <math.h>

typedef struct {
    double rounded;
    double lost;
} ClaPartialSum;

/* Start from {0}. Terms that could overflow on the way are summed apart, scaled down exactly. */
typedef struct {
    ClaPartialSum ordinary;
    ClaPartialSum huge;
} ClaSum;

#define CLA_SUM_HUGE 0x1p960
#define CLA_SUM_SCALE 0x1p64

/* Knuth's two-sum recovers what the addition rounds away. */
static inline void cla_partial_sum_add(ClaPartialSum *sum, double term)
{
    double rounded = sum->rounded + term;
    double taken = rounded - sum->rounded;

    sum->lost += (sum->rounded - (rounded - taken)) + (term - taken);
    sum->rounded = rounded;
}

static inline void cla_sum_add(ClaSum *sum, double term)
{
    if (fabs(term) < CLA_SUM_HUGE)
        cla_partial_sum_add(&sum->ordinary, term);
    else
        cla_partial_sum_add(&sum->huge, term / CLA_SUM_SCALE);
}

static inline double cla_sum_total(const ClaSum *sum)
{
    return (sum->huge.rounded + sum->huge.lost) * CLA_SUM_SCALE +
           (sum->ordinary.rounded + sum->ordinary.lost);
}
