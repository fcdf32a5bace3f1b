/* Each team reads `turns` slices of the working set, and each of its members sums the words that it
 * has read. A slice is LOADS vectors for each member. A team goes round from a place of its own, or
 * if `scattered` draws its slices at random: on a GPU, teams would fall into step and share a
 * cache.
 *
 * LOCAL_SLICES   if set, the working set is that large, and is first copied to local memory */

#define SLICE_VECTORS (LOADS * TEAM)

KERNEL read_slices(uint slices, uint turns, uint teams, uint scattered, INPUT(realv) words,
                   OUTPUT(real) results, TALLY)
{
    COUNT_LAUNCH

#ifdef LOCAL_SLICES
    __local realv set[LOCAL_SLICES * SLICE_VECTORS];

    for (uint i = MEMBER_ID; i < LOCAL_SLICES * SLICE_VECTORS; i += TEAM)
        set[i] = words[i];
    barrier(CLK_LOCAL_MEM_FENCE);
#else
    __global const realv *set = words;
#endif

    uint slice = TEAM_ID * (slices / teams) + TEAM_ID * (slices % teams) / teams;
    uint draw = TEAM_ID * 0x9E3779B9;
    realv first = 0, second = 0, third = 0, fourth = 0;

    NO_UNROLL
    for (; turns > 0; turns--) {
        size_t start = slice * SLICE_VECTORS + MEMBER_ID;

        UNROLL
        for (uint i = 0; i < LOADS; i += 4) {
            first += set[start + i * TEAM];
            second += set[start + (i + 1) * TEAM];
            third += set[start + (i + 2) * TEAM];
            fourth += set[start + (i + 3) * TEAM];
        }
        slice = slice + 1 == slices ? 0 : slice + 1;
        if (GPU_VARIANT && scattered)
            slice = mul_hi(draw = draw * 1664525 + 1013904223, slices);
    }
    results[GLOBAL_ID] = lane_sum(first + second + third + fourth);
}
