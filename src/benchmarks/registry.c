#include "benchmarks/registry.h"

#define ADDRESS(name) &cla_##name,

const ClaBenchmark *const cla_registry[] = {CLA_BENCHMARKS(ADDRESS) NULL};
