/* NVIDIA's matrix units, in fp64. A warp of 32 work-items adds A·B to a 16 × 8 matrix, for a depth
 * of
 * 4. With g = lane / 4 and t = lane % 4, a work-item gives A[g][t] and A[g + 8][t] in `a` and
 * B[t][g] in `b`, and holds columns 2t and 2t + 1 of the rows g and g + 8 in `upper` and `lower`.
 *
 * CAPABILITY   the device's; from 90 on, only the taller instruction has the units' full rate */
#if CAPABILITY >= 90
#define MMA(upper, lower, a, b)                                                                    \
    asm volatile("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0,%1,%2,%3}, {%4,%5}, {%6}, " \
                 "{%0,%1,%2,%3};"                                                                  \
                 : "+d"(upper[0]), "+d"(upper[1]), "+d"(lower[0]), "+d"(lower[1])                  \
                 : "d"(a.x), "d"(a.y), "d"(b))
#else
#define HALF_MMA(sums, a, b)                                                                       \
    asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%0,%1};"   \
                 : "+d"(sums[0]), "+d"(sums[1])                                                    \
                 : "d"(a), "d"(b))
#define MMA(upper, lower, a, b)                                                                    \
    HALF_MMA(upper, a.x, b);                                                                       \
    HALF_MMA(lower, a.y, b)
#endif
