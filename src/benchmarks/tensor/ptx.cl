/* NVIDIA's instructions, as inline PTX.
 *
 * MMA adds A·B to a warp's 16 × 8 sums. With g = lane / 4 and t = lane % 4, a work-item gives words
 * t and t + 4 of A's row g in a0 and a2, those of row g + 8 in a1 and a3, and those of B's column g
 * in b0 and b1. A word is 32 bits of values; in fp64 it is one value, and there are no words t + 4.
 * The work-item holds columns 2t and 2t + 1 of the rows g and g + 8.
 *
 * GENERATION   the compute capability, as 90 for 9.0; older ones make MMA of several smaller
 * instructions */

#define DEEP_MMA(form, sum, word, s, a0, a1, a2, a3, b0, b1)                                       \
    asm volatile("mma.sync.aligned." form " {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, "               \
                 "{%0,%1,%2,%3};"                                                                  \
                 : sum(s[0]), sum(s[1]), sum(s[2]), sum(s[3])                                      \
                 : word(a0), word(a1), word(a2), word(a3), word(b0), word(b1))

#define SHALLOW_MMA(form, sum, word, s, a0, a1, b)                                                 \
    asm volatile("mma.sync.aligned." form " {%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3};"          \
                 : sum(s[0]), sum(s[1]), sum(s[2]), sum(s[3])                                      \
                 : word(a0), word(a1), word(b))

#define SMALL_MMA(form, sum, word, s0, s1, a, b)                                                   \
    asm volatile("mma.sync.aligned." form " {%0,%1}, {%2}, {%3}, {%0,%1};"                         \
                 : sum(s0), sum(s1)                                                                \
                 : word(a), word(b))

#define SMALL_MMAS(form, sum, word, s, a0, a1, b)                                                  \
    SMALL_MMA(form, sum, word, s[0], s[1], a0, b);                                                 \
    SMALL_MMA(form, sum, word, s[2], s[3], a1, b)

#if IS_FP64 && GENERATION >= 90
#define MMA(s, a0, a1, b) SHALLOW_MMA("m16n8k4.row.col.f64.f64.f64.f64", "+d", "d", s, a0, a1, b)
#elif IS_FP64
#define MMA(s, a0, a1, b) SMALL_MMAS("m8n8k4.row.col.f64.f64.f64.f64", "+d", "d", s, a0, a1, b)
#elif IS_INT8 && GENERATION >= 80
#define MMA(s, a0, a1, a2, a3, b0, b1)                                                             \
    DEEP_MMA("m16n8k32.row.col.s32.s8.s8.s32", "+r", "r", s, a0, a1, a2, a3, b0, b1)
#elif IS_INT8
#define MMA(s, a0, a1, a2, a3, b0, b1)                                                             \
    SMALL_MMAS("m8n8k16.row.col.s32.s8.s8.s32", "+r", "r", s, a0, a1, b0);                         \
    SMALL_MMAS("m8n8k16.row.col.s32.s8.s8.s32", "+r", "r", s, a2, a3, b1)
#elif IS_TF32
#define MMA(s, a0, a1, a2, a3, b0, b1)                                                             \
    DEEP_MMA("m16n8k8.row.col.f32.tf32.tf32.f32", "+f", "r", s, a0, a1, a2, a3, b0, b1)
#elif IS_BF16
#define MMA(s, a0, a1, a2, a3, b0, b1)                                                             \
    DEEP_MMA("m16n8k16.row.col.f32.bf16.bf16.f32", "+f", "r", s, a0, a1, a2, a3, b0, b1)
#elif GENERATION >= 80
#define MMA(s, a0, a1, a2, a3, b0, b1)                                                             \
    DEEP_MMA("m16n8k16.row.col.f32.f16.f16.f32", "+f", "r", s, a0, a1, a2, a3, b0, b1)
#else
#define MMA(s, a0, a1, a2, a3, b0, b1)                                                             \
    SHALLOW_MMA("m16n8k8.row.col.f32.f16.f16.f32", "+f", "r", s, a0, a1, b0);                      \
    SHALLOW_MMA("m16n8k8.row.col.f32.f16.f16.f32", "+f", "r", s, a2, a3, b1)
#endif

/* Each 8 work-items name 8 rows of 16 bytes in local memory. From each of the four sets, a
 * work-item gets word t of row g. */
#define LOAD_MATRICES(to, from)                                                                    \
    {                                                                                              \
        uint x, y, z, w;                                                                           \
                                                                                                   \
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"               \
                     : "=r"(x), "=r"(y), "=r"(z), "=r"(w)                                          \
                     : "r"((uint) (size_t) (from))                                                 \
                     : "memory");                                                                  \
        to = (uint4) (x, y, z, w);                                                                 \
    }

/* Copies 16 bytes to local memory in the background. COMMIT_COPIES closes a batch, and AWAIT_COPIES
 * waits until no more than the last `open` batches are under way. */
#if GENERATION >= 80
#define COPY_ASYNC(to, from)                                                                       \
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"((uint) (size_t) (to)),          \
                 "l"((size_t) (from))                                                              \
                 : "memory")
#define COMMIT_COPIES asm volatile("cp.async.commit_group;" ::: "memory")
#define AWAIT_COPIES(open) asm volatile("cp.async.wait_group %0;" ::"n"(open) : "memory")
#endif
