/* The matrix product for GPUs, of operands that pack-gpu.cl has packed.
 *
 * TILE_M, TILE_N   a work-group's part of C
 * TILE_K           the depth that it holds in local memory, twice over; even
 * OWN_M, OWN_N     a work-item's part of C, in multiples of WIDTH
 * PATCH_N          neighbouring work-items cover a patch of C that is this many of them wide
 * TURN_SLABS       the slabs of TILE_K in one turn of the main loop: 1 or 2
 * SERPENTINE       1 to update C row by row in alternate directions, so that each multiply-add
 *                  shares an operand with the one before */

#define ITEMS_M (TILE_M / OWN_M)
#define ITEMS_N (TILE_N / OWN_N)
#define A_VECTORS (TILE_K * TILE_M / WIDTH)
#define B_VECTORS (TILE_K * TILE_N / WIDTH)

#define FETCH_SLAB                                                                                 \
    UNROLL                                                                                         \
    for (uint i = 0; i < A_VECTORS / GROUP; i++)                                                   \
        a_next[i] = a[i * GROUP];                                                                  \
    UNROLL                                                                                         \
    for (uint i = 0; i < B_VECTORS / GROUP; i++)                                                   \
        b_next[i] = b[i * GROUP];

#define SHARE_SLAB                                                                                 \
    UNROLL                                                                                         \
    for (uint i = 0; i < A_VECTORS / GROUP; i++)                                                   \
        a_slabs[side][id + i * GROUP] = a_next[i];                                                 \
    UNROLL                                                                                         \
    for (uint i = 0; i < B_VECTORS / GROUP; i++)                                                   \
        b_slabs[side][id + i * GROUP] = b_next[i];                                                 \
    barrier(CLK_LOCAL_MEM_FENCE);

#define LOAD_STEP(k)                                                                               \
    UNROLL                                                                                         \
    for (uint i = 0; i < OWN_M / WIDTH; i++)                                                       \
        a_own[(k) % 2][i] = a_slabs[side][(k) * (TILE_M / WIDTH) + i * ITEMS_M + down];            \
    UNROLL                                                                                         \
    for (uint j = 0; j < OWN_N / WIDTH; j++)                                                       \
        b_own[(k) % 2][j] = b_slabs[side][(k) * (TILE_N / WIDTH) + j * ITEMS_N + across];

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

#define STORE_LANE(l)                                                                              \
    (column + 0x##l < n ? to[0x##l] = keep ? to[0x##l] + LANE(value, l) : LANE(value, l) : 0)

/* C = factor·A·B, plus C if `keep`. */
KERNEL gemm_multiply(uint m, uint n, uint depth, INPUT(realv) a, INPUT(realv) b, OUTPUT(real) c,
                     uint offset, uint stride, real factor, uint keep, TALLY)
{
    COUNT_LAUNCH

    __local realv a_slabs[2][A_VECTORS];
    __local realv b_slabs[2][B_VECTORS];
    realv a_next[A_VECTORS / GROUP], b_next[B_VECTORS / GROUP];
    realv a_own[2][OWN_M / WIDTH], b_own[2][OWN_N / WIDTH];
    realv sums[OWN_M][OWN_N / WIDTH];

    uint id = get_local_id(0);
    uint down = id / PATCH_N % ITEMS_M;
    uint across = id / (PATCH_N * ITEMS_M) * PATCH_N + id % PATCH_N;
    uint2 tile = find_tile(GROUP_ID, m, n);
    uint slabs = DIVIDE_UP(depth, TILE_K);
    uint side = 0;

    UNROLL
    for (uint i = 0; i < OWN_M; i++) {
        UNROLL
        for (uint j = 0; j < OWN_N / WIDTH; j++)
            sums[i][j] = 0;
    }
    a += tile.x * slabs * A_VECTORS + id;
    b += tile.y * slabs * B_VECTORS + id;
    FETCH_SLAB
    SHARE_SLAB
    LOAD_STEP(0)

    /* Both loads run one ahead of the arithmetic. The last turn fetches its own slab again. */
#if TURN_SLABS == 2
#pragma unroll 2
#endif
    for (; slabs > 0; slabs--) {
        a += slabs > 1 ? A_VECTORS : 0;
        b += slabs > 1 ? B_VECTORS : 0;
        FETCH_SLAB
        UNROLL
        for (uint k = 0; k < TILE_K; k++) {
            if (k == TILE_K - 1) {
                side ^= 1;
                SHARE_SLAB
            }
            LOAD_STEP((k + 1) % TILE_K)
            UPDATE(k)
        }
    }

    bool aligned = (offset | stride | n) % WIDTH == 0;
    UNROLL
    for (uint i = 0; i < OWN_M; i++) {
        UNROLL
        for (uint j = 0; j < OWN_N / WIDTH; j++) {
            uint row = tile.x * TILE_M + (i / WIDTH * ITEMS_M + down) * WIDTH + i % WIDTH;
            uint column = tile.y * TILE_N + (j * ITEMS_N + across) * WIDTH;
            __global real *to = c + offset + row * stride + column;
            realv value = factor * sums[i][j];

            if (row >= m || column >= n)
                continue;
            if (aligned)
                *(__global realv *) to = keep ? *(__global realv *) to + value : value;
            else
                LANES(STORE_LANE);
        }
    }
}
