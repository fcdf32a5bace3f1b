/* The matrix product for SDKs that run a group in the lanes of a CPU's vectors. Loads cost far more
 * than arithmetic there, so each work-item makes a large square of C, of 4 vectors a side.
 *
 * A line is a row of A or a column of B. Both are packed into panels of SIDE lines, each stored
 * step by step along the depth. The last panel repeats the last line. */

#define SIDE (4 * WIDTH)
#define PACK_STEPS 16

#define GATHER_LANE(l) source[min(line + 0x##l, lines - 1) * line_step]

/* A work-item takes one vector of lines through PACK_STEPS steps. */
KERNEL gemm_pack(INPUT(real) source, uint offset, uint line_step, uint depth_step, uint lines,
                 uint depth, OUTPUT(realv) packed, TALLY)
{
    COUNT_LAUNCH

    uint across = DIVIDE_UP(lines, SIDE) * 4;
    uint vector = GLOBAL_ID % across;
    uint line = vector * WIDTH;
    uint first = GLOBAL_ID / across * PACK_STEPS;

    source += offset + first * depth_step;
    for (uint k = first; k < min(first + PACK_STEPS, depth); k++, source += depth_step)
        WRITE(packed + (vector / 4 * depth + k) * 4 + vector % 4, (realv) (LANES(GATHER_LANE)));
}

/* A sum is named by its vector and lane in A, and its vector in B. */
#define ROW(each, i, l) each(i, l, 0) each(i, l, 1) each(i, l, 2) each(i, l, 3)
#if WIDTH == 2
#define ROWS(each, i) ROW(each, i, 0) ROW(each, i, 1)
#else
#define ROWS(each, i) ROW(each, i, 0) ROW(each, i, 1) ROW(each, i, 2) ROW(each, i, 3)
#endif
#define EACH_SUM(each) ROWS(each, 0) ROWS(each, 1) ROWS(each, 2) ROWS(each, 3)

#define DECLARE_SUM(i, l, j) realv sum##i##l##j = 0;
#define LOAD(i) realv a##i = VECTOR_AT(a, in_a + i), b##i = VECTOR_AT(b, in_b + i)
#define UPDATE_SUM(i, l, j) sum##i##l##j += LANE(a##i, l) * b##j;
#define PLACE(i, l, j) (c + (i * WIDTH + l) * stride + j * WIDTH)
#define SCALE_SUM(i, l, j) sum##i##l##j *= factor;
#define ADD_OLD(i, l, j) sum##i##l##j += READ(PLACE(i, l, j));
#define STORE_SUM(i, l, j) WRITE(PLACE(i, l, j), sum##i##l##j);
#define SPILL_SUM(i, l, j) spilt[(i * WIDTH + l) * 4 + j] = sum##i##l##j;

/* C = factor·A·B, plus C if `keep`, over `steps` of the depth from `first` on. */
KERNEL gemm_multiply(uint m, uint n, uint depth, INPUT(realv) a, INPUT(realv) b, OUTPUT(real) c,
                     uint offset, uint stride, real factor, uint keep, uint first,
                     uint steps VIEWS(a, b), TALLY)
{
    COUNT_LAUNCH

    uint top = GLOBAL_ID / DIVIDE_UP(n, SIDE) * SIDE;
    uint left = GLOBAL_ID % DIVIDE_UP(n, SIDE) * SIDE;

    if (top >= m)
        return;

    uint in_a = top / WIDTH * depth + first * 4;
    uint in_b = left / WIDTH * depth + first * 4;

    c += offset + top * stride + left;
    EACH_SUM(DECLARE_SUM)
    for (; steps > 0; steps--, in_a += 4, in_b += 4) {
        LOAD(0);
        LOAD(1);
        LOAD(2);
        LOAD(3);
        EACH_SUM(UPDATE_SUM)
    }
    EACH_SUM(SCALE_SUM)
    if ((offset | stride) % WIDTH == 0 && top + SIDE <= m && left + SIDE <= n) {
        if (keep) {
            EACH_SUM(ADD_OLD)
        }
        EACH_SUM(STORE_SUM)
        return;
    }

    realv spilt[SIDE * 4];

    EACH_SUM(SPILL_SUM)
    for (uint i = 0; i < min(m - top, (uint) SIDE); i++, c += stride)
        for (uint j = 0; j < min(n - left, (uint) SIDE); j++)
            c[j] = (keep ? c[j] : 0) + ((real *) spilt)[i * SIDE + j];
}
