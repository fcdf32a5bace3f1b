/* What the specification requires of one lane of a built-in function. */
#pragma once

#include "benchmarks/builtin/builtin.h"

/* The error that @overload is allowed, as in ClaErrorLimits. */
double cla_answer_limit(const ClaOverload *overload);

/* @value within @limit. */
ClaAnswer cla_answer_within(ClaScalar scalar, long double value, double limit);

/* Works out the one or two @answers of @overload for its @inputs. Returns FALSE if its device is
 * free to give others. */
gboolean cla_answer_lane(const ClaOverload *overload, const long double *inputs,
                         ClaAnswer *answers);

gboolean cla_answer_admits(const ClaAnswer *answer, long double value);
