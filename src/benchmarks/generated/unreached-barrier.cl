/*!
[test]
kernel_name: test
global_size: 4
local_size: 4
arg_out: 0 buffer uint[4] 0 3 6 9
!*/
kernel void test(global uint *out)
{
    uint x = 0;
    uint x2 = get_local_id(0);
    switch ((uint) get_global_id(0) * (uint) get_group_id(0)) {
    case 0:
        x2 = 0;
    case 1: {
        x = get_global_id(0);
        break;
    }
    default:
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    }
    out[get_global_id(0)] = x * 3u + x2;
}
