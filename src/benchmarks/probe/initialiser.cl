/* A private array that starts from zeros, with indices that only the input decides. */
__kernel void probe(__global const uint *in, __global uint *out)
{
    uint counts[8] = {0};

    in += 4 * get_global_id(0);
    for (uint i = 0; i < 4; i++)
        counts[in[i] % 8] += i + 1;
    out[get_global_id(0)] = counts[in[0] % 8] + 16 * counts[in[4] % 8];
}
