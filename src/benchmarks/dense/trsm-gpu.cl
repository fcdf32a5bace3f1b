/* Solves a panel of L·X = B on a GPU: up to GROUP rows from `top` on, in one launch. A work-group
 * takes STRIP columns, and each work-item holds one row of those. Block by block of DIAGONAL rows,
 * a work-item for each column substitutes, and then all the rows below are brought up to date.
 * WIDTH divides the order, STRIP and DIAGONAL. */

#define ACROSS (STRIP / WIDTH)
#define ALONG (DIAGONAL / WIDTH)
#define SCALARS(vectors) ((__local real *) (vectors))
#define UPDATE(l) own[j] -= LANE(factors[k], l) * strip[k * WIDTH + 0x##l][j]

KERNEL trsm_diagonal(uint n, uint top, INPUT(real) lower, OUTPUT(real) x, TALLY)
{
    COUNT_LAUNCH

    __local realv block[DIAGONAL][ALONG + 1];
    __local realv strip[DIAGONAL][ACROSS + 1];
    realv own[ACROSS], factors[ALONG];

    uint id = get_local_id(0);
    uint rows = min((uint) GROUP, n - top);
    uint left = GROUP_ID * STRIP;

    UNROLL
    for (uint j = 0; j < ACROSS; j++) {
        uint column = left + j * WIDTH;

        own[j] =
            id < rows && column < n ? *(__global realv *) (x + (top + id) * n + column) : (realv) 0;
    }
    lower += (top + min(id, rows - 1)) * n;

    NO_UNROLL
    for (uint first = 0; first < rows; first += DIAGONAL) {
        if (id >= first) {
            UNROLL
            for (uint k = 0; k < ALONG; k++)
                factors[k] =
                    *(__global const realv *) (lower + min(top + first + k * WIDTH, n - WIDTH));
        }
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        if (id - first < DIAGONAL) {
            uint i = id - first;

            UNROLL
            for (uint j = 0; j < ACROSS; j++)
                strip[i][j] = own[j];
            UNROLL
            for (uint k = 0; k < ALONG; k++)
                block[i][k] = factors[k];
            SCALARS(block[i])[i] = 1 / SCALARS(block[i])[i];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id < STRIP) {
            real solved[DIAGONAL];

            UNROLL
            for (uint i = 0; i < DIAGONAL; i++)
                solved[i] = SCALARS(strip[i])[id];
            UNROLL
            for (uint i = 0; i < DIAGONAL; i++) {
                UNROLL
                for (uint k = 0; k < DIAGONAL; k++) {
                    if (k < i)
                        solved[i] -= SCALARS(block[i])[k] * solved[k];
                }
                solved[i] *= SCALARS(block[i])[i];
            }
            UNROLL
            for (uint i = 0; i < DIAGONAL; i++)
                SCALARS(strip[i])[id] = solved[i];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint place = id; place < DIAGONAL * STRIP; place += GROUP) {
            uint i = place / STRIP, j = place % STRIP;

            if (first + i < rows && left + j < n)
                x[(top + first + i) * n + left + j] = SCALARS(strip[i])[j];
        }
        if (id >= first + DIAGONAL) {
            UNROLL
            for (uint k = 0; k < ALONG; k++) {
                UNROLL
                for (uint j = 0; j < ACROSS; j++)
                    LANES(UPDATE);
            }
        }
    }
}
