/*!
[test]
kernel_name: test
global_size: 1
local_size: 1
arg_out: 0 buffer uint[1] 0
arg_in: 1 uint 3
!*/
kernel void test(global uint *out, uint n)
{
    uchar4 v = (uchar4) ((uchar) 0, (uchar) 0, (uchar) 0, (uchar) (uint) get_num_groups(0));
    if (n == 0u)
        v = (uchar4) (0);
    out[0] = (uint) v.z * 5u + (uint) v.x * 7u;
}
