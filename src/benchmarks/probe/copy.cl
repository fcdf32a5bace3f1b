/* A copy. */
__kernel void probe(__global const uint *in, __global uint *out)
{
    out[get_global_id(0)] = in[get_global_id(0)];
}
