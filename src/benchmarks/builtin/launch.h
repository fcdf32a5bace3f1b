/* Running examples on the device. After each launch, the record of calls holds only that one. */
#pragma once

#include "benchmarks/builtin/mistake.h"
#include "benchmarks/builtin/source.h"

/* Whether the device has the kind of image that @overload needs, if any. */
gboolean cla_launch_is_possible(ClaTask *task, const ClaOverload *overload);

/* Runs @count @examples from their @places in one kernel of @source, and fills in what was found.
 * One that has an image must be the only one. A reproducer looks for @sought, unless that is NULL.
 */
void cla_launch_shared(ClaTask *task, const char *source, ClaExamples *const *examples,
                       const ClaSourcePlace *places, guint count, const ClaMistake *sought);

/* Runs the kernel file that cla_examples_write_file() makes of @examples and @sought. A reproducer
 * looks for the mistake that this returns. */
ClaMistake cla_launch_alone(ClaTask *task, ClaExamples *examples, const ClaMistake *sought);
