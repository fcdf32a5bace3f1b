/*!
[config]
kernel_name: k

[test]
name: t
global_size: 32
local_size: 32
arg_in: 0 buffer float[32] 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 \
    17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32
arg_out: 1 buffer float[32] -1 -2 -3 -4 -5 -6 -7 -8 -9 -10 -11 -12 -13 -14 -15 -16 \
    -17 -18 -19 -20 -21 -22 -23 -24 -25 -26 -27 -28 -29 -30 -31 -32
arg_out: 2 buffer float[32] -1 -2 -3 -4 -5 -6 -7 -8 -9 -10 -11 -12 -13 -14 -15 -16 \
    -17 -18 -19 -20 -21 -22 -23 -24 -25 -26 -27 -28 -29 -30 -31 -32
!*/
kernel void k(global const float *in, global float *before, global float *after)
{
    size_t i = get_global_id(0);
    float minus = -in[i];
    before[i] = minus;
    barrier(CLK_GLOBAL_MEM_FENCE);
    after[i] = minus;
}
