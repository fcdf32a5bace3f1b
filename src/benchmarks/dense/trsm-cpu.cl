/* Forward substitution in one diagonal block of L·X = B, of up to DIAGONAL rows from `top` on. A
 * work-item holds a vector's worth of columns in registers. ALIGNED says
 * that the order is a multiple of WIDTH. */

#if ALIGNED
#define LOAD_ROW *(__global realv *) (row + column)
#define STORE_ROW LOAD_ROW = solved[i]
#else
#define LOAD_LANE(l) row[min(column + 0x##l, n - 1)]
#define LOAD_ROW (realv)(LANES(LOAD_LANE))
#define STORE_LANE(l) (column + 0x##l < n ? row[column + 0x##l] = LANE(solved[i], l) : 0)
#define STORE_ROW LANES(STORE_LANE)
#endif

KERNEL trsm_diagonal(uint n, uint top, INPUT(real) lower, OUTPUT(real) x, TALLY)
{
    COUNT_LAUNCH

    uint column = GLOBAL_ID * WIDTH;
    realv solved[DIAGONAL];

    if (column >= n)
        return;
    UNROLL
    for (uint i = 0; i < DIAGONAL; i++) {
        __global real *row = x + min(top + i, n - 1) * n;

        solved[i] = LOAD_ROW;
    }
    UNROLL
    for (uint i = 0; i < DIAGONAL; i++) {
        if (top + i < n) {
            __global const real *factors = lower + (top + i) * n + top;
            __global real *row = x + (top + i) * n;

            UNROLL
            for (uint k = 0; k < DIAGONAL; k++) {
                if (k < i)
                    solved[i] -= factors[k] * solved[k];
            }
            solved[i] /= factors[i];
            STORE_ROW;
        }
    }
}
