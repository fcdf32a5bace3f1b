/* As wgmma.cl, for fp64, which those instructions lack. Each 32 work-items take a quarter of the
 * sums with mma.sync, and nothing happens in the background. A row may also be one step of 16
 * lines. */

#define QUARTER_M 32
#define QUARTER_N (STEP_N / 2)
#define QUARTER_TOP(quarter) ((quarter) % 2 * QUARTER_M)
#define QUARTER_LEFT(quarter) ((quarter) / 2 * QUARTER_N)

INLINE uint locate(uint line, uint step, bool along)
{
    return along ? BYTE_PLACE(line, 8 * step) : BYTE_PLACE(line / 16 * 16 + step, line % 16 * 8);
}

/* A work-item's value in one of a row's 4 turns, of the 8 lines from `line` on. The steps are so
 * dealt out that 16 neighbours meet in no bank, whichever way the lines lie. */
INLINE double read_value(uint lines, uint line, uint turn, bool along)
{
    uint t = get_local_id(0) % 4;
    uint own = lines + locate(get_local_id(0) % 32 / 4, t % 2 + 2 * t + t / 2 * 8, along);
    uint common = locate(line, 2 * turn, along);
    double value;

    asm volatile("ld.shared.f64 %0, [%1];"
                 : "=d"(value)
                 : "r"((own ^ common % 1024) + common / 1024 * 1024));
    return value;
}

INLINE void multiply(double *sums, uint a, uint b)
{
    uint quarter = get_local_id(0) / 32 % 4;

    a += QUARTER_TOP(quarter) * ROW_BYTES;
    b += QUARTER_LEFT(quarter) * ROW_BYTES;
    UNROLL
    for (uint turn = 0; turn < 4; turn++) {
        double x[4];

        UNROLL
        for (uint i = 0; i < 4; i++)
            x[i] = read_value(a, 8 * i, turn, A_ALONG);
        UNROLL
        for (uint column = 0; column < QUARTER_N; column += 8) {
            double y = read_value(b, column, turn, B_ALONG);

            MMA((sums + column / 2), x[0], x[1], y);
            MMA((sums + (QUARTER_N + column) / 2), x[2], x[3], y);
        }
    }
}

#define CLEAR_SUMS(sums)                                                                           \
    UNROLL                                                                                         \
    for (uint i = 0; i < SUMS; i++)                                                                \
    sums[i] = 0
#define START_PRODUCT multiply
#define AWAIT_ALL_BUT_LAST
#define AWAIT_SUMS(sums) SYNC_WARP
