/* Feeds a GPU's matrix product from A and B as they are stored, and adds up the parts of a product
 * whose depth is shared out among several work-groups. A line is a row of A or a column of B.
 *
 * A_ALONG, B_ALONG   1 if the values of a line are neighbours, and 0 if the lines are
 * RAGGED             1 unless the operands consist of whole vectors, and the depth of whole slabs
 */

#if RAGGED
#define PIECE 1
#define PIECE_LANES LANES_1
#define PIECE_LANE(value, l) (value)
typedef real piece;
#else
#define PIECE WIDTH
#define PIECE_LANES LANES
#define PIECE_LANE LANE
typedef realv piece;
#endif

#define OPERAND(x) INPUT(real) x, uint x##_offset, uint x##_step
#define PIECES(side) (TILE_K * side / PIECE / GROUP)

/* Lines that are turned on their way to local memory would otherwise meet in its banks. */
#define A_PITCH (TILE_M / WIDTH + A_ALONG)
#define B_PITCH (TILE_N / WIDTH + B_ALONG)

/* Where in a slab a work-item's piece i starts. */
#define LINE_OF(i, side, along)                                                                    \
    (along ? (id + i * GROUP) / (TILE_K / PIECE) : (id + i * GROUP) * PIECE % side)
#define STEP_OF(i, side, along)                                                                    \
    (along ? (id + i * GROUP) * PIECE % TILE_K : (id + i * GROUP) * PIECE / side)

/* A tile that overhangs repeats the last lines, and stores nothing for them. */
#define LOCATE(x, side, along, top, lines)                                                         \
    piece x##_next[PIECES(side)];                                                                  \
    uint x##_places[PIECES(side)];                                                                 \
                                                                                                   \
    x += x##_offset + first * (along ? 1 : x##_step);                                              \
    UNROLL                                                                                         \
    for (uint i = 0; i < PIECES(side); i++) {                                                      \
        uint line = min(top + LINE_OF(i, side, along), lines - (along ? 1 : PIECE));               \
        uint step = STEP_OF(i, side, along);                                                       \
                                                                                                   \
        x##_places[i] = along ? line * x##_step + step : step * x##_step + line;                   \
    }

#define START_SLABS                                                                                \
    uint tiles = DIVIDE_UP(m, TILE_M) * DIVIDE_UP(n, TILE_N);                                      \
    uint2 tile = find_tile(GROUP_ID % tiles, m, n);                                                \
    uint first = GROUP_ID / tiles * part_depth;                                                    \
    uint unfetched = min(depth - first, part_depth);                                               \
    uint slabs = DIVIDE_UP(unfetched, TILE_K);                                                     \
                                                                                                   \
    offset += GROUP_ID / tiles * m * stride;                                                       \
    LOCATE(a, TILE_M, A_ALONG, tile.x *TILE_M, m)                                                  \
    LOCATE(b, TILE_N, B_ALONG, tile.y *TILE_N, n)

#define NEXT_SLAB(moves)                                                                           \
    a += (moves) ? TILE_K * (A_ALONG ? 1 : a_step) : 0;                                            \
    b += (moves) ? TILE_K * (B_ALONG ? 1 : b_step) : 0;                                            \
    unfetched -= (moves) ? TILE_K : 0;

#define FETCH(x, side, along)                                                                      \
    UNROLL                                                                                         \
    for (uint i = 0; i < PIECES(side); i++)                                                        \
        x##_next[i] = RAGGED && STEP_OF(i, side, along) >= unfetched                               \
                          ? (piece) 0                                                              \
                          : *(__global const piece *) (x + x##_places[i]);

#define FETCH_SLAB                                                                                 \
    FETCH(a, TILE_M, A_ALONG)                                                                      \
    FETCH(b, TILE_N, B_ALONG)

#define TURN_LANE(l) to[0x##l * pitch] = PIECE_LANE(value, l)
#define SHARE(x, side, along, vectors)                                                             \
    UNROLL                                                                                         \
    for (uint i = 0; i < PIECES(side); i++) {                                                      \
        const uint pitch = vectors * WIDTH;                                                        \
        piece value = x##_next[i];                                                                 \
        __local real *to = (__local real *) x##_slabs[now] + STEP_OF(i, side, along) * pitch +     \
                           LINE_OF(i, side, along);                                                \
                                                                                                   \
        if (along)                                                                                 \
            PIECE_LANES(TURN_LANE);                                                                \
        else                                                                                       \
            *(__local piece *) to = value;                                                         \
    }

#define SHARE_SLAB                                                                                 \
    SHARE(a, TILE_M, A_ALONG, A_PITCH)                                                             \
    SHARE(b, TILE_N, B_ALONG, B_PITCH)

/* C = factor·(the sum of `count` matrices), plus C if `keep`. */
KERNEL gemm_add_parts(uint m, uint n, uint count, INPUT(real) parts, OUTPUT(real) c, uint offset,
                      uint stride, real factor, uint keep, TALLY)
{
    COUNT_LAUNCH

    uint place = GLOBAL_ID;
    real sum = 0;

    if (place >= m * n)
        return;
#pragma unroll 32
    for (uint part = 0; part < count; part++)
        sum += parts[part * m * n + place];
    c += offset + place / n * stride + place % n;
    *c = keep ? *c + factor * sum : factor * sum;
}
