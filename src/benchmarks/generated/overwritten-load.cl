/*!
[test]
kernel_name: test
global_size: 1
local_size: 1
arg_out: 0 buffer uint[1] 5
arg_in: 1 buffer uint[1] 5
arg_out: 1 buffer uint[1] 1
!*/
kernel void test(global uint *out, global uint *board)
{
    uint x = board[get_global_id(0)];
    board[0] = 1;
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[0] = x;
}
