/* Every benchmark, in the order in which tables and charts show them. */
#pragma once

#include "worker/benchmark.h"

#define CLA_BENCHMARKS(X)                                                                          \
    X(vector_copy)                                                                                 \
    X(vector_scale)                                                                                \
    X(vector_add)                                                                                  \
    X(vector_triad)                                                                                \
    X(vector_axpy)                                                                                 \
    X(vector_dot)                                                                                  \
    X(dense_gemm)                                                                                  \
    X(dense_gemv)                                                                                  \
    X(dense_trsm)                                                                                  \
    X(sparse_csr)                                                                                  \
    X(sparse_coo)                                                                                  \
    X(sparse_ell)                                                                                  \
    X(sparse_sell)                                                                                 \
    X(sparse_hyb)                                                                                  \
    X(sparse_cg)                                                                                   \
    X(transfer_write)                                                                              \
    X(transfer_read)                                                                               \
    X(transfer_map)                                                                                \
    X(peak_fma)                                                                                    \
    X(peak_int)                                                                                    \
    X(latency_launch)                                                                              \
    X(latency_build)

#define CLA_DECLARE_BENCHMARK(name) extern const ClaBenchmark cla_##name;
CLA_BENCHMARKS(CLA_DECLARE_BENCHMARK)

/* Ends with NULL. */
extern const ClaBenchmark *const cla_registry[];
