/* A step on the matrix units of AMD's RDNA 3 and 4, as units.cl describes it. On RDNA 3, both
 * halves of a wavefront give whole lines; on RDNA 4 each gives a half of them.
 *
 * GENERATION   11 or 12, as in gfx1100 and gfx1200 */

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

typedef uint4 a_piece, b_piece;

#define A_LINE(lane, i) ((lane) % 16)
#define B_LINE A_LINE
#define B_BYTE A_BYTE
#define B_PIECES A_PIECES
#define SUM_COLUMN(lane, i) ((lane) % 16)

#if GENERATION == 11
#define A_PIECES 2
#define A_BYTE(lane, i) (16 * (i))
#define SUM_ROW(lane, i) (2 * (i) + (lane) / 16)
#define BOTH(x) (uint8)(x[0], x[1])
#define INTEGERS(sums, a, b)                                                                       \
    __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32(true, as_int4(a), true, as_int4(b), sums, false)
#if IS_FP16
#define MULTIPLY(sums, a, b)                                                                       \
    sums.all = __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(as_half16(BOTH(a)), as_half16(BOTH(b)),  \
                                                          sums.all)
#elif IS_BF16
#define MULTIPLY(sums, a, b)                                                                       \
    sums.all = __builtin_amdgcn_wmma_f32_16x16x16_bf16_w32(as_short16(BOTH(a)),                    \
                                                           as_short16(BOTH(b)), sums.all)
#else
#define MULTIPLY(sums, a, b) sums.all = INTEGERS(INTEGERS(sums.all, a[0], b[0]), a[1], b[1])
#endif

#else
#define A_PIECES 1
#define A_BYTE(lane, i) ((lane) / 16 * 16)
#define SUM_ROW(lane, i) ((lane) / 16 * 8 + (i))
#define INTEGERS(sums, a, b)                                                                       \
    __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32_gfx12(true, as_int2(a), true, as_int2(b), sums,     \
                                                     false)
#if IS_FP16
#define MULTIPLY(sums, a, b)                                                                       \
    sums.all =                                                                                     \
        __builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12(as_half8(a[0]), as_half8(b[0]), sums.all)
#elif IS_BF16
#define MULTIPLY(sums, a, b)                                                                       \
    sums.all = __builtin_amdgcn_wmma_f32_16x16x16_bf16_w32_gfx12(as_short8(a[0]), as_short8(b[0]), \
                                                                 sums.all)
#else
#define MULTIPLY(sums, a, b)                                                                       \
    sums.all = INTEGERS(INTEGERS(sums.all, a[0].lo, b[0].lo), a[0].hi, b[0].hi)
#endif
#endif
