/*!
[config]
kernel_name: k

[test]
name: t
global_size: 32
local_size: 32
arg_in: 0 buffer
float[32] 1.0 2.0 3.0 4.0 5.0 6.0 7.0 8.0 9.0 10.0 11.0 12.0 13.0 14.0 15.0 16.0 17.0 18.0 19.0 20.0 21.0
22.0 23.0 24.0 25.0 26.0 27.0 28.0 29.0 30.0 31.0 32.0 arg_out: 1 buffer float[32] -1.0 -2.0 -3.0
-4.0 -5.0 -6.0 -7.0 -8.0 -9.0 -10.0 -11.0 -12.0 -13.0 -14.0 -15.0 -16.0 -17.0 -18.0 -19.0 -20.0
-21.0 -22.0 -23.0 -24.0 -25.0 -26.0 -27.0 -28.0 -29.0 -30.0 -31.0 -32.0 arg_out: 2 buffer float[32]
-1.0 -2.0 -3.0 -4.0 -5.0 -6.0 -7.0 -8.0 -9.0 -10.0 -11.0 -12.0 -13.0 -14.0 -15.0 -16.0 -17.0 -18.0
-19.0 -20.0 -21.0 -22.0 -23.0 -24.0 -25.0 -26.0 -27.0 -28.0 -29.0 -30.0 -31.0 -32.0
!*/
kernel void k(global const float *in, global float *before, global float *after)
{
    size_t i = get_global_id(0);
    float minus = -in[i];
    before[i] = minus;
    barrier(CLK_GLOBAL_MEM_FENCE);
    after[i] = minus;
}
