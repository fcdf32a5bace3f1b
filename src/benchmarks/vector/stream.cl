/* The element-wise kernels. Each work-item takes up to ITEMS vectors; the first also takes the
 * elements that are left over. All have the same arguments, and ignore those they do not need.
 *
 * STREAMING   1 to write past the caches if `beyond_caches`. A CPU's ordinary store first reads the
 *             line that it is going to replace
 * ONLY_COPY, ONLY_AXPY   1 for a job whose parameters no other shares. PoCL compiles every kernel
 *             of a program whose binary is kept */

#define WRITE_BEYOND WRITE
#if STREAMING && defined(__has_builtin)
#if __has_builtin(__builtin_nontemporal_store)
#undef WRITE_BEYOND
#define WRITE_BEYOND(to, vector) __builtin_nontemporal_store(vector, (__global realv *) (to))
#endif
#endif

/* With a single input, a core has too few reads under way by itself. With two, this loses as often
 * as it gains. Only a compiler for a CPU takes the built-in. */
#if STREAMING && WIDTH * PRECISION == 512 && defined(__clang__) && defined(__x86_64__)
#define FETCH_AHEAD(from) __builtin_prefetch((__global const char *) (from) + 4096)
#else
#define FETCH_AHEAD(from) (void) 0
#endif

#define ELEMENTWISE(name, result, inputs)                                                          \
    KERNEL name(uint n, uint beyond_caches, real a, INPUT(real) x, INPUT(real) y,                  \
                OUTPUT(real) z VIEWS(x, y), TALLY)                                                 \
    {                                                                                              \
        COUNT_LAUNCH                                                                               \
        if (!GPU_VARIANT && beyond_caches) {                                                       \
            FOR_EACH (i, n / WIDTH, ITEMS) {                                                       \
                if (inputs == 1)                                                                   \
                    FETCH_AHEAD(PLACE(x));                                                         \
                WRITE_BEYOND(PLACE(z), result(AS_VECTOR));                                         \
            }                                                                                      \
        } else {                                                                                   \
            FOR_EACH (i, n / WIDTH, ITEMS)                                                         \
                WRITE(PLACE(z), result(AS_VECTOR));                                                \
        }                                                                                          \
        if (GLOBAL_ID == 0)                                                                        \
            for (uint i = n - n % WIDTH; i < n; i++)                                               \
                AS_SCALAR(z) = result(AS_SCALAR);                                                  \
    }
#define PLACE(array) ((__global realv *) (array) + i)
#define AS_VECTOR(array) VECTOR_OF_##array
#define VECTOR_OF_x VECTOR_AT(x, i)
#define VECTOR_OF_y VECTOR_AT(y, i)
#define VECTOR_OF_z READ(PLACE(z))
#define AS_SCALAR(array) (array)[i]

#define COPY(at) at(x)
#define SCALE(at) (a * at(x))
#define ADD(at) (at(x) + at(y))
#define TRIAD(at) (a * at(x) + at(y))
#define AXPY(at) (a * at(x) + at(z))

#if !ONLY_AXPY
ELEMENTWISE(copy, COPY, 1)
#endif
#if !ONLY_AXPY && !ONLY_COPY
ELEMENTWISE(scale, SCALE, 1)
ELEMENTWISE(add, ADD, 2)
ELEMENTWISE(triad, TRIAD, 2)
#endif
#if !ONLY_COPY
ELEMENTWISE(axpy, AXPY, 2)
#endif
