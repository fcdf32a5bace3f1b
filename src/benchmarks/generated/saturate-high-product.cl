/*!
[test]
kernel_name: test
global_size: 1
local_size: 1
arg_out: 0 buffer uint[1] 4
!*/
kernel void test(global uint *out)
{
    out[0] = sub_sat(mul_hi(5u, ~(uint) get_local_id(0)), (uint) get_local_id(0));
}
