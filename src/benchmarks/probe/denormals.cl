__kernel void probe(__global const real *x, __global const real *y, __global real *out)
{
    size_t i = get_global_id(0);

    out[i] = x[i] * y[i];
}
