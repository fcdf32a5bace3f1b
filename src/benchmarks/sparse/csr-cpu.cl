/* y = A·x in compressed sparse rows, on a CPU. A work-item takes one of the tiles or the pieces
 * that csr-deal.h describes. */

#define TERM (values[k] * x[columns[k]])
#define VALUE_LANE(l) values[k + l]
#define X_LANE(l) X_AT(COLUMN(columns + k, l))
#define ADD_FOUR(sums) sums += (real4) (LANES_4(VALUE_LANE)) * (real4) (LANES_4(X_LANE)), k += 4

/* From this length on, rows are summed in vectors. */
#define MIDDLE_ROW 12

/* Short rows lose by fetching ahead if the matrix is in a cache, as so many entries likely are. */
#define CACHED_ENTRIES (1 << 21)

typedef JOIN(REAL, 4) real4;

/* Term by term, each addition would wait for the one before. */
INLINE real sum_long_row(size_t k, size_t end, MATRIX_WITHIN)
{
    real4 sums = 0, more = 0;

    /* In lanes, a loop's body takes its time even where no row needs it. */
#if !IN_LANES
    NO_UNROLL
    while (k + 16 <= end) {
        FETCH_AHEAD(columns + k);
        FETCH_AHEAD(values + k);
        if (PRECISION == 64)
            FETCH_AHEAD(values + k + 8);
        ADD_FOUR(sums);
        ADD_FOUR(more);
        ADD_FOUR(sums);
        ADD_FOUR(more);
    }
#endif
    sums += more;
    NO_UNROLL
    while (k + 4 <= end) {
        FETCH_AHEAD(columns + k);
        FETCH_AHEAD(values + k);
        ADD_FOUR(sums);
    }
    sums.lo += sums.hi;

    real sum = sums.x + sums.y;

    NO_UNROLL
    for (; k < end; k++)
        sum += TERM;
    return sum;
}

INLINE void sum_short_rows(size_t row, size_t stop, bool fetches, __global const uint *row_starts,
                           MATRIX_WITHIN, __global real *y)
{
    for (size_t k = row_starts[row]; row < stop; row++) {
        real sum = 0;

        if (fetches) {
            FETCH_AHEAD(columns + k);
            FETCH_AHEAD(values + k);
        }
        NO_UNROLL
        for (size_t end = row_starts[row + 1]; k < end; k++)
            sum += TERM;
        y[row] = sum;
    }
}

KERNEL csr(uint tile_count, uint piece_count, INPUT(uint4) tiles, INPUT(uint4) pieces,
           INPUT(uint) row_starts, MATRIX, OUTPUT(real) y, OUTPUT(real) rests, TALLY)
{
    COUNT_LAUNCH

    if (GLOBAL_ID < piece_count) {
        uint4 piece = pieces[GLOBAL_ID];

        (piece.y & 1 ? rests : y)[piece.x] = sum_long_row(piece.z, piece.w, columns, values, x);
    } else if (GLOBAL_ID - piece_count < tile_count) {
        uint4 tile = tiles[GLOBAL_ID - piece_count];
        size_t row = tile.x, stop = row + (tile.y & 0xFFFF);

        if (tile.w - tile.z >= MIDDLE_ROW * (stop - row))
            for (; row < stop; row++)
                y[row] = sum_long_row(row_starts[row], row_starts[row + 1], columns, values, x);
        else if (!FETCHES_AHEAD || tile_count < CACHED_ENTRIES / TILE)
            sum_short_rows(row, stop, false, row_starts, columns, values, x, y);
        else
            sum_short_rows(row, stop, true, row_starts, columns, values, x, y);
    }
}
