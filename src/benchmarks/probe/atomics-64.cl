#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

/* All work-items update the same four counters, which start from 0. */
__kernel void probe(__global const uint *in, __global ulong *out)
{
    size_t i = get_global_id(0);

    atom_add(&out[0], upsample(in[i], in[i + 1]));
    atom_dec(&out[1]);
    if (atom_cmpxchg(&out[2], 0UL, 7UL << 40) == 0)
        atom_inc(&out[3]);
}
