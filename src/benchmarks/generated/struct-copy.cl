/*!
[test]
kernel_name: test
global_size: 1
local_size: 1
arg_out: 0 buffer uint[1] 0
!*/
struct parts {
    uint m;
    uint m2[3];
};
kernel void test(global uint *out)
{
    struct parts s = {0u, {0u, 1u, (uint) get_local_id(0)}};
    struct parts s2 = s;
    s.m = 1;
    out[0] = s2.m;
}
