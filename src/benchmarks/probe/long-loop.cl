/* A loop of TURNS turns that no compiler can shorten. */
__kernel void probe(__global const uint *in, __global uint *out)
{
    uint value = in[get_global_id(0)];

    for (uint turn = 0; turn < TURNS; turn++)
        value = 5 * value + (value >> 7) + 1;
    out[get_global_id(0)] = value;
}
