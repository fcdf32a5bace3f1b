#pragma OPENCL EXTENSION cl_khr_fp16 : enable

/* The numbers are whole and stay below 2048, so nothing is rounded. */
__kernel void probe(__global const uint4 *in, __global uint2 *out)
{
    size_t i = get_global_id(0);
    half4 a = convert_half4(in[i] % 30 + 1);
    half4 b = convert_half4(in[i + 1] % 30 + 1);
    half4 r = a * b + a.wzyx;
    half difference = r.x + r.y - fma(a.z, b.z, r.w);
    half quarter = r.z * (half) 0.25f;

    out[i] = (uint2) ((uint) (int) difference, (uint) as_ushort(quarter));
}
