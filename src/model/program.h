/* The benchmark that stands for a whole program, under `try`. */
#pragma once

#include "model/catalogue.h"

#define CLA_BENCHMARK_PROGRAM "program"

/* What describes that benchmark. It lasts for ever. */
const ClaBenchmarkInfo *cla_program_get_info(void);
