/* Adds the rests of rows that were cut to y, which has their first parts.
 *
 * A cut is the number of a slice of `height` rows, its first rest and the rest after its last. A
 * rest has a sum for each of those rows.
 *
 * SORTED   `order` gives the rows' places in y */

KERNEL add_rests(uint count, uint height, uint rows, INPUT(uint) cuts, INPUT(uint) order,
                 INPUT(real) rests, OUTPUT(real) y, TALLY)
{
    COUNT_LAUNCH

    uint number = GLOBAL_ID / height, lane = GLOBAL_ID - number * height;

    if (number >= count)
        return;

    __global const uint *cut = cuts + 3 * number;
    uint row = cut[0] * height + lane;

    if (row >= rows)
        return;

    uint place = SORTED ? order[row] : row;
    real sum = y[place];

    _Pragma("unroll 8") for (uint rest = cut[1], end = cut[2]; rest < end; rest++) sum +=
        rests[rest * height + lane];
    y[place] = sum;
}
