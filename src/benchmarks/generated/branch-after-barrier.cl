/*!
[test]
kernel_name: test
global_size: 2
local_size: 2
arg_out: 0 buffer uint[2] 1 1
arg_in: 1 buffer uint[2] 1 2
arg_in: 2 buffer float[2] 1 2
!*/
kernel void test(global uint *out, global const uint *in, global const float *in2)
{
    uint x = 0;
    if (in[0] != 0u) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (((uint) get_global_id(1) < 1u) && (((uint) get_global_size(0) % 2u) < 1u))
            x = (uint) (int) in2[0];
    }
    out[get_global_id(0)] = x;
}
