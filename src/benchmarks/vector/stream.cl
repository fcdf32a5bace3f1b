/* The element-wise kernels. Each work-item takes up to ITEMS vectors; the first also takes the
 * elements that are left over. All have the same arguments, and ignore those they do not need.
 *
 * STREAMING   1 to write past the caches if `beyond_caches`. A CPU's ordinary store first reads the
 *             line that it is going to replace */

#define WRITE_BEYOND WRITE
#if STREAMING && defined(__has_builtin)
#if __has_builtin(__builtin_nontemporal_store)
#undef WRITE_BEYOND
#define WRITE_BEYOND(to, vector) __builtin_nontemporal_store(vector, (__global realv *) (to))
#endif
#endif

#define ELEMENTWISE(name, result)                                                                  \
    KERNEL name(uint n, uint beyond_caches, real a, INPUT(real) x, INPUT(real) y, OUTPUT(real) z,  \
                TALLY)                                                                             \
    {                                                                                              \
        COUNT_LAUNCH                                                                               \
        if (!GPU_VARIANT && beyond_caches) {                                                       \
            FOR_EACH (i, n / WIDTH, ITEMS)                                                         \
                WRITE_BEYOND(PLACE(z), result(AS_VECTOR));                                         \
        } else {                                                                                   \
            FOR_EACH (i, n / WIDTH, ITEMS)                                                         \
                WRITE(PLACE(z), result(AS_VECTOR));                                                \
        }                                                                                          \
        if (GLOBAL_ID == 0)                                                                        \
            for (uint i = n - n % WIDTH; i < n; i++)                                               \
                AS_SCALAR(z) = result(AS_SCALAR);                                                  \
    }
#define PLACE(array) ((__global realv *) (array) + i)
#define AS_VECTOR(array) READ(PLACE(array))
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
