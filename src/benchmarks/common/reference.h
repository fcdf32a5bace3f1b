/* Working out what results should be, on several cores: on a fast device, that is most of a job. */
#pragma once

#include "benchmarks/common/check.h"

/* Runs in any thread, so it only reads. */
typedef ClaTerms (*ClaReference)(gconstpointer data, gsize index);

/* @reference for the @count indices from @first on, each a sum of about @length terms. The caller
 * frees the result. */
ClaTerms *cla_reference_compute(ClaReference reference, gconstpointer data, gsize first,
                                gsize count, gsize length);
