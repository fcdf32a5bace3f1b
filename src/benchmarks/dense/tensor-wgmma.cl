/* The matrix product with the instructions of wgmma.cl. Two warp groups take a tile of 128 × 256.
 * Of four slabs in local memory, two are on their way and the units may be reading the others. The
 * arguments are as in tensor-product.cl. */

#define STAGES 4
#define SLAB_BYTES ((TILE_M + TILE_N) * ROW_BYTES)
#define ROWS_AT_ONCE (GROUP / CHUNKS)
#define A_COPIES (TILE_M / ROWS_AT_ONCE)
#define COPIES ((TILE_M + TILE_N) / ROWS_AT_ONCE)

#define FETCH(slab)                                                                                \
    if ((slab) < count) {                                                                          \
        UNROLL                                                                                     \
        for (uint i = 0; i < COPIES; i++)                                                          \
            COPY_ASYNC(own + (slab) % STAGES * SLAB_BYTES + i * ROWS_AT_ONCE * ROW_BYTES,          \
                       (i < A_COPIES ? a : b) + places[i]);                                        \
        a += a_slab_step;                                                                          \
        b += b_slab_step;                                                                          \
    }                                                                                              \
    COMMIT_COPIES;

/* Where in an operand a chunk of the first slab is. A tile that overhangs repeats the last lines.
 */
INLINE uint locate(uint row, uint chunk, uint top, uint lines, uint row_step, bool along)
{
    if (along)
        return min(top + row, lines - 1) * row_step + chunk;
    return row % 64 * row_step + min((top + row / 64 * 64) / 8 + chunk, lines / 8 - 1);
}

KERNEL gemm_tensor(uint m, uint n, uint count, INPUT(uint4) a, uint a_row_step, uint a_slab_step,
                   INPUT(uint4) b, uint b_row_step, uint b_slab_step, OUTPUT(real) c, TALLY)
{
    COUNT_LAUNCH

    uint id = get_local_id(0);
    uint2 corner = find_tile(GROUP_ID, m, n) * (uint2) (TILE_M, TILE_N);
    uint places[COPIES];
    real sums[SUMS];
    uint start;

    CLAIM_LOCAL(start, STAGES * SLAB_BYTES);

    uint own = start + CHUNK_PLACE(id / CHUNKS, id % CHUNKS);
    UNROLL
    for (uint i = 0; i < COPIES; i++) {
        uint row = id / CHUNKS + i * ROWS_AT_ONCE;

        places[i] = i < A_COPIES
                        ? locate(row, id % CHUNKS, corner.x, m, a_row_step, A_ALONG)
                        : locate(row - TILE_M, id % CHUNKS, corner.y, n, b_row_step, B_ALONG);
    }
    FETCH(0)
    FETCH(1)
    CLEAR_SUMS(sums);

    uint slab = 0;
    NO_UNROLL
    do {
        uint rows = start + slab % STAGES * SLAB_BYTES;

        AWAIT_COPIES(1);
        PUBLISH_COPIES;
        FETCH(slab + 2)
        START_PRODUCT(sums, rows + id / WARP * STEP_M * ROW_BYTES, rows + TILE_M * ROW_BYTES);
        AWAIT_ALL_BUT_LAST;
    } while (++slab < count);
    AWAIT_SUMS(sums);

    UNROLL
    for (uint i = 0; i < SUMS; i += 2) {
        uint row = corner.x + id / WARP * STEP_M + SUM_ROW(id % WARP, i);
        uint column = corner.y + SUM_COLUMN(id % WARP, i);
        __global real *to = c + row * n + column;

        if (row >= m || column >= n)
            continue;
        if (n % 2 == 0) {
            *(__global JOIN(REAL, 2) *) to = (JOIN(REAL, 2))(sums[i], sums[i + 1]);
        } else {
            to[0] = sums[i];
            if (column + 1 < n)
                to[1] = sums[i + 1];
        }
    }
}
