/* What a C programmer would write, for OpenMP to thread and vectorise. */
#include <stddef.h>

#define LOOPS(real)                                                                                \
    void axpy_##real(size_t n, const real *x, real *y);                                            \
    void axpy_##real(size_t n, const real *x, real *y)                                             \
    {                                                                                              \
        _Pragma("omp parallel for simd") for (size_t i = 0; i < n; i++) y[i] += (real) 0.7 * x[i]; \
    }                                                                                              \
                                                                                                   \
    real dot_##real(size_t n, const real *x, const real *y);                                       \
    real dot_##real(size_t n, const real *x, const real *y)                                        \
    {                                                                                              \
        real sum = 0;                                                                              \
                                                                                                   \
        _Pragma("omp parallel for simd reduction(+ : sum)") for (size_t i = 0; i < n; i++) sum +=  \
            x[i] * y[i];                                                                           \
        return sum;                                                                                \
    }

LOOPS(float)
LOOPS(double)
