/* y = A·x for `rows` rows of n values, and a y that starts at `offset`. A team takes four
 * rows, so that it reads x once for all of them. ALIGNED says that n is a multiple of WIDTH. */

#define ROWS 4

INLINE realv load(__global const real *from)
{
#if ALIGNED
    return READ(from);
#else
#define LOAD_LANE(l) from[0x##l]
    return (realv) (LANES(LOAD_LANE));
#endif
}

#define EACH_ROW(each) each(0) each(1) each(2) each(3)
#define START_ROW(r)                                                                               \
    __global const real *row##r = a + min(top + r, rows - 1) * n;                                  \
    realv sums##r = 0;
#define UPDATE_ROW(r) sums##r += load(row##r + j) * factors;
#define FINISH_ROW(r) own[r] = lane_sum(sums##r);
#define UPDATE_TAIL(r) own[r] += row##r[j] * x[j];

KERNEL gemv(uint rows, uint n, INPUT(real) a, INPUT(real) x, OUTPUT(real) y, uint offset, TALLY)
{
    COUNT_LAUNCH

    uint id = MEMBER_ID;
    uint top = TEAM_ID * ROWS;
    real own[ROWS];

    EACH_ROW(START_ROW)
    for (uint j = id * WIDTH; j + WIDTH <= n; j += TEAM * WIDTH) {
        realv factors = READ(x + j);

        EACH_ROW(UPDATE_ROW)
    }
    EACH_ROW(FINISH_ROW)
    for (uint j = n - n % WIDTH + id; j < n; j += TEAM) {
        EACH_ROW(UPDATE_TAIL)
    }

#if GPU_VARIANT
    __local real shared[ROWS][GROUP];

    UNROLL
    for (uint r = 0; r < ROWS; r++)
        shared[r][id] = own[r];
    for (uint reach = GROUP / 2; reach > 0; reach /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id < reach) {
            UNROLL
            for (uint r = 0; r < ROWS; r++)
                shared[r][id] = own[r] += shared[r][id + reach];
        }
    }
#endif
    UNROLL
    for (uint r = 0; r < ROWS; r++) {
        if (id == 0 && top + r < rows)
            y[offset + top + r] = own[r];
    }
}
