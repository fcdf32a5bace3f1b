/* Working out what results should be, on all cores. */
#pragma once

#include "benchmarks/common/check.h"

/* Runs in any thread, so it only reads. */
typedef ClaTerms (*ClaReference)(gconstpointer data, gsize index);

/* @reference for the @count indices from @first on, each a sum of about @length terms. The caller
 * frees the result. */
ClaTerms *cla_reference_compute(ClaReference reference, gconstpointer data, gsize first,
                                gsize count, gsize length);

/* The sum of those for the indices below @count. Adding up blocks in this way also keeps the host's
 * own rounding errors below the device's. */
ClaTerms cla_reference_total(ClaReference reference, gconstpointer data, gsize count, gsize length);
