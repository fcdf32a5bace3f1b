/* y += A·x for entries that are sorted by row, without atomics.
 *
 * A work-group takes TILE entries, and adds to y for the rows that start among them. What belongs
 * to a row that started earlier is its carry; the carries are added in a launch of their own. */

KERNEL coo_clear(uint n, OUTPUT(real) y, TALLY)
{
    COUNT_LAUNCH

    FOR_EACH (i, n, ITEMS * WIDTH)
        y[i] = 0;
}

/* In the GPU variant no work-item sums more than this many products in a row. */
#define STRETCH 32

KERNEL coo_tiles(uint count, INPUT(uint) rows, INPUT(uint) columns, INPUT(real) values,
                 INPUT(real) x, OUTPUT(real) y, OUTPUT(real) carries, TALLY)
{
    COUNT_LAUNCH

    uint first = GROUP_ID * TILE;
    uint length = min(count - first, (uint) TILE);
    bool continued = first > 0 && rows[first - 1] == rows[first];

#if GPU_VARIANT
    __local real sums[TILE];
    __local uint owners[TILE];

    UNROLL
    for (uint i = 0; i < TILE / GROUP; i++) {
        uint k = i * GROUP + get_local_id(0);
        uint entry = min(first + k, count - 1);

        sums[k] = values[entry] * x[columns[entry]];
        owners[k] = rows[entry];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint k = get_local_id(0); k < length; k += GROUP) {
        uint row = owners[k];

        if (k % STRETCH == 0 || owners[k - 1] != row) {
            real sum = sums[k];

            for (uint j = k + 1; j % STRETCH != 0 && j < length && owners[j] == row; j++)
                sum += sums[j];
            sums[k] = sum;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint k = get_local_id(0); k < length; k += GROUP) {
        uint row = owners[k];

        if (k == 0 || owners[k - 1] != row) {
            real sum = sums[k];

            for (uint j = k - k % STRETCH + STRETCH; j < length && owners[j] == row; j += STRETCH)
                sum += sums[j];
            if (k == 0 && continued)
                carries[GROUP_ID] = sum;
            else
                y[row] += sum;
        }
    }
#else
    for (size_t k = first, end = first + length; k < end; continued = false) {
        uint row = rows[k];
        real sum = 0;

        do
            sum += values[k] * x[columns[k]];
        while (++k < end && rows[k] == row);
        if (continued)
            carries[GROUP_ID] = sum;
        else
            y[row] += sum;
    }
#endif
}

/* The first tile that continues a row adds the carries of all that do. */
KERNEL coo_carries(uint tiles, INPUT(uint) rows, INPUT(real) carries, OUTPUT(real) y, TALLY)
{
    COUNT_LAUNCH

    uint tile = GLOBAL_ID + 1;

    if (tile >= tiles)
        return;

    uint row = rows[tile * TILE];
    real sum = 0;

    if (rows[tile * TILE - 1] != row || (tile > 1 && rows[(tile - 1) * TILE - 1] == row))
        return;
    for (; tile < tiles && rows[tile * TILE] == row; tile++)
        sum += carries[tile];
    y[row] += sum;
}
