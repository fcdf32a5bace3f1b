/* Each warp adds one product to CHAINS matrices of its own, again and again. */
KERNEL peak_tensor(uint turns, INPUT(double) seeds, OUTPUT(double) results, TALLY)
{
    COUNT_LAUNCH

    uint lane = get_local_id(0) % 32;
    double2 a = (double2) (seeds[lane], seeds[32 + lane]);
    double b = seeds[64 + lane];
    double sums[2 * CHAINS][2];

    UNROLL
    for (uint i = 0; i < 4 * CHAINS; i++)
        sums[i / 2][i % 2] = i;
    for (; turns > 0; turns--) {
        UNROLL
        for (uint i = 0; i < CHAINS; i++) {
            MMA(sums[2 * i], sums[2 * i + 1], a, b);
        }
    }
    UNROLL
    for (uint i = 0; i < 4 * CHAINS; i++)
        results[4 * CHAINS * GLOBAL_ID + i] = sums[i / 2][i % 2];
}
