/* The worker's request loop. */
#pragma once

#include "worker/benchmark.h"

/* Answers requests for the SDK @library with @benchmarks, a list that ends with NULL, until the
 * engine closes the context or goes away. */
G_NORETURN void cla_server_run(const ClaBenchmark *const *benchmarks, const char *library);
