/* Goes ahead of every kernel file.
 *
 * PRECISION     16, 32 or 64, or 0 for 32-bit integers
 * WIDTH         the lanes of realv and uintv: 1, 2, 4, 8 or 16
 * GROUP         the work-items of a group: a power of two, and 1 in the CPU variant
 * GPU_VARIANT   0: a work-item is a thread with a contiguous block of its own, and no local memory
 *               1: neighbouring work-items read neighbouring addresses, and share local memory
 * IN_LANES      1: as the CPU variant, for an SDK that runs a group in the lanes of one vector
 *
 * Kernels keep to OpenCL C 1.1 and avoid what real SDKs break on: static functions, vload, vstore,
 * atomics, fma(), initialisers for private arrays, and more than 65,535 loop turns in one
 * work-item. */

#if PRECISION == 64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define REAL double
#elif PRECISION == 32
#define REAL float
#elif PRECISION == 16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define REAL half
#elif IS_INT8
#define REAL int
#else
#define REAL uint
#endif

#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)

/* LANES(f) is f(0), f(1), … with hexadecimal digits: 0x##l is the index and LANE(v, l) the lane. */
#define LANES_1(each) each(0)
#define LANES_2(each) LANES_1(each), each(1)
#define LANES_4(each) LANES_2(each), each(2), each(3)
#define LANES_8(each) LANES_4(each), each(4), each(5), each(6), each(7)
#define LANES_16(each)                                                                             \
    LANES_8(each), each(8), each(9), each(a), each(b), each(c), each(d), each(e), each(f)
#define LANES(each) JOIN(LANES_, WIDTH)(each)

#if WIDTH == 1
#define WIDE(type) type
#define LANE(vector, l) (vector)
#else
#define WIDE(type) JOIN(type, WIDTH)
#define LANE(vector, l) (vector).s##l
#endif

typedef REAL real;
typedef WIDE(REAL) realv;
typedef WIDE(uint) uintv;

/* READ and WRITE move the vector at a pointer to global memory. In lanes, each part of a vector is
 * moved for one lane at a time, so the parts should be as wide as can be. */
#if IN_LANES && WIDTH * PRECISION == 128
#define CARRIER ulong2
#elif IN_LANES && WIDTH * PRECISION == 256
#define CARRIER ulong4
#endif
#ifdef CARRIER
#define READ(from) JOIN(as_, WIDE(REAL))(*(__global const CARRIER *) (from))
#define WRITE(to, vector) *(__global CARRIER *) (to) = JOIN(as_, CARRIER)(vector)
#else
#define READ(from) (*(__global const realv *) (from))
#define WRITE(to, vector) *(__global realv *) (to) = (vector)
#endif

/* Unless it is told otherwise, a recent LLVM for x86 splits vectors of 512 bits in two. */
#if !GPU_VARIANT && WIDTH * PRECISION == 512 && defined(__clang__) && __clang_major__ >= 7
#define WHOLE_VECTORS __attribute__((min_vector_width(512)))
#else
#define WHOLE_VECTORS
#endif

#define KERNEL __kernel WHOLE_VECTORS __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
#define INLINE __attribute__((always_inline))
#define UNROLL _Pragma("unroll")
#define NO_UNROLL _Pragma("unroll 1")
#define INPUT(type) __global const type *restrict
#define OUTPUT(type) __global type *restrict

/* Every kernel's arguments end with TALLY, and its body starts with COUNT_LAUNCH, by which the host
 * knows that each launch ran over its whole range. Counted back from the last, one group in every
 * 2^tally_shift is a witness, at a place among them that moves on each time; so is the first group.
 * A GPU need not wait for an atomic, and Clover, which has OpenCL 1.1, cannot build one. */
#define TALLY OUTPUT(uint) tally, uint last_group, uint tally_shift, uint first_group
#if GPU_VARIANT && __OPENCL_VERSION__ >= 120
#define COUNT_AT(place) atomic_inc(tally + (place))
#else
#define COUNT_AT(place) tally[place]++
#endif
#define COUNT_LAUNCH                                                                               \
    if (get_local_id(0) == 0) {                                                                    \
        uint back = last_group - GROUP_ID, witness = back >> tally_shift;                          \
                                                                                                   \
        if (((back ^ witness) & ((1u << tally_shift) - 1)) == 0 && witness < 64)                   \
            COUNT_AT(witness);                                                                     \
        if (GROUP_ID == 0)                                                                         \
            COUNT_AT(64);                                                                          \
    }

/* A long launch on a GPU is cut into pieces, each of which starts at `first_group`. So kernels ask
 * these, not get_group_id() and get_global_id(). Several SDKs get a global offset wrong. */
#define GROUP_ID (first_group + (uint) get_group_id(0))
#define GLOBAL_ID (GROUP_ID * GROUP + (uint) get_local_id(0))

/* A team shares a piece of work. It is the group in the GPU variant, and else one work-item. */
#if GPU_VARIANT
#define TEAM GROUP
#define TEAM_ID GROUP_ID
#define MEMBER_ID ((uint) get_local_id(0))
#else
#define TEAM 1
#define TEAM_ID GLOBAL_ID
#define MEMBER_ID 0
#endif

#define DIVIDE_UP(dividend, divisor) (((dividend) + (divisor) -1) / (divisor))

/* Runs over this work-item's share, of at most `items`, of the indices below `count`. */
#if GPU_VARIANT || IN_LANES
#define FOR_EACH(i, count, items)                                                                  \
    for (uint turn = 0, i = GROUP_ID * (GROUP * (items)) + get_local_id(0);                        \
         turn < (items) && i < (count); turn++, i += GROUP)
#else
#define FOR_EACH(i, count, items)                                                                  \
    for (uint i = GLOBAL_ID * (items), end = min(i + (items), (uint) (count)); i < end; i++)
#endif

INLINE real lane_sum(realv vector)
{
    real sum = 0;

#define ADD_LANE(l) sum += LANE(vector, l)
    LANES(ADD_LANE);
    return sum;
}

/* Gives the team's first member the sum of everyone's `value`, which must be a variable. It
 * declares local memory, so it belongs in a kernel's outermost block. */
#if GPU_VARIANT
#define TEAM_SUM(value)                                                                            \
    __local real shared[GROUP];                                                                    \
    shared[get_local_id(0)] = value;                                                               \
    for (uint reach = GROUP / 2; reach > 0; reach /= 2) {                                          \
        barrier(CLK_LOCAL_MEM_FENCE);                                                              \
        if (get_local_id(0) < reach)                                                               \
            shared[get_local_id(0)] = value += shared[get_local_id(0) + reach];                    \
    }
#else
#define TEAM_SUM(value)
#endif
