/* y = A·x in ELL and sliced ELL, which slices.h describes.
 *
 * A strip is a ClaSlice, or some of its steps if it was cut. The first `rest_count` strips give
 * rests, as in cuts.cl, and then comes one for each slice. A work-item takes WIDTH rows of a strip
 * at a time, up to `turns` times.
 *
 * SLICED   the height is SLICE
 * CUT      if it is not: whether there are rests
 * NARROW   slices may be
 * SORTED   `order` gives the rows' places in y
 * PASS     if not 0, a work-item goes over all its rows for so many steps at a time, up to the
 *          `longest` strip. Each step is a stream from memory, and a CPU follows only a few */

#if SORTED
#define PLACE(row) order[row]
#else
#define PLACE(row) (row)
#endif
#define WIDEN_LANE(l) (uint) LANE(near, l)
#define X_LANE(l) X_AT(COLUMN(column, 0x##l))
#define NEAR_LANE(l) near[(short) (((__global const ulong *) offset)[0x##l / 4] >> 0x##l % 4 * 16)]
#define STORE_LANE(l) (row + 0x##l < rows ? y[PLACE(row + 0x##l)] = LANE(sums, l) : 0)

/* More steps at a time would take so many registers that fewer work-items run. */
#if !GPU_VARIANT
#define SOME_STEPS
#elif WIDTH >= 4
#define SOME_STEPS _Pragma("unroll 2")
#else
#define SOME_STEPS _Pragma("unroll 4")
#endif

/* What a pass takes of a strip, after so many steps are `done`. */
INLINE uint4 find_pass(uint4 strip, uint done)
{
    return (uint4) (strip.x + done, min(strip.y - min(strip.y, done), (uint) PASS), strip.z + done,
                    strip.w);
}

KERNEL ell(uint rows, uint height, uint count, uint rest_count, uint turns, uint longest,
           INPUT(uint4) strips, INPUT(uint) order, INPUT(uint) leads, INPUT(shortv) offsets, MATRIX,
           OUTPUT(real) y, OUTPUT(realv) rests, TALLY)
{
    COUNT_LAUNCH

    uint across = (SLICED ? SLICE : height) / WIDTH;
    realv kept[PASS ? ROW_ITEMS : 1];
    uint done = 0;

    do {
        FOR_EACH (i, count * across, GPU_VARIANT ? ROW_ITEMS : turns) {
            uint number = SLICED || CUT ? i / across : 0, lane = i - number * across;
            uint4 strip = PASS ? find_pass(strips[number], done) : strips[number];
            __global const realv *value = values + (strip.x * across + lane);
            uint index = strip.z * across + lane;
            realv sums = done > 0 ? kept[i % ROW_ITEMS] : 0;

            if (NARROW && strip.w) {
                __global const uint *lead = leads + strip.x;
                __global const shortv *offset = offsets + index;

                SOME_STEPS
                for (uint k = 0; k < strip.y; k++, lead++, offset += across, value += across) {
#if GPU_VARIANT || IN_LANES || WIDTH < 4 || !defined(__ENDIAN_LITTLE__)
                    shortv near = READ_OFFSETS(offset);
                    uintv places = *lead + (uintv) (LANES(WIDEN_LANE));

                    sums += READ_VALUES(value) * GATHERED;
#else
                    /* As in entries.cl, this keeps a CPU off its gather instruction. */
                    __global const volatile real *near = x + *lead;

                    FETCH_AHEAD(offset);
                    FETCH_AHEAD(value);
                    sums += READ_VALUES(value) * (realv) (LANES(NEAR_LANE));
#endif
                }
            } else {
                __global const uintv *column = columns + index;

                SOME_STEPS
                for (uint k = 0; k < strip.y; k++, column += across, value += across) {
#if GPU_VARIANT || IN_LANES || WIDTH == 1
                    uintv places = READ_COLUMNS(column);

                    sums += READ_VALUES(value) * GATHERED;
#else
                    FETCH_AHEAD(column);
                    FETCH_AHEAD(value);
                    sums += READ_VALUES(value) * (realv) (LANES(X_LANE));
#endif
                }
            }

            uint row = (i - rest_count * across) * WIDTH;

            if (PASS && done + PASS < longest)
                kept[i % ROW_ITEMS] = sums;
            else if (number < rest_count)
                WRITE(rests + i, sums);
            else if (!SORTED && row + WIDTH <= rows)
                WRITE(y + row, sums);
            else
                LANES(STORE_LANE);
        }
    } while (PASS && (done += PASS) < longest);
}
