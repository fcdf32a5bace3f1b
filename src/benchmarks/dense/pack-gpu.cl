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

/* The tile of C for a work-group. Consecutive groups run down BAND tiles, so that they share
 * operands in the cache. */
INLINE uint2 find_tile(uint group, uint m, uint n)
{
    uint band_tiles = BAND * DIVIDE_UP(n, TILE_N);
    uint band_top = group / band_tiles * BAND;
    uint band_height = min((uint) BAND, DIVIDE_UP(m, TILE_M) - band_top);
    uint place = group % band_tiles;

    return (uint2) (band_top + place % band_height, place / band_height);
}
