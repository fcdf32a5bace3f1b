/* The matrix product for GPUs, which pack-gpu.cl or direct-gpu.cl feeds slab by slab.
 *
 * TILE_M, TILE_N   a work-group's part of C
 * TILE_K           the depth that it holds in local memory, twice over; even
 * OWN_M, OWN_N     a work-item's part of C, in multiples of WIDTH
 * PATCH_N          neighbouring work-items cover a patch of C that is this many of them wide
 * TURN_SLABS       the slabs of TILE_K in one turn of the main loop: 1 or 2
 * SERPENTINE       1 to update C row by row in alternate directions, so that each multiply-add
 *                  shares an operand with the one before
 * EARLY_FETCH      1 to fetch ahead of the barrier. A compiler cannot then put the fetch off until
 *                  it is needed, but its registers are taken all the time
 * ALWAYS_PACK      1 if no tile is cut into parts, which saves registers
 * EVEN_C           1 if the rows of C are of whole vectors
 * UNEVEN_C         1 to store through local memory, since they are not
 *
 * A group with more work-items than cover its tile has several layers of them. Each takes an even
 * number of every slab's steps, and they add up their sums as they store through local memory. To
 * store that way, the layers together must have no more work-items down than twice TILE_K. */

#define ITEMS_M (TILE_M / OWN_M)
#define ITEMS_N (TILE_N / OWN_N)
#define LAYERS (GROUP / (ITEMS_M * ITEMS_N))
#define STEPS (TILE_K / LAYERS)

#define LOAD_STEP(k)                                                                               \
    UNROLL                                                                                         \
    for (uint i = 0; i < OWN_M / WIDTH; i++)                                                       \
        a_own[(k) % 2][i] = a_slabs[now][(layer * STEPS + (k)) * A_PITCH + i * ITEMS_M + down];    \
    UNROLL                                                                                         \
    for (uint j = 0; j < OWN_N / WIDTH; j++)                                                       \
        b_own[(k) % 2][j] = b_slabs[now][(layer * STEPS + (k)) * B_PITCH + j * ITEMS_N + across];

#if SERPENTINE
#define SCALAR(vectors, index) ((real *) &(vectors)[(index) / WIDTH])[(index) % WIDTH]
#define UPDATE(k)                                                                                  \
    UNROLL                                                                                         \
    for (uint turn = 0; turn < OWN_M * OWN_N; turn++) {                                            \
        uint i = turn / OWN_N, j = i % 2 ? OWN_N - 1 - turn % OWN_N : turn % OWN_N;                \
                                                                                                   \
        SCALAR(sums[i], j) += SCALAR(a_own[k % 2], i) * SCALAR(b_own[k % 2], j);                   \
    }
#else
#define UPDATE_ROW(l) sums[i * WIDTH + 0x##l][j] += LANE(a_own[k % 2][i], l) * b_own[k % 2][j]
#define UPDATE(k)                                                                                  \
    UNROLL                                                                                         \
    for (uint i = 0; i < OWN_M / WIDTH; i++) {                                                     \
        UNROLL                                                                                     \
        for (uint j = 0; j < OWN_N / WIDTH; j++)                                                   \
            LANES(UPDATE_ROW);                                                                     \
    }
#endif

#define STAGED_ROW(row) (b_slabs[(row) / TILE_K] + (row) % TILE_K * B_PITCH)
#define STAGED_VALUES DIVIDE_UP(OWN_N, LAYERS)
#define FIND_STAGED(i, j)                                                                          \
    uint from = (id + j * GROUP) / TILE_N, place = (id + j * GROUP) % TILE_N;                      \
    uint row = share.top + (i / WIDTH * ITEMS_M + from) * WIDTH + i % WIDTH;                       \
    __global real *to = c + (offset + row * stride + share.left + place);                          \
    bool inside = from < ITEMS_M && row < m && share.left + place < n;

#define STORE_LANE(l)                                                                              \
    (column + 0x##l < n ? to[0x##l] = keep ? to[0x##l] + LANE(value, l) : LANE(value, l) : 0)

/* C = factor·A·B, plus C if `keep`. A work-group takes one share, as in shares.cl, and a part has
 * `part_depth` of the depth. */
KERNEL gemm_multiply(uint m, uint n, uint depth, uint whole, uint part_depth, OPERAND(a),
                     OPERAND(b), __global real *parts, __global real *c, uint offset, uint stride,
                     real factor, uint keep, TALLY)
{
    COUNT_LAUNCH

    __local realv a_slabs[2][TILE_K * A_PITCH];
    __local realv b_slabs[2][TILE_K * B_PITCH];
    realv a_own[2][OWN_M / WIDTH], b_own[2][OWN_N / WIDTH];
    realv sums[OWN_M][OWN_N / WIDTH];

    uint id = get_local_id(0);
    uint layer = LAYERS > 1 ? id / (ITEMS_M * ITEMS_N) : 0;
    uint down = id / PATCH_N % ITEMS_M;
    uint across = id / (PATCH_N * ITEMS_M) * PATCH_N + id % PATCH_N - layer * ITEMS_N;
    uint now = 0;

    UNROLL
    for (uint i = 0; i < OWN_M; i++) {
        UNROLL
        for (uint j = 0; j < OWN_N / WIDTH; j++)
            sums[i][j] = 0;
    }

    Share share = find_share(GROUP_ID, whole, 1, m, n);
    START_SLABS
    FETCH_SLAB
    TRIM_FIRST_SLAB
    SHARE_SLAB
#if EARLY_FETCH
    NEXT_SLAB(slabs > 1)
    FETCH_SLAB
#endif
    barrier(CLK_LOCAL_MEM_FENCE);
    LOAD_STEP(0)

    /* Both loads run one ahead of the arithmetic. The last turns fetch the last slab again. */
#if TURN_SLABS == 2
#pragma unroll 2
#endif
    for (; slabs > 0; slabs--) {
#if !EARLY_FETCH
        NEXT_SLAB(slabs > 1)
        FETCH_SLAB
#endif
        UNROLL
        for (uint k = 0; k < STEPS; k++) {
            if (k == STEPS - 1) {
                now ^= 1;
                SHARE_SLAB
#if EARLY_FETCH
                NEXT_SLAB(slabs > 2)
                FETCH_SLAB
#endif
                barrier(CLK_LOCAL_MEM_FENCE);
            }
            LOAD_STEP((k + 1) % STEPS)
            UPDATE(k)
        }
    }

#if !ALWAYS_PACK
    if (GROUP_ID >= whole) {
        c = parts;
        offset = PART_OFFSET(GROUP_ID, whole, share);
        stride = TILE_N;
        keep = false;
    }
#endif
#if UNEVEN_C || LAYERS > 1
    UNROLL
    for (uint i = 0; i < OWN_M; i++) {
        real kept[STAGED_VALUES];

        /* Between the stores, each of these loads would have to wait for the one before. */
        UNROLL
        for (uint j = 0; j < STAGED_VALUES; j++) {
            FIND_STAGED(i, j)
            kept[j] = keep && inside ? *to : 0;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        UNROLL
        for (uint j = 0; j < OWN_N / WIDTH; j++)
            STAGED_ROW(layer * ITEMS_M + down)[j * ITEMS_N + across] = factor * sums[i][j];
        barrier(CLK_LOCAL_MEM_FENCE);
        UNROLL
        for (uint j = 0; j < STAGED_VALUES; j++) {
            FIND_STAGED(i, j)
            real value = kept[j];

            UNROLL
            for (uint l = 0; l < LAYERS; l++)
                value += ((__local real *) STAGED_ROW(l * ITEMS_M + from % ITEMS_M))[place];
            if (inside)
                *to = value;
        }
    }
#else
    UNROLL
    for (uint i = 0; i < OWN_M; i++) {
        UNROLL
        for (uint j = 0; j < OWN_N / WIDTH; j++) {
            uint row = share.top + (i / WIDTH * ITEMS_M + down) * WIDTH + i % WIDTH;
            uint column = share.left + (j * ITEMS_N + across) * WIDTH;
            __global real *to = c + (offset + row * stride + column);
            realv value = factor * sums[i][j];

            if (row >= m || column >= n)
                continue;
            if (EVEN_C)
                *(__global realv *) to = keep ? *(__global realv *) to + value : value;
            else
                LANES(STORE_LANE);
        }
    }
#endif
}
