/* Judging every element of a large result, on all cores. */
#pragma once

#include "benchmarks/common/check.h"
#include "worker/buffer.h"

/* The arguments of cla_check_near() for one element. */
typedef struct {
    double value;
    double expected;
    double scale;
    double tolerance;
} ClaClaim;

/* Fills in the @count @claims for the elements from @first on; those of a buffer have their values
 * already. Runs in any thread, so it only reads. */
typedef void (*ClaExpect)(gconstpointer data, gsize first, gsize count, ClaClaim *claims);

/* Says that @claim's value should be the sum of @terms, as cla_check_sum() takes it. */
static inline void cla_claim_sum(ClaClaim *claim, const ClaTask *task, const ClaTerms *terms,
                                 double depth)
{
    long double scale = sqrtl(terms->squares);

    claim->expected = (double) terms->sum;
    claim->scale = (double) scale;
    claim->tolerance = (double) cla_check_tolerance_at(task, scale, depth);
}

/* Fails the task at the first element of @buffer, which it calls @name, that is not as @expect
 * says. Working one out takes about @steps multiply-adds. */
void cla_compare_buffer(ClaTask *task, const char *name, const ClaBuffer *buffer, ClaExpect expect,
                        gconstpointer data, gsize steps);

/* Likewise, for @count values that @expect computes from results, and that are in no buffer. */
void cla_compare_relation(ClaTask *task, const char *name, gsize count, ClaExpect expect,
                          gconstpointer data, gsize steps);
