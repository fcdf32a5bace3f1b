/* The element-wise kernels. Each work-item takes up to ITEMS vectors; the first also takes the
 * elements that are left over. All have the same arguments, and ignore those they do not need. */

#define ELEMENTWISE(name, result)                                                                  \
    KERNEL name(uint n, real a, INPUT(real) x, INPUT(real) y, OUTPUT(real) z, TALLY)               \
    {                                                                                              \
        COUNT_LAUNCH                                                                               \
        FOR_EACH (i, n / WIDTH, ITEMS)                                                             \
            AS_VECTOR(z) = result(AS_VECTOR);                                                      \
        if (GLOBAL_ID == 0)                                                                        \
            for (uint i = n - n % WIDTH; i < n; i++)                                               \
                AS_SCALAR(z) = result(AS_SCALAR);                                                  \
    }
#define AS_VECTOR(array) ((__global realv *) (array))[i]
#define AS_SCALAR(array) (array)[i]

#define COPY(at) at(x)
#define SCALE(at) (a * at(x))
#define ADD(at) (at(x) + at(y))
#define TRIAD(at) (a * at(x) + at(y))
#define AXPY(at) (a * at(x) + at(z))

ELEMENTWISE(copy, COPY)
ELEMENTWISE(scale, SCALE)
ELEMENTWISE(add, ADD)
ELEMENTWISE(triad, TRIAD)
ELEMENTWISE(axpy, AXPY)
