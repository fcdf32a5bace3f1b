/* y = A·x for entries that are sorted by row, without atomics.
 *
 * A work-group takes TILE entries, and writes the rows that end among them. The sum of a row that
 * goes on is the tile's rest, as in cuts.cl. The last tile is filled up with zeros in no row, and
 * `rows` has one more of those. WIDTH is 1.
 *
 * ADDS   y += A·x */

KERNEL coo_clear(uint n, OUTPUT(real) y, TALLY)
{
    COUNT_LAUNCH

    FOR_EACH (i, n, CLEAR_ITEMS)
        y[i] = 0;
}

#if GPU_VARIANT
#define EACH (TILE / GROUP)

/* A gap after every 32 keeps the work-items' stretches in different banks. */
#define SPREAD(k) ((k) + (k) / 32)

/* Neighbours read neighbouring entries, and then each sums a stretch of EACH products. A scan over
 * the stretches' last rows gives each what comes before it in its first row. */
KERNEL coo_tiles(INPUT(uint) rows, MATRIX, OUTPUT(real) y, OUTPUT(real) rests, TALLY)
{
    COUNT_LAUNCH

    __local real products[SPREAD(TILE)], tails[2 * GROUP];
    __local uint last_rows[GROUP];
    uint me = get_local_id(0);
    uint row[EACH + 1];
    real own[EACH];

    rows += GLOBAL_ID * EACH;
#if EACH % 4 == 0
    UNROLL
    for (uint i = 0; i < EACH; i += 4) {
        uint4 four = *(__global const uint4 *) (rows + i);

        row[i] = four.x, row[i + 1] = four.y, row[i + 2] = four.z, row[i + 3] = four.w;
    }
#else
    UNROLL
    for (uint i = 0; i < EACH; i++)
        row[i] = rows[i];
#endif
    row[EACH] = rows[EACH];
    UNROLL
    for (uint i = 0; i < EACH; i++) {
        uint k = GROUP_ID * TILE + i * GROUP + me;

        own[i] = READ_VALUES(values + k) * x[READ_COLUMNS(columns + k)];
    }
    UNROLL
    for (uint i = 0; i < EACH; i++)
        products[SPREAD(i * GROUP + me)] = own[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLL
    for (uint i = 0; i < EACH; i++)
        own[i] = products[SPREAD(me * EACH + i)];
    UNROLL
    for (uint i = 1; i < EACH; i++)
        own[i] += row[i] == row[i - 1] ? own[i - 1] : 0;

    real tail = tails[me] = own[EACH - 1];
    uint side = 0;

    last_rows[me] = row[EACH - 1];
    UNROLL
    for (uint i = 0; i < EACH; i++)
        if (ADDS && row[i] != row[i + 1])
            own[i] += y[row[i]];
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLL
    for (uint reach = 1; reach < GROUP; reach *= 2) {
        if (me >= reach && last_rows[me - reach] == row[EACH - 1])
            tail += tails[side + me - reach];
        side ^= GROUP;
        tails[side + me] = tail;
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    real before = me > 0 && last_rows[me - 1] == row[0] ? tails[side + me - 1] : 0;

    UNROLL
    for (uint i = 0; i < EACH; i++)
        if (row[i] != row[i + 1])
            y[row[i]] = own[i] + (row[i] == row[0] ? before : 0);
    if (me == GROUP - 1)
        rests[GROUP_ID] = tail;
}
#else
#define TERM(i) (values[k + (i)] * x[columns[k + (i)]])

INLINE void take_tile(size_t tile, bool has_long_rows, __global const uint *rows, MATRIX_WITHIN,
                      __global real *y, __global real *rests)
{
    size_t k = tile * TILE, end = k + TILE;
    uint row;
    real sum;

    for (;;) {
        row = rows[k];
        sum = 0;
        /* Each addition to the sum waits for the one before, so long rows make few. */
        for (; has_long_rows && k + 4 < end && rows[k + 4] == row; k += 4)
            sum += (TERM(0) + TERM(1)) + (TERM(2) + TERM(3));
        do
            sum += TERM(0);
        while (++k < end && rows[k] == row);
        if (k == end)
            break;
        y[row] = ADDS ? y[row] + sum : sum;
    }
    if (rows[end] == row)
        rests[tile] = sum;
    else
        y[row] = ADDS ? y[row] + sum : sum;
}

KERNEL coo_tiles(INPUT(uint) rows, MATRIX, OUTPUT(real) y, OUTPUT(real) rests, TALLY)
{
    COUNT_LAUNCH

    uint first = GROUP_ID * TILE;

    /* Each call becomes a loop of its own. */
    if (rows[first + TILE - 1] - rows[first] < TILE / 16)
        take_tile(GROUP_ID, true, rows, columns, values, x, y, rests);
    else
        take_tile(GROUP_ID, false, rows, columns, values, x, y, rests);
}
#endif
