/* Three kernels, each of which reads its input from the far end. */
#define MIRRORED in[get_global_size(0) - 1 - get_global_id(0)]

__kernel void multiply(__global const uint *in, __global uint *out)
{
    out[get_global_id(0)] = 3 * MIRRORED + 1;
}

__kernel void shift(__global const uint *in, __global uint *out)
{
    out[get_global_id(0)] = MIRRORED ^ MIRRORED >> 5;
}

__kernel void number(__global const uint *in, __global uint *out)
{
    out[get_global_id(0)] = MIRRORED + (uint) get_global_id(0);
}
