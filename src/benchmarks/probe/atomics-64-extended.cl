#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable

/* All work-items update the same three counters, which start from 0. */
__kernel void probe(__global const uint *in, __global ulong *out)
{
    size_t i = get_global_id(0);
    ulong value = upsample(in[i], in[i + 1]);

    atom_max(&out[0], value);
    atom_xor(&out[1], value);
    atom_or(&out[2], 1UL << in[i] % 56);
}
