/* A step on NVIDIA's matrix units, as units.cl describes it, with the instructions of ptx.cl. */

#define SUM_ROW(lane, i) ((lane) / 4 + (i) / 2 * 8)
#define SUM_COLUMN(lane, i) ((lane) % 4 * 2 + (i) % 2)

#if IS_FP64
typedef double a_piece, b_piece;

#define A_PIECES 4
#define A_LINE(lane, i) ((lane) / 4 + (i) % 2 * 8)
#define A_BYTE(lane, i) ((lane) % 4 * 8 + (i) / 2 * 32)
#define B_PIECES 2
#define B_LINE(lane, i) ((lane) / 4)
#define B_BYTE(lane, i) ((lane) % 4 * 8 + (i) *32)
#define MULTIPLY(sums, a, b) MMA(sums.each, a[0], a[1], a[2], a[3], b[0], b[1])

#else
typedef uint4 a_piece, b_piece;

#undef LOAD_PIECE
#define LOAD_PIECE LOAD_MATRICES
#define A_PIECES 2
#define A_LINE(lane, i) ((lane) % 16)
#define A_BYTE(lane, i) ((lane) / 16 * 16 + (i) *32)
#define B_PIECES 1
#define B_LINE(lane, i) ((lane) % 8)
#define B_BYTE(lane, i) ((lane) / 8 * 16)
#define MULTIPLY(sums, a, b)                                                                       \
    MMA(sums.each, a[0].x, a[0].y, a[0].z, a[0].w, b[0].x, b[0].y);                                \
    MMA(sums.each, a[1].x, a[1].y, a[1].z, a[1].w, b[0].z, b[0].w)
#endif
