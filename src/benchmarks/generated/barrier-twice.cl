/*!
[test]
kernel_name: test
global_size: 4
local_size: 4
arg_out: 0 buffer uint[4] 2 3 4 5
arg_in: 1 buffer uint[4] 1 2 3 4
!*/
kernel void test(global uint *out, global const uint *in)
{
    local uint tile[4];
    uint lid = get_local_id(0), h = in[lid];

    tile[lid] = h;
    barrier(CLK_LOCAL_MEM_FENCE);
    h += tile[0];
    barrier(CLK_LOCAL_MEM_FENCE);
    tile[lid] = h ^ mul_hi(0u, 0u);
    for (uint i = 0; i < 4; i++) {
    }
    for (uint i = 0; i < 1; i++) {
    }
    out[lid] = h;
}
