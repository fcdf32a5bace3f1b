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
    int x = 0;
    switch (n) {
    case 0: {
        x = as_int((uint) get_global_id(0));
        barrier(CLK_GLOBAL_MEM_FENCE);
    }
    case 1:
        x = 1 >> x;
    }
    out[0] = (uint) x;
}
