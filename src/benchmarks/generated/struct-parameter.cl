/*!
[test]
kernel_name: test
global_size: 1
local_size: 1
arg_out: 0 buffer uint[1] 0
!*/
struct parts {
    uint m;
};
uint helper(struct parts s)
{
    s.m ^= 1u;
    return 0;
}
kernel void test(global uint *out)
{
    struct parts s2 = {0u};
    uint x = helper(s2);
    out[0] = s2.m;
}
