/* A step on Intel's matrix units, as units.cl describes it. A sub-group's work-items share out each
 * of A's 8 rows, and each has one column of B and of the sums. */

#undef KERNEL
#define KERNEL                                                                                     \
    __kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))                                    \
    __attribute__((intel_reqd_sub_group_size(WARP))) void

#define FEW_REGISTERS

#if WARP == 8
#define A_WORD int
#else
#define A_WORD short
#endif

typedef A_WORD a_piece;
typedef int4 b_piece;

#define A_PIECES 8
#define A_LINE(lane, i) (i)
#define A_BYTE(lane, i) ((lane) * (STEP_BYTES / WARP))
#define B_PIECES 2
#define B_LINE(lane, i) (lane)
#define B_BYTE(lane, i) (16 * (i))
#define SUM_ROW(lane, i) (i)
#define SUM_COLUMN(lane, i) (lane)

#if IS_FP16
#define DPAS intel_sub_group_f16_f16_matrix_mad_k16
#elif IS_BF16
#define DPAS intel_sub_group_bf16_bf16_matrix_mad_k16
#else
#define DPAS intel_sub_group_i8_i8_matrix_mad_k32
#endif

#define MULTIPLY(sums, a, b)                                                                       \
    sums.all = DPAS((JOIN(A_WORD, 8))(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7]),             \
                    (int8) (b[0], b[1]), sums.all)
