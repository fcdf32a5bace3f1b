__kernel void scalars(int number)
{
    printf("%d %5u %#x %c %s %.2f %%\n", -number, number, 6 * number, 'c', "text", number / 8.0f);
}

__kernel void vectors(int number)
{
    printf("%v4hld|%.1v2hlf\n", (int4) (1, -2, 3, number), (float2) (0.5f, number));
}
