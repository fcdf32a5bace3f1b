/* The matrix product on NVIDIA's matrix units, of operands that pack-gpu.cl has packed.
 *
 * TILE_M, TILE_N   a work-group's part of C
 * TILE_K           the depth that it holds in local memory, twice over; a multiple of 8
 * WARP_M, WARP_N   a warp's part of C, in multiples of 16
 *
 * The rows and the columns of each 16 × 16 block are dealt out so that a work-item's operands are
 * neighbours, and come in one load: it gets rows 2g and 2g + 1, and columns 4t to 4t + 3. */

#define BLOCKS_M (WARP_M / 16)
#define BLOCKS_N (WARP_N / 16)
#define STEPS (TILE_K / 4)
#define A_VECTORS (TILE_K * TILE_M / 2)
#define B_VECTORS (TILE_K * TILE_N / 2)

/* The padding puts the four depths that a warp reads at once into different banks. */
#define A_PITCH (TILE_M / 2 + 2)
#define B_PITCH (TILE_N / 2 + 2)

#define FETCH_SLAB                                                                                 \
    UNROLL                                                                                         \
    for (uint i = 0; i < A_VECTORS / GROUP; i++)                                                   \
        a_next[i] = a[i * GROUP];                                                                  \
    UNROLL                                                                                         \
    for (uint i = 0; i < B_VECTORS / GROUP; i++)                                                   \
        b_next[i] = b[i * GROUP];                                                                  \
    unfetched -= unfetched > 0;                                                                    \
    a += unfetched > 0 ? A_VECTORS : 0;                                                            \
    b += unfetched > 0 ? B_VECTORS : 0;

#define SHARE_SLAB                                                                                 \
    UNROLL                                                                                         \
    for (uint i = 0; i < A_VECTORS / GROUP; i++)                                                   \
        a_slabs[side][(id + i * GROUP) / (TILE_M / 2)][(id + i * GROUP) % (TILE_M / 2)] =          \
            a_next[i];                                                                             \
    UNROLL                                                                                         \
    for (uint i = 0; i < B_VECTORS / GROUP; i++)                                                   \
        b_slabs[side][(id + i * GROUP) / (TILE_N / 2)][(id + i * GROUP) % (TILE_N / 2)] =          \
            b_next[i];                                                                             \
    barrier(CLK_LOCAL_MEM_FENCE);

#define LOAD_STEP(k)                                                                               \
    UNROLL                                                                                         \
    for (uint i = 0; i < BLOCKS_M; i++)                                                            \
        a_own[(k) % 2][i] = a_slabs[side][4 * (k) + t][top / 2 + 8 * i + g];                       \
    UNROLL                                                                                         \
    for (uint j = 0; j < BLOCKS_N; j++)                                                            \
        b_own[(k) % 2][j] = b_slabs[side][4 * (k) + t][left / 2 + 8 * j + g];

/* C = factor·A·B, plus C if `keep`. */
KERNEL gemm_multiply(uint m, uint n, uint depth, INPUT(double2) a, INPUT(double2) b,
                     OUTPUT(double) c, uint offset, uint stride, double factor, uint keep, TALLY)
{
    COUNT_LAUNCH

    __local double2 a_slabs[2][TILE_K][A_PITCH];
    __local double2 b_slabs[2][TILE_K][B_PITCH];
    double2 a_next[A_VECTORS / GROUP], b_next[B_VECTORS / GROUP];
    double2 a_own[2][BLOCKS_M], b_own[2][BLOCKS_N];
    double sums[2 * BLOCKS_M][2 * BLOCKS_N][2];

    uint id = get_local_id(0);
    uint g = id % 32 / 4, t = id % 4;
    uint top = id / 32 % (TILE_M / WARP_M) * WARP_M;
    uint left = id / 32 / (TILE_M / WARP_M) * WARP_N;
    uint2 tile = find_tile(GROUP_ID, m, n);
    uint slabs = DIVIDE_UP(depth, TILE_K);
    uint unfetched = slabs;
    uint side = 0;

    UNROLL
    for (uint i = 0; i < 2 * BLOCKS_M; i++) {
        UNROLL
        for (uint j = 0; j < 2 * BLOCKS_N; j++)
            sums[i][j][0] = sums[i][j][1] = 0;
    }
    a += tile.x * slabs * A_VECTORS + id;
    b += tile.y * slabs * B_VECTORS + id;
    FETCH_SLAB
    SHARE_SLAB
    FETCH_SLAB
    LOAD_STEP(0)

    /* Both loads run one ahead of the arithmetic. The last turns fetch the last slab again. */
    for (; slabs > 0; slabs--) {
        UNROLL
        for (uint k = 0; k < STEPS; k++) {
            if (k == STEPS - 1) {
                side ^= 1;
                SHARE_SLAB
                FETCH_SLAB
            }
            LOAD_STEP((k + 1) % STEPS)
            UNROLL
            for (uint i = 0; i < BLOCKS_M; i++) {
                UNROLL
                for (uint j = 0; j < BLOCKS_N; j++) {
                    MMA(sums[2 * i][2 * j], sums[2 * i + 1][2 * j], a_own[k % 2][i],
                        b_own[k % 2][j].x);
                    MMA(sums[2 * i][2 * j + 1], sums[2 * i + 1][2 * j + 1], a_own[k % 2][i],
                        b_own[k % 2][j].y);
                }
            }
        }
    }

    UNROLL
    for (uint i = 0; i < 2 * BLOCKS_M; i++) {
        UNROLL
        for (uint j = 0; j < 4 * BLOCKS_N; j++) {
            uint row = tile.x * TILE_M + top + i / 2 * 16 + 2 * g + i % 2;
            uint column = tile.y * TILE_N + left + j / 4 * 16 + 4 * t + j % 4;
            __global double *to = c + offset + row * stride + column;
            double value = factor * sums[i][j / 4 * 2 + j % 2][j % 4 / 2];

            if (row < m && column < n)
                *to = keep ? *to + value : value;
        }
    }
}
