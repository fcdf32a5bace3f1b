/* A step on NVIDIA's matrix units, as units.cl describes it: two of ptx.cl's MMA side by side. */

#define SUM_ROW(lane, i) ((lane) / 4 + (i) / 2 % 2 * 8)
#define SUM_COLUMN(lane, i) ((i) / 4 * 8 + (lane) % 4 * 2 + (i) % 2)

#if IS_FP64
typedef double a_piece, b_piece;

#define A_PIECES 2
#define A_LINE(lane, i) ((lane) / 4 + (i) *8)
#define A_BYTE(lane, i) ((lane) % 4 * 8)
#define B_PIECES A_PIECES
#define B_LINE A_LINE
#define B_BYTE A_BYTE
#define MULTIPLY(sums, a, b)                                                                       \
    MMA(sums.each, a[0], a[1], b[0]);                                                              \
    MMA((sums.each + 4), a[0], a[1], b[1])

#else
typedef uint4 a_piece, b_piece;

#undef LOAD_PIECE
#define LOAD_PIECE LOAD_MATRICES
#define A_PIECES 1
#define A_LINE(lane, i) ((lane) % 16)
#define A_BYTE(lane, i) ((lane) / 16 * 16)
#define B_PIECES 1
#define B_LINE(lane, i) ((lane) / 16 * 8 + (lane) % 8)
#define B_BYTE(lane, i) ((lane) / 8 % 2 * 16)
#define MULTIPLY(sums, a, b)                                                                       \
    MMA(sums.each, a[0].x, a[0].y, a[0].z, a[0].w, b[0].x, b[0].y);                                \
    MMA((sums.each + 4), a[0].x, a[0].y, a[0].z, a[0].w, b[0].z, b[0].w)
#endif
