real apply(uint function, real x, real y)
{
    switch (function) {
    case 0:
        return x * y;
    case 1:
        return x / y;
    case 2:
        return fma(x, y, x);
    case 3:
        return sqrt(fabs(x));
    case 4:
        return rsqrt(fabs(x));
    case 5:
        return exp(x);
    case 6:
        return log(fabs(x));
    case 7:
        return pow(fabs(x), y);
    case 8:
        return sin(x);
    case 9:
        return cos(x);
    case 10:
        return tan(x);
    default:
        return atan2(x, y);
    }
}

__kernel void probe(uint function, __global const real *x, __global const real *y,
                    __global real *out)
{
    size_t i = get_global_id(0);

    out[i] = apply(function, x[i], y[i]);
}
