/* Another program defines this. */
uint scale(uint value, uint by);

__kernel void probe(__global const uint *in, __global uint *out)
{
    out[get_global_id(0)] = scale(in[get_global_id(0)], 3);
}
