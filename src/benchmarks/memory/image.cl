/* Each work-item sums one line of a square image whose side is a power of two from 8 on: a column
 * on a GPU, so that neighbours read neighbours, and else a row. The channels count 1, 3, 5 and 7
 * times. */
KERNEL read_lines(uint side, __read_only image2d_t image, OUTPUT(uint) results, TALLY)
{
    COUNT_LAUNCH

    const sampler_t sampler =
        CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
    int line = GLOBAL_ID & (side - 1);
    uint4 sums = 0;

    for (uint first = 0; first < side; first += 8) {
        UNROLL
        for (uint i = 0; i < 8; i++) {
            int step = first + i;

            sums += read_imageui(image, sampler,
                                 GPU_VARIANT ? (int2) (line, step) : (int2) (step, line));
        }
    }
    results[GLOBAL_ID] = sums.x + 3 * sums.y + 5 * sums.z + 7 * sums.w;
}
