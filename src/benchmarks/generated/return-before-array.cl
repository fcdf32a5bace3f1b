/*!
[test]
kernel_name: test
global_size: 32
local_size: 32
arg_in: 0 buffer uint[32] repeat 0
arg_out: 0 buffer uint[32] repeat 0
!*/
kernel void test(global uint *out)
{
    uint lid = get_local_id(0);
    uint array[9] = {0u, 0u, 0u, 1u, 0u, 4294967294u, 0u, 0u, (uint) get_global_id(0)};
    local uint tile[32];
    tile[lid] = 1;
    if (0u < tile[get_local_id(0)])
        return;
    array[5] ^= (uint) get_local_id(0) % 32u;
    out[0] = ~lid + array[(uint) get_group_id(0) % (uint) get_local_size(0)];
}
