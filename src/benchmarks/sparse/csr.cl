/* y = A·x in compressed sparse rows, at a speed that does not depend on the rows' lengths.
 *
 * The host deals the rows out in tiles of at most TILE entries, one for each team. It cuts a
 * long row into pieces of at most TILE, whose sums are added in a launch of their own. */

#define MATRIX INPUT(uint) columns, INPUT(real) values, INPUT(real) x

/* A tile is a first row and the row after its last. */
KERNEL csr_tiles(uint count, INPUT(uint2) tiles, INPUT(uint) row_starts, uint last_entry, MATRIX,
                 OUTPUT(real) y, TALLY)
{
    COUNT_LAUNCH

    if (!GPU_VARIANT && TEAM_ID >= count)
        return;

    uint2 tile = tiles[TEAM_ID];
    uint first = row_starts[tile.x];

#if GPU_VARIANT
    __local real products[TILE];
    real own[TILE / GROUP];
    uint last = min(row_starts[tile.y], last_entry);

    /* Reading the last entry again costs less than branching would. */
    UNROLL
    for (uint i = 0; i < TILE / GROUP; i++) {
        uint k = min(first + i * GROUP + (uint) get_local_id(0), last);

        own[i] = values[k] * x[columns[k]];
    }
    UNROLL
    for (uint i = 0; i < TILE / GROUP; i++)
        products[i * GROUP + get_local_id(0)] = own[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint row = tile.x + get_local_id(0); row < tile.y; row += GROUP) {
        real sum = 0;

        for (uint k = row_starts[row] - first, end = row_starts[row + 1] - first; k < end; k++)
            sum += products[k];
        y[row] = sum;
    }
#else
    for (size_t row = tile.x, k = first; row < tile.y; row++) {
        real sum = 0;

        /* Most rows are too short for an unrolled loop to pay. */
        NO_UNROLL
        for (size_t end = row_starts[row + 1]; k < end; k++)
            sum += values[k] * x[columns[k]];
        y[row] = sum;
    }
#endif
}

/* A piece is a first entry and the entry after its last. */
KERNEL csr_pieces(uint count, INPUT(uint2) pieces, MATRIX, OUTPUT(real) piece_sums, TALLY)
{
    COUNT_LAUNCH

    if (!GPU_VARIANT && TEAM_ID >= count)
        return;

    uint2 piece = pieces[TEAM_ID];
    size_t k = piece.x + MEMBER_ID;
    real sum = 0, second = 0, third = 0, fourth = 0;

#define TERM(i) (values[k + (i) *TEAM] * x[columns[k + (i) *TEAM]])
    /* With one sum, each addition would wait for the one before. */
    for (; k + 3 * TEAM < piece.y; k += 4 * TEAM) {
        sum += TERM(0);
        second += TERM(1);
        third += TERM(2);
        fourth += TERM(3);
    }
    for (; k < piece.y; k += TEAM)
        sum += TERM(0);
    sum += second + (third + fourth);
    TEAM_SUM(sum);
    if (MEMBER_ID == 0)
        piece_sums[TEAM_ID] = sum;
}

/* A long row is its index, its first piece and the piece after its last. */
KERNEL csr_long_rows(uint count, INPUT(uint) long_rows, INPUT(real) piece_sums, OUTPUT(real) y,
                     TALLY)
{
    COUNT_LAUNCH

    if (GLOBAL_ID >= count)
        return;

    __global const uint *row = long_rows + 3 * GLOBAL_ID;
    real sum = 0;

    for (uint piece = row[1]; piece < row[2]; piece++)
        sum += piece_sums[piece];
    y[row[0]] = sum;
}
