/* Feeds a GPU's matrix product from A and B as they are stored. A line is a row of A or a column of
 * B.
 *
 * A_ALONG, B_ALONG   1 if the values of a line are neighbours, and 0 if the lines are
 * A_PIECE, B_PIECE   the values that one load fetches: WIDTH, or fewer if the sides need that
 *
 * Where the depth is not of whole slabs, the first is the short one, so the main loop has no edges.
 */

#if A_PIECE == 1
typedef real a_piece;
#else
typedef JOIN(REAL, A_PIECE) a_piece;
#endif
#if B_PIECE == 1
typedef real b_piece;
#else
typedef JOIN(REAL, B_PIECE) b_piece;
#endif

#define OPERAND(x) INPUT(real) x, uint x##_offset, uint x##_step
#define PIECE(x) ((uint) (sizeof(x##_piece) / sizeof(real)))
#define PIECES(x, side) (TILE_K * side / PIECE(x) / GROUP)

/* Lines that are turned on their way to local memory would otherwise meet in its banks. */
#define A_PITCH (TILE_M / WIDTH + A_ALONG)
#define B_PITCH (TILE_N / WIDTH + B_ALONG)

/* A slab's values are numbered strip by strip, in a strip run by run, and in a run line by line. A
 * strip's lines and a run's steps are powers of two, as GROUP must be. So a work-item's pieces lie
 * at fixed distances from its first, and need no registers for their places in local memory. */
#define STRIP_OF(side) ((side) & -(side))
#define RUN_OF(along) (!along ? 1 : TILE_K < 4 * WIDTH ? TILE_K : 4 * WIDTH)
#define LINE_AT(value, side, along)                                                                \
    ((value) / RUN_OF(along) % STRIP_OF(side) +                                                    \
     (value) / (STRIP_OF(side) * TILE_K) * STRIP_OF(side))
#define STEP_AT(value, side, along)                                                                \
    ((value) % RUN_OF(along) + (value) / (RUN_OF(along) * STRIP_OF(side)) * RUN_OF(along) % TILE_K)

/* Where in a slab a work-item's piece i starts. */
#define LINE_OF(x, i, side, along)                                                                 \
    (LINE_AT(id % GROUP * PIECE(x), side, along) + LINE_AT(i * GROUP * PIECE(x), side, along))
#define STEP_OF(x, i, side, along)                                                                 \
    (STEP_AT(id % GROUP * PIECE(x), side, along) + STEP_AT(i * GROUP * PIECE(x), side, along))

/* A tile that overhangs repeats the last lines, and stores nothing for them. */
#define LOCATE(x, side, along, top, lines)                                                         \
    x##_piece x##_next[PIECES(x, side)];                                                           \
    uint x##_places[PIECES(x, side)];                                                              \
                                                                                                   \
    x += x##_offset + first * (along ? 1 : x##_step);                                              \
    UNROLL                                                                                         \
    for (uint i = 0; i < PIECES(x, side); i++) {                                                   \
        uint line = min(top + LINE_OF(x, i, side, along), lines - (along ? 1 : PIECE(x)));         \
        uint step = min(STEP_OF(x, i, side, along), depth - (along ? PIECE(x) : 1));               \
                                                                                                   \
        x##_places[i] = along ? line * x##_step + step : step * x##_step + line;                   \
    }

#define START_SLABS                                                                                \
    uint lack = (TILE_K - depth % TILE_K) % TILE_K;                                                \
    uint left = depth + lack - share.part * part_depth;                                            \
    uint slabs = (GROUP_ID < whole ? left : min(left, part_depth)) / TILE_K;                       \
    uint first = share.part > 0 ? share.part * part_depth - lack : 0;                              \
                                                                                                   \
    LOCATE(a, TILE_M, A_ALONG, share.top, m)                                                       \
    LOCATE(b, TILE_N, B_ALONG, share.left, n)

#define NEXT_SLAB(moves)                                                                           \
    a += (moves) ? TILE_K * (A_ALONG ? 1 : a_step) : 0;                                            \
    b += (moves) ? TILE_K * (B_ALONG ? 1 : b_step) : 0;

#define FETCH(x, side)                                                                             \
    UNROLL                                                                                         \
    for (uint i = 0; i < PIECES(x, side); i++)                                                     \
        x##_next[i] = *(__global const x##_piece *) (x + x##_places[i]);

#define FETCH_SLAB                                                                                 \
    FETCH(a, TILE_M)                                                                               \
    FETCH(b, TILE_N)

/* Leaves the end of what has been fetched to the next slab. */
#define TRIM(x, side, along)                                                                       \
    UNROLL                                                                                         \
    for (uint i = 0; i < PIECES(x, side); i++)                                                     \
        if (share.part == 0 && STEP_OF(x, i, side, along) + lack >= TILE_K)                        \
            x##_next[i] = 0;                                                                       \
    x -= share.part == 0 && slabs > 1 ? lack * (along ? 1 : x##_step) : 0;

#define TRIM_FIRST_SLAB                                                                            \
    TRIM(a, TILE_M, A_ALONG)                                                                       \
    TRIM(b, TILE_N, B_ALONG)

#define SHARE(x, side, along, vectors)                                                             \
    UNROLL                                                                                         \
    for (uint i = 0; i < PIECES(x, side); i++) {                                                   \
        const uint pitch = vectors * WIDTH;                                                        \
        x##_piece value = x##_next[i];                                                             \
        __local real *to = (__local real *) x##_slabs[now] + STEP_OF(x, i, side, along) * pitch +  \
                           LINE_OF(x, i, side, along);                                             \
                                                                                                   \
        if (along) {                                                                               \
            UNROLL                                                                                 \
            for (uint l = 0; l < PIECE(x); l++)                                                    \
                to[l * pitch] = ((real *) &value)[l];                                              \
        } else {                                                                                   \
            *(__local x##_piece *) to = value;                                                     \
        }                                                                                          \
    }

#define SHARE_SLAB                                                                                 \
    SHARE(a, TILE_M, A_ALONG, A_PITCH)                                                             \
    SHARE(b, TILE_N, B_ALONG, B_PITCH)
