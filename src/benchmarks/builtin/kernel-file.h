/* Examples as an ordinary kernel file, which `check --kernel` takes. */
#pragma once

#include "benchmarks/builtin/mistake.h"

/* The file that launches @examples and holds their answers. If @mistake is one, the file is made to
 * show the like of it. The caller frees the result. */
char *cla_examples_write_file(const ClaExamples *examples, const ClaMistake *mistake);
