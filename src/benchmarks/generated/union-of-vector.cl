/*!
[test]
kernel_name: test
global_size: 1
local_size: 1
arg_out: 0 buffer uint[1] 1
!*/
union views {
    uchar8 m;
};
kernel void test(global uint *out)
{
    union views u = {(uchar8) (1)};
    out[0] = (uint) u.m.s0;
}
