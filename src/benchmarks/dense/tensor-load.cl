/* Fills a slab of tensor-wgmma.cl with plain loads, from operands of 16 bits whose rows start
 * anywhere. The engine would need an aligned copy of those, which takes a launch of its own and a
 * pass through memory. A warp takes a strip of the slab's rows, and a work-item a word of each. */

#define STRIP_ROWS 32
#define STRIPS ((TILE_M + TILE_N) / STRIP_ROWS)

/* What lies outside the operand is zeros. */
INLINE void load_strip(uint *words, __global const ITEM *a, __global const ITEM *b, uint m, uint n,
                       uint depth, Share share, uint slab, uint strip)
{
    bool in_a = strip * STRIP_ROWS < TILE_M;
    bool along = in_a ? A_ALONG : B_ALONG;
    uint lines = in_a ? m : n;
    uint place = strip * STRIP_ROWS - (in_a ? 0 : TILE_M);
    uint line = (in_a ? share.top : share.left) + (along ? place : place / PER_ROW * PER_ROW);
    uint step = slab * PER_ROW + (along ? 0 : place % PER_ROW);
    uint rows = along ? sub_sat(lines, line) : sub_sat(depth, step);
    uint columns = along ? depth : lines;
    uint column = (along ? step : line) + get_local_id(0) % 32 * 2;
    uint low_rows = column < columns ? rows : 0, high_rows = column + 1 < columns ? rows : 0;
    __global const ITEM *from = (in_a ? a : b) + (along ? line : step) * columns + column;

    if (columns % 2 == 0) {
        UNROLL
        for (uint i = 0; i < STRIP_ROWS; i++, from += columns)
            words[i] = i < low_rows ? *(__global const uint *) from : 0;
    } else {
        UNROLL
        for (uint i = 0; i < STRIP_ROWS; i++, from += columns)
            words[i] = (i < high_rows ? from[1] : 0U) << 16 | (i < low_rows ? from[0] : 0U);
    }
}

INLINE void store_strip(uint slab, uint strip, const uint *words)
{
    uint top = slab + strip * STRIP_ROWS * ROW_BYTES;
    uint byte = get_local_id(0) % 32 * 4;

    UNROLL
    for (uint i = 0; i < STRIP_ROWS; i++)
        INSTRUCTION("st.shared.b32 [%0], %1;", "r"(top + BYTE_PLACE(i, byte)), "r"(words[i]));
    PUBLISH_WRITES;
    SYNC_WARP;
}
