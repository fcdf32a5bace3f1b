/* A copy, with a hint that changes nothing. */
__kernel void probe(__global const uint *in, __global uint *out)
{
    prefetch(in + get_global_id(0), 1);
    out[get_global_id(0)] = in[get_global_id(0)];
}
