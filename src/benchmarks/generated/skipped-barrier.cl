/*!
[test]
kernel_name: test
global_size: 1
local_size: 1
arg_in: 0 buffer uint[1] repeat 0
arg_out: 0 buffer uint[1] 1
arg_in: 1 buffer uint[1] 1
!*/
kernel void test(global uint *out, global const uint *in)
{
    if (in[0] == 0u)
        barrier(CLK_GLOBAL_MEM_FENCE);
    out[0]++;
}
