/*!
[test]
kernel_name: test
global_size: 2
local_size: 2
arg_out: 0 buffer uint[2] 7 7
arg_in: 1 buffer uint[2] 1 2
!*/
kernel void test(global uint *out, constant uint *in)
{
    for (uint i = get_local_id(0); i < in[0]; i++) {
    }
    for (uint i = 0; i < in[0]; i++)
        out[get_global_id(0)] = 7;
}
