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
