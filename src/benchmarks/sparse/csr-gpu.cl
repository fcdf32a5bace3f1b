/* y = A·x in compressed sparse rows, on a GPU. csr-deal.h describes the tiles and the pieces.
 *
 * A work-group takes either one tile, whose products it gathers in local memory, or several pieces.
 * Both kinds share a launch, so that neither waits for the other's last groups.
 *
 * TILE        0 if there are no tiles. Local memory is then left to the cache
 * HAS_PIECES  0 if there are none
 * SQUAD       the work-items that read one copy of a piece
 * ALIGNMENT   a tile is read from a multiple of so many entries on */

#define LOCAL_ID ((uint) get_local_id(0))

/* The products are also summed in runs of this many, so that a long row takes few additions. */
#define RUN 8

/* The vectors that each member of a crew asks for at a time. Beside tiles, more would take so
 * many registers that fewer groups run. */
#define DEPTH (TILE ? 4 / WIDTH : 4)

/* Fills the array `own` with the products of the vectors from `first` on, `step` apart, and with
 * zeros beyond `last`. All are asked for before the first is waited for. */
#define MULTIPLY(own, count, step)                                                                 \
    uintv wanted[count];                                                                           \
    UNROLL                                                                                         \
    for (uint i = 0; i < (count); i++) {                                                           \
        wanted[i] = 0;                                                                             \
        own[i] = 0;                                                                                \
        if (first + i * (step) <= last) {                                                          \
            wanted[i] = READ_COLUMNS(columns + first + i * (step));                                \
            own[i] = READ_VALUES(values + first + i * (step));                                     \
        }                                                                                          \
    }                                                                                              \
    UNROLL                                                                                         \
    for (uint i = 0; i < (count); i++) {                                                           \
        uintv places = wanted[i];                                                                  \
                                                                                                   \
        if (first + i * (step) <= last)                                                            \
            own[i] *= GATHERED;                                                                    \
    }

#if TILE
/* Stores the sum of each run behind the products. */
INLINE void sum_runs(__local real *sums)
{
    UNROLL
    for (uint turn = 0; turn < DIVIDE_UP(TILE / RUN, GROUP); turn++) {
        uint run = turn * GROUP + LOCAL_ID;
        real sum = 0;

        if (run < TILE / RUN) {
            /* Neighbours start at different places, and so in different banks. */
            UNROLL
            for (uint i = 0; i < RUN; i++)
                sum += sums[run * RUN + (i ^ run * PRECISION / 128 % RUN)];
            sums[TILE + run] = sum;
        }
    }
}

INLINE real sum_row(__local const real *sums, uint k, uint end, bool has_runs)
{
    real sum = 0;

    if (has_runs && end - k >= 2 * RUN) {
        UNROLL
        for (uint i = 0; i < RUN - 1; i++) {
            if (i < -k % RUN)
                sum += sums[k + i];
            if (i < end % RUN)
                sum += sums[end - 1 - i];
        }
        k = TILE + DIVIDE_UP(k, RUN);
        end = TILE + end / RUN;
    }
    for (; k < end; k++)
        sum += sums[k];
    return sum;
}

INLINE void take_tile(uint4 tile, __global const uint *row_starts, MATRIX_WITHIN, __global real *y,
                      __local realv *products)
{
    uint rows = tile.y & 0xFFFF, base = tile.z / ALIGNMENT * ALIGNMENT;
    uint first = base / WIDTH + LOCAL_ID, last = (max(tile.w, 1u) - 1) / WIDTH;
    bool has_runs = tile.y >> 16 >= 2 * RUN;
    uint start = row_starts[tile.x + min(LOCAL_ID, rows)] - base;
    uint end = row_starts[tile.x + min(LOCAL_ID + 1, rows)] - base;
    realv own[TILE / GROUP / WIDTH];

    MULTIPLY(own, TILE / GROUP / WIDTH, GROUP)
    UNROLL
    for (uint i = 0; i < TILE / GROUP / WIDTH; i++)
        products[i * GROUP + LOCAL_ID] = own[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (has_runs) {
        sum_runs((__local real *) products);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    for (uint row = LOCAL_ID; row < rows; row += GROUP) {
        uint k = start, stop = end;

        if (row + GROUP < rows) {
            start = row_starts[tile.x + row + GROUP] - base;
            end = row_starts[tile.x + row + GROUP + 1] - base;
        }
        y[tile.x + row] = sum_row((__local real *) products, k, stop, has_runs);
    }
}
#endif

INLINE void take_piece(uint4 piece, MATRIX_WITHIN, __global real *y, __global real *rests,
                       __local real *sums)
{
    uint crew = piece.y >> 16, member = (piece.y & 0xFFFF) / 2 + LOCAL_ID % SQUAD;
    uint last = (max(piece.w, 1u) - 1) / WIDTH;
    real sum = 0;

    NO_UNROLL
    for (uint first = piece.z / SQUAD * SQUAD / WIDTH + member; first <= last;
         first += DEPTH * crew) {
        realv own[DEPTH];

        MULTIPLY(own, DEPTH, crew)
#define ADD_IF_INSIDE(l)                                                                           \
    sum += (first + i * crew) * WIDTH + 0x##l - piece.z < piece.w - piece.z ? LANE(own[i], l) : 0
        UNROLL
        for (uint i = 0; i < DEPTH; i++)
            LANES(ADD_IF_INSIDE);
    }
    sums[LOCAL_ID] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (member < SQUAD) {
        for (uint i = SQUAD; i < crew; i += SQUAD)
            sum += sums[LOCAL_ID + i];
        sums[LOCAL_ID] = sum;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (member == 0) {
        UNROLL
        for (uint i = 1; i < SQUAD; i++)
            sum += sums[LOCAL_ID + i];
        (piece.y & 1 ? rests : y)[piece.x] = sum;
    }
}

KERNEL csr(uint tile_count, uint piece_count, INPUT(uint4) tiles, INPUT(uint4) pieces,
           INPUT(uint) row_starts, MATRIX, OUTPUT(real) y, OUTPUT(real) rests, TALLY)
{
    COUNT_LAUNCH

    __local realv products[DIVIDE_UP(TILE ? TILE + TILE / RUN : GROUP, WIDTH)];

    /* The indices are clamped because Intel's SDK for CPUs moves both loads ahead of the branch,
     * where one of them lies outside its list. */
#if TILE
    uint piece_groups = HAS_PIECES ? last_group + 1 - tile_count : 0;

    if (GROUP_ID >= piece_groups)
        take_tile(tiles[min(GROUP_ID - piece_groups, tile_count - 1)], row_starts, columns, values,
                  x, y, products);
    else
#endif
        take_piece(pieces[min(GLOBAL_ID / SQUAD, piece_count - 1)], columns, values, x, y, rests,
                   (__local real *) products);
}
