/*!
[test]
kernel_name: test
global_size: 1
local_size: 1
arg_out: 0 buffer uint[1] 1
!*/
struct parts {
    uint m;
};
uint helper(struct parts s, struct parts *p)
{
    (*p).m = 0;
    return s.m;
}
kernel void test(global uint *out)
{
    struct parts s2 = {1u};
    uint x = helper(s2, &s2);
    out[0] = x;
}
