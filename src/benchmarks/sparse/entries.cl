/* Reading a matrix's entries, WIDTH at a time.
 *
 * STREAMING   1: under NVIDIA's SDK they are marked as read once, which leaves the caches to x.
 *             2: they also get no room in the first cache, which takes Volta or later */

#define MATRIX INPUT(uintv) columns, INPUT(realv) values, INPUT(real) x

/* For the functions that kernels call. Oclgrind cannot run one that was inlined with `restrict`. */
#define MATRIX_WITHIN                                                                              \
    __global const uintv *columns, __global const realv *values, __global const real *x

typedef WIDE(short) shortv;

#if STREAMING && defined(__NV_CL_C_VERSION) && WIDTH * PRECISION <= 128
#if STREAMING == 2
#define LOAD "ld.global.nc.L1::no_allocate"
#else
#define LOAD "ld.global.cs"
#endif

INLINE uint stream_1(__global const void *from)
{
    uint a;

    asm(LOAD ".b32 %0, [%1];" : "=r"(a) : "l"((ulong) from));
    return a;
}

INLINE uint2 stream_2(__global const void *from)
{
    uint a, b;

    asm(LOAD ".v2.b32 {%0,%1}, [%2];" : "=r"(a), "=r"(b) : "l"((ulong) from));
    return (uint2) (a, b);
}

INLINE uint4 stream_4(__global const void *from)
{
    uint a, b, c, d;

    asm(LOAD ".v4.b32 {%0,%1,%2,%3}, [%4];"
        : "=r"(a), "=r"(b), "=r"(c), "=r"(d)
        : "l"((ulong) from));
    return (uint4) (a, b, c, d);
}

#define READ_COLUMNS(from) JOIN(stream_, WIDTH)(from)

#if PRECISION == 32
#define READ_VALUES(from) JOIN(as_, WIDE(float))(READ_COLUMNS(from))
#elif WIDTH == 1
#define READ_VALUES(from) as_double(stream_2(from))
#else
#define READ_VALUES(from) as_double2(stream_4(from))
#endif

#if WIDTH == 1
#define READ_OFFSETS(from) (*(from))
#elif WIDTH == 2
#define READ_OFFSETS(from) as_short2(stream_1(from))
#else
#define READ_OFFSETS(from) as_short4(stream_2(from))
#endif

#else
#define READ_COLUMNS(from) (*(from))
#define READ_VALUES(from) READ(from)
#define READ_OFFSETS(from) (*(from))
#endif

/* A CPU's gather instruction can be slower than loads of its elements, and a compiler makes none of
 * volatile loads. Those loads then set the pace, so columns are read two at a time. */
#if !GPU_VARIANT && !IN_LANES && defined(__ENDIAN_LITTLE__)
typedef struct __attribute__((packed, aligned(4))) {
    ulong both;
} Pair;

#define X_AT(column) ((__global const volatile real *) x)[column]
#define COLUMN(from, i) (uint)(((__global const Pair *) (from))[(i) / 2].both >> (i) % 2 * 32)
#else
#define X_AT(column) x[column]
#define COLUMN(from, i) ((__global const uint *) (from))[i]
#endif

/* The elements of x at a uintv called `places`. */
#define GATHER_LANE(l) X_AT(LANE(places, l))
#define GATHERED (realv)(LANES(GATHER_LANE))

/* In the passes of ell.cl, a stream ends after a few kilobytes. */
#if PASS
#define AHEAD_BYTES 512
#else
#define AHEAD_BYTES 8192
#endif

/* A CPU fetches ahead by itself, but not far enough. Only an SDK that compiles straight to the
 * CPU's code takes this built-in. */
#if !GPU_VARIANT && defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__))
#define FETCHES_AHEAD 1
#define FETCH_AHEAD(from) __builtin_prefetch((__global const char *) (from) + AHEAD_BYTES)
#else
#define FETCHES_AHEAD 0
#define FETCH_AHEAD(from) (void) 0
#endif
