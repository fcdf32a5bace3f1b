/* Every benchmark and probe, in the order in which tables and charts show them. */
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
    X(dense_gemm_tensor)                                                                           \
    X(dense_gemv)                                                                                  \
    X(dense_trsm)                                                                                  \
    X(sparse_csr)                                                                                  \
    X(sparse_coo)                                                                                  \
    X(sparse_ell)                                                                                  \
    X(sparse_sell)                                                                                 \
    X(sparse_hyb)                                                                                  \
    X(sparse_cg)                                                                                   \
    X(memory_latency)                                                                              \
    X(memory_cache)                                                                                \
    X(memory_local)                                                                                \
    X(memory_image)                                                                                \
    X(memory_atomics)                                                                              \
    X(transfer_write)                                                                              \
    X(transfer_read)                                                                               \
    X(transfer_map)                                                                                \
    X(transfer_both)                                                                               \
    X(transfer_copy)                                                                               \
    X(peak_fma)                                                                                    \
    X(peak_tensor)                                                                                 \
    X(peak_int)                                                                                    \
    X(latency_launch)                                                                              \
    X(latency_build)                                                                               \
    X(stress_compute)                                                                              \
    X(stress_pulse)                                                                                \
    X(stress_memory)                                                                               \
    X(probe_indexing)                                                                              \
    X(probe_printf)                                                                                \
    X(probe_private_array)                                                                         \
    X(probe_local_reduction)                                                                       \
    X(probe_barrier_loop)                                                                          \
    X(probe_long_loop)                                                                             \
    X(probe_atomics)                                                                               \
    X(probe_atomics_64)                                                                            \
    X(probe_vector_load)                                                                           \
    X(probe_prefetch)                                                                              \
    X(probe_initialiser)                                                                           \
    X(probe_struct)                                                                                \
    X(probe_maths)                                                                                 \
    X(probe_denormals)                                                                             \
    X(probe_fp16)                                                                                  \
    X(probe_largest_group)                                                                         \
    X(probe_many_groups)                                                                           \
    X(probe_sub_groups)                                                                            \
    X(probe_images)                                                                                \
    X(probe_sub_buffers)                                                                           \
    X(probe_rectangles)                                                                            \
    X(probe_series)                                                                                \
    X(probe_binary)                                                                                \
    X(probe_link)                                                                                  \
    X(probe_spirv)                                                                                 \
    X(probe_large_private)                                                                         \
    X(builtin_work_item)                                                                           \
    X(builtin_maths)                                                                               \
    X(builtin_integer)                                                                             \
    X(builtin_common)                                                                              \
    X(builtin_geometric)                                                                           \
    X(builtin_relational)                                                                          \
    X(builtin_conversion)                                                                          \
    X(builtin_load_store)                                                                          \
    X(builtin_shuffle)                                                                             \
    X(builtin_atomic)                                                                              \
    X(builtin_c11_atomic)                                                                          \
    X(builtin_async_copy)                                                                          \
    X(builtin_image)                                                                               \
    X(builtin_sub_group)                                                                           \
    X(generated_known)                                                                             \
    X(generated_kernel)                                                                            \
    X(kernel)

#define CLA_DECLARE_BENCHMARK(name) extern const ClaBenchmark cla_##name;
CLA_BENCHMARKS(CLA_DECLARE_BENCHMARK)

/* Ends with NULL. */
extern const ClaBenchmark *const cla_registry[];
