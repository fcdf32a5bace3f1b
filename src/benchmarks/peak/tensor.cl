/* Each warp adds one step's product to CHAINS matrices of its own, again and again. `seeds` holds
 * the lines of A and then those of B. */

#define PIECE(type, line, byte)                                                                    \
    ((__local type *) ((__local uchar *) lines + (line) *STEP_BYTES + (byte)))
#define CHUNKS ((STEP_M + STEP_N) * STEP_BYTES / 16)

KERNEL peak_tensor(uint turns, INPUT(uint4) seeds, OUTPUT(real) results, TALLY)
{
    COUNT_LAUNCH

    __local uint4 lines[CHUNKS];
    uint lane = get_local_id(0) % WARP;
    a_piece a[A_PIECES];
    b_piece b[B_PIECES];
    Sums sums[CHAINS];

    for (uint i = get_local_id(0); i < CHUNKS; i += GROUP)
        lines[i] = seeds[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLL
    for (uint i = 0; i < A_PIECES; i++)
        LOAD_PIECE(a[i], PIECE(a_piece, A_LINE(lane, i), A_BYTE(lane, i)));
    UNROLL
    for (uint i = 0; i < B_PIECES; i++)
        LOAD_PIECE(b[i], PIECE(b_piece, STEP_M + B_LINE(lane, i), B_BYTE(lane, i)));
    UNROLL
    for (uint chain = 0; chain < CHAINS; chain++)
        sums[chain].all = (real) chain;
    for (; turns > 0; turns--) {
        UNROLL
        for (uint chain = 0; chain < CHAINS; chain++) {
            MULTIPLY(sums[chain], a, b);
        }
    }
    UNROLL
    for (uint chain = 0; chain < CHAINS; chain++) {
        uint top = (GLOBAL_ID / WARP * CHAINS + chain) * STEP_M;

        UNROLL
        for (uint i = 0; i < SUMS; i++)
            results[(top + SUM_ROW(lane, i)) * STEP_N + SUM_COLUMN(lane, i)] = sums[chain].each[i];
    }
}
