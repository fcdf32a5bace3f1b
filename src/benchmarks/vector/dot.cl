/* A dot product in two launches: a partial sum for each group, whose work-items take up to
 * SUM_ITEMS vectors each, and then the sum of those in one group. */

KERNEL dot_parts(uint n, __global const real *x, __global const real *y, OUTPUT(real) parts, TALLY)
{
    COUNT_LAUNCH

    realv sums = 0;

    FOR_EACH (i, n / WIDTH, SUM_ITEMS)
        sums += ((__global const realv *) x)[i] * ((__global const realv *) y)[i];

    real sum = lane_sum(sums);
    if (GLOBAL_ID == 0)
        for (uint i = n - n % WIDTH; i < n; i++)
            sum += x[i] * y[i];
    GROUP_SUM(sum);
    if (get_local_id(0) == 0)
        parts[GROUP_ID] = sum;
}

KERNEL dot_total(uint count, INPUT(real) parts, OUTPUT(real) results, uint place, TALLY)
{
    COUNT_LAUNCH

    realv sums = 0;

    for (uint i = get_local_id(0); i < count / WIDTH; i += GROUP)
        sums += ((__global const realv *) parts)[i];

    real sum = lane_sum(sums);
    if (get_local_id(0) == 0)
        for (uint i = count - count % WIDTH; i < count; i++)
            sum += parts[i];
    GROUP_SUM(sum);
    if (get_local_id(0) == 0)
        results[place] = sum;
}
