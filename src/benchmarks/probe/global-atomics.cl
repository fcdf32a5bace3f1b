/* All work-items update the same seven counters, which start from 0. */
__kernel void probe(__global const uint *in, __global uint *out)
{
    uint value = in[get_global_id(0)];

    atomic_add(&out[0], value);
    atomic_inc(&out[1]);
    atomic_max(&out[2], value);
    atomic_xor(&out[3], value);
    atomic_or(&out[4], 1u << value % 24);
    if (atomic_cmpxchg(&out[5], 0, 7) == 0)
        atomic_inc(&out[6]);
}
