/* Loads and stores vectors at addresses that are aligned only for their elements. */
__kernel void probe(__global const uint *in, __global uint *out)
{
    size_t i = get_global_id(0);

    vstore4(vload4(i, in + 1).wzyx, 0, out + 7 * i);
    vstore3(vload3(i, in + 2).zyx, 0, out + 7 * i + 4);
}
