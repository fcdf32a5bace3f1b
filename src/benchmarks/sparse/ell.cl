/* y = A·x in ELL and sliced ELL.
 *
 * A slice is `height` rows, padded to one length and stored column by column; plain ELL has a
 * single slice. A work-item takes WIDTH rows at a time, up to TURNS times.
 *
 * SLICED   the height is SLICE
 * SORTED   the rows are stored longest first, and `order` gives their places in y */

#define GATHER_LANE(l) x[LANE(places, l)]
#if SORTED
#define PLACE(row) order[row]
#else
#define PLACE(row) (row)
#endif
#define STORE_LANE(l) (row + 0x##l < rows ? y[PLACE(row + 0x##l)] = LANE(sums, l) : 0)

KERNEL ell(uint rows, uint height, INPUT(uint) slice_starts, INPUT(uint) order,
           INPUT(uintv) columns, INPUT(realv) values, INPUT(real) x, OUTPUT(real) y, TALLY)
{
    COUNT_LAUNCH

    FOR_EACH (i, DIVIDE_UP(rows, WIDTH), TURNS) {
        uint row = i * WIDTH;
        uint slice = SLICED ? row / SLICE : 0;
        uint step = (SLICED ? SLICE : height) / WIDTH;
        uint stop = slice_starts[slice + 1] / WIDTH;
        realv sums = 0;

        for (uint k = slice_starts[slice] / WIDTH + i - slice * step; k < stop; k += step) {
            uintv places = columns[k];

            sums += READ(values + k)
            *(realv) (LANES(GATHER_LANE));
        }
        if (!SORTED && row + WIDTH <= rows)
            WRITE((__global realv *) y + i, sums);
        else
            LANES(STORE_LANE);
    }
}
