/* Packs A and B for a GPU's matrix product: into panels of TILE_M and of TILE_N lines, each stored
 * step by step along the depth and filled up with zeros to a multiple of TILE_K. The product then
 * has neither transpositions nor edges to deal with until it stores. */

/* A line is a row of A or a column of B. A work-item takes TILE_K steps of one line, so the writes
 * coalesce and the reads use whole cache sectors whichever way the source is stored. */
#define PACK(name, side)                                                                           \
    KERNEL name(INPUT(real) source, uint offset, uint line_step, uint depth_step, uint lines,      \
                uint depth, OUTPUT(real) packed, TALLY)                                            \
    {                                                                                              \
        COUNT_LAUNCH                                                                               \
        uint slabs = DIVIDE_UP(depth, TILE_K);                                                     \
        uint slab = GLOBAL_ID / side;                                                              \
        uint place = GLOBAL_ID % side;                                                             \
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

/* How product-gpu.cl reads the panels. */
#define OPERAND(x) INPUT(realv) x
#define A_PITCH (TILE_M / WIDTH)
#define B_PITCH (TILE_N / WIDTH)
#define A_VECTORS (TILE_K * A_PITCH)
#define B_VECTORS (TILE_K * B_PITCH)

#define START_SLABS                                                                                \
    realv a_next[A_VECTORS / GROUP], b_next[B_VECTORS / GROUP];                                    \
    uint all = DIVIDE_UP(depth, TILE_K), first = share.part * part_depth / TILE_K;                 \
    uint slabs = GROUP_ID < whole ? all : min(all - first, part_depth / TILE_K);                   \
                                                                                                   \
    a += (share.top / TILE_M * all + first) * A_VECTORS + id;                                      \
    b += (share.left / TILE_N * all + first) * B_VECTORS + id;

#define NEXT_SLAB(moves)                                                                           \
    a += (moves) ? A_VECTORS : 0;                                                                  \
    b += (moves) ? B_VECTORS : 0;

#define FETCH_SLAB                                                                                 \
    UNROLL                                                                                         \
    for (uint i = 0; i < A_VECTORS / GROUP; i++)                                                   \
        a_next[i] = a[i * GROUP];                                                                  \
    UNROLL                                                                                         \
    for (uint i = 0; i < B_VECTORS / GROUP; i++)                                                   \
        b_next[i] = b[i * GROUP];

#define TRIM_FIRST_SLAB

#define SHARE_SLAB                                                                                 \
    UNROLL                                                                                         \
    for (uint i = 0; i < A_VECTORS / GROUP; i++)                                                   \
        a_slabs[now][id + i * GROUP] = a_next[i];                                                  \
    UNROLL                                                                                         \
    for (uint i = 0; i < B_VECTORS / GROUP; i++)                                                   \
        b_slabs[now][id + i * GROUP] = b_next[i];
