/*!
[test]
kernel_name: test
global_size: 4
local_size: 4
arg_out: 0 buffer uint[4] 0 0 6 0
arg_in: 1 buffer uint[4] 1 2 3 4
arg_in: 2 uint 3
!*/
kernel void test(global uint *out, global const uint *in, uint n)
{
    uint x = 0;
    if (n != 0u) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (((uint) get_global_id(0) % 2u) < 1u) {
            for (uint i = 0; i < 1u; i++) {
                if ((in[1] % 2u) != 0u)
                    continue;
                x = get_local_id(0);
            }
        }
    }
    out[get_global_id(0)] = x * 3u;
}
