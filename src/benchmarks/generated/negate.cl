/*!
[config]
kernel_name: k

[test]
name: t
global_size: 32
local_size: 32
arg_in: 0 buffer float[32] repeat 1 2 3 4
arg_out: 1 buffer float[32] repeat -1 -2 -3 -4
arg_out: 2 buffer float[32] repeat -1 -2 -3 -4
!*/
kernel void k(global const float *in, global float *before, global float *after)
{
    size_t i = get_global_id(0);
    float minus = -in[i];
    before[i] = minus;
    barrier(CLK_GLOBAL_MEM_FENCE);
    after[i] = minus;
}
