/* y = A·x in compressed sparse rows, on a CPU. A work-item takes one of the tiles or the pieces
 * that csr-deal.h describes. */

#define TERM(i) (values[k + (i)] * x[columns[k + (i)]])
#define VALUE_LANE(l) values[k + 0x##l]
#define X_LANE(l) x[columns[k + 0x##l]]

/* From these lengths on, rows are summed four terms at a time, and in a vector. */
#define MIDDLE_ROW 12
#define VECTOR_ROW 128

typedef JOIN(REAL, 8) real8;

/* Term by term, each addition would wait for the one before. */
INLINE real sum_long_row(size_t k, size_t end, MATRIX_WITHIN)
{
    real sum = 0;

    if (end - k >= VECTOR_ROW) {
        real8 sums = 0;

        NO_UNROLL
        for (; k + 8 <= end; k += 8)
            sums += (real8) (LANES_8(VALUE_LANE)) * (real8) (LANES_8(X_LANE));
        sums.lo += sums.hi;
        sum = (sums.s0 + sums.s2) + (sums.s1 + sums.s3);
    }
    NO_UNROLL
    for (; k + 4 <= end; k += 4)
        sum += (TERM(0) + TERM(1)) + (TERM(2) + TERM(3));
    NO_UNROLL
    for (; k < end; k++)
        sum += TERM(0);
    return sum;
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
        for (size_t k = tile.z; row < stop; row++) {
            real sum = 0;

            /* These rows are too short for an unrolled loop to pay. */
            NO_UNROLL
            for (size_t end = row_starts[row + 1]; k < end; k++)
                sum += TERM(0);
            y[row] = sum;
        }
    }
}
