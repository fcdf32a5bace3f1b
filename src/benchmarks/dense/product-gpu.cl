/* The matrix product for GPUs.
 *
 * A and B are packed into panels, each stored step by step along the depth and filled up with
 * zeros, so that multiply() has neither transpositions nor edges to deal with until it stores.
 *
 * TILE_M, TILE_N   a work-group's part of C
 * TILE_K           the depth that it holds in local memory, twice over; even
 * OWN_M, OWN_N     a work-item's part of C, in multiples of WIDTH
 * PATCH_N          neighbouring work-items cover a patch of C that is this many of them wide
 * BAND             consecutive groups run down this many tiles, to share operands in the cache */

#define ITEMS_M (TILE_M / OWN_M)
#define ITEMS_N (TILE_N / OWN_N)
#define A_VECTORS (TILE_K * TILE_M / WIDTH)
#define B_VECTORS (TILE_K * TILE_N / WIDTH)

/* A line is a row of A or a column of B. A work-item takes TILE_K steps of one line, so the writes
 * coalesce and the reads use whole cache sectors whichever way the source is stored. */
#define PACK(name, side)                                                                           \
    KERNEL name(INPUT(real) source, uint offset, uint line_step, uint depth_step, uint lines,      \
                uint depth, OUTPUT(real) packed)                                                   \
    {                                                                                              \
        uint slabs = DIVIDE_UP(depth, TILE_K);                                                     \
        uint slab = (uint) get_global_id(0) / side;                                                \
        uint place = (uint) get_global_id(0) % side;                                               \
        uint line = slab / slabs * side + place;                                                   \
        uint first = slab % slabs * TILE_K;                                                        \
        real values[TILE_K];                                                                       \
                                                                                                   \
        if (line - place >= lines)                                                                 \
            return;                                                                                \
        source += offset + min(line, lines - 1) * line_step;                                       \
        UNROLL                                                                                     \
        for (uint k = 0; k < TILE_K; k++)                                                          \
            values[k] = source[min(first + k, depth - 1) * depth_step];                            \
        UNROLL                                                                                     \
        for (uint k = 0; k < TILE_K; k++)                                                          \
            packed[(slab * TILE_K + k) * side + place] =                                           \
                line < lines && first + k < depth ? values[k] : 0;                                 \
    }

PACK(gemm_pack_a, TILE_M)
PACK(gemm_pack_b, TILE_N)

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

#define UPDATE_ROW(l) sums[i * WIDTH + 0x##l][j] += LANE(a_own[k % 2][i], l) * b_own[k % 2][j]

#define STORE_LANE(l)                                                                              \
    (column + 0x##l < n ? to[0x##l] = keep ? to[0x##l] + LANE(value, l) : LANE(value, l) : 0)

/* C = factor·A·B, plus C if `keep`. */
KERNEL gemm_multiply(uint m, uint n, uint depth, INPUT(realv) a, INPUT(realv) b, OUTPUT(real) c,
                     uint offset, uint stride, real factor, uint keep)
{
    __local realv a_slabs[2][A_VECTORS];
    __local realv b_slabs[2][B_VECTORS];
    realv a_next[A_VECTORS / GROUP], b_next[B_VECTORS / GROUP];
    realv a_own[2][OWN_M / WIDTH], b_own[2][OWN_N / WIDTH];
    realv sums[OWN_M][OWN_N / WIDTH];

    uint id = get_local_id(0);
    uint down = id / PATCH_N % ITEMS_M;
    uint across = id / (PATCH_N * ITEMS_M) * PATCH_N + id % PATCH_N;
    uint band_tiles = BAND * DIVIDE_UP(n, TILE_N);
    uint band_top = (uint) get_group_id(0) / band_tiles * BAND;
    uint band_height = min((uint) BAND, DIVIDE_UP(m, TILE_M) - band_top);
    uint tile_m = band_top + (uint) get_group_id(0) % band_tiles % band_height;
    uint tile_n = (uint) get_group_id(0) % band_tiles / band_height;
    uint slabs = DIVIDE_UP(depth, TILE_K);
    uint side = 0;

    UNROLL
    for (uint i = 0; i < OWN_M; i++) {
        UNROLL
        for (uint j = 0; j < OWN_N / WIDTH; j++)
            sums[i][j] = 0;
    }
    a += tile_m * slabs * A_VECTORS + id;
    b += tile_n * slabs * B_VECTORS + id;
    FETCH_SLAB
    SHARE_SLAB
    LOAD_STEP(0)

    /* Both loads run one ahead of the arithmetic. The last turn fetches its own slab again. */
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
            UNROLL
            for (uint i = 0; i < OWN_M / WIDTH; i++) {
                UNROLL
                for (uint j = 0; j < OWN_N / WIDTH; j++)
                    LANES(UPDATE_ROW);
            }
        }
    }

    bool aligned = (offset | stride | n) % WIDTH == 0;
    UNROLL
    for (uint i = 0; i < OWN_M; i++) {
        UNROLL
        for (uint j = 0; j < OWN_N / WIDTH; j++) {
            uint row = tile_m * TILE_M + (i / WIDTH * ITEMS_M + down) * WIDTH + i % WIDTH;
            uint column = tile_n * TILE_N + (j * ITEMS_N + across) * WIDTH;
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
