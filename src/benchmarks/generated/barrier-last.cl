/*!
[test]
kernel_name: test
dimensions: 3
global_size: 1 3 1
local_size: 1 3 1
arg_in: 0 buffer uint[3] repeat 0
arg_out: 0 buffer uint[3] 1 1 1
!*/
kernel void test(global uint *out)
{
    out[get_local_id(1)] = out[get_local_id(1)] ^ 1u;
    if ((uint) get_local_id(0) < 1u)
        barrier(CLK_LOCAL_MEM_FENCE);
}
