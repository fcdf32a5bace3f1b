/* Shares out the tiles of a matrix product. The first `whole` tiles are one share each. The others
 * would leave compute units idle, so each is cut into parts along the depth. Such a share stores a
 * full tile to a scratch buffer, in the order of the shares, and a second launch adds those up.
 *
 * The rows of C may be dealt out in turn to several strands. A tile then has rows of one strand,
 * and `m` and a tile's top count the rows of that. */

/* The loads that a work-item has under way while it adds. */
#define BATCH 8

/* A quad is four neighbouring values of a row. */
#define TILE_QUADS (TILE_M * TILE_N / 4)
typedef JOIN(REAL, 4) real4;

typedef struct {
    uint strand;
    uint top;
    uint left;
    uint part;
} Share;

/* The first parts of all tiles come before the second, since they read the same operands. */
INLINE Share find_share(uint index, uint whole, uint strands, uint m, uint n)
{
    uint down = DIVIDE_UP(m, TILE_M);
    uint rest = strands * down * DIVIDE_UP(n, TILE_N) - whole;
    uint part = index < whole ? 0 : (index - whole) / rest;
    uint2 tile = find_tile(index - part * rest, strands * down * TILE_M, n);
    Share share;

    share.strand = strands > 1 ? tile.x / down : 0;
    share.top = (tile.x - share.strand * down) * TILE_M;
    share.left = tile.y * TILE_N;
    share.part = part;
    return share;
}

/* Where a part's value belongs in the scratch buffer, less TILE_N times its row and less its
 * column. This wraps round, so those must be added to it before it is added to a pointer. */
#define PART_OFFSET(index, whole, share)                                                           \
    ((((index) - (whole)) * TILE_M - (share).top) * TILE_N - (share).left)

/* Sets the tiles that are not whole, which have so many `quads`, to the sum of their `count` parts,
 * plus C if `keep`. A quad is the work of `spread` work-items. The order never changes. */
KERNEL gemm_add_parts(uint strands, uint m, uint n, uint whole, uint quads, uint count, uint spread,
                      INPUT(real4) parts, OUTPUT(real) c, uint offset, uint stride, uint keep,
                      TALLY)
{
    COUNT_LAUNCH

    __local real4 shared[GROUP];

    uint id = get_local_id(0), across = GROUP / spread;
    uint place = GROUP_ID * across + id % across;
    Share share = find_share(whole + place / TILE_QUADS, whole, strands, m, n);
    uint row = share.top + place % TILE_QUADS * 4 / TILE_N;
    uint column = share.left + place % TILE_QUADS * 4 % TILE_N;
    bool inside = place < quads && row < m && column < n;
    real4 sum = 0;

    NO_UNROLL
    for (uint part = inside ? id / across : count; part < count; part += BATCH * spread) {
        real4 terms[BATCH];

        UNROLL
        for (uint i = 0; i < BATCH; i++)
            terms[i] = part + i * spread < count ? parts[(part + i * spread) * quads + place] : 0;
        UNROLL
        for (uint i = 0; i < BATCH; i++)
            sum += terms[i];
    }
    shared[id] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (!inside || id >= across)
        return;
    NO_UNROLL
    for (uint i = 1; i < spread; i++)
        sum += shared[id + i * across];
    c += offset + (row * strands + share.strand) * stride + column;
#define STORE_SUM(l) (column + l < n ? c[l] = keep ? c[l] + sum.s##l : sum.s##l : 0)
    if ((offset | stride | n) % 4 == 0)
        *(__global real4 *) c = keep ? *(__global real4 *) c + sum : sum;
    else
        LANES_4(STORE_SUM);
}
