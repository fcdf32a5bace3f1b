/* A dot product in two launches: a partial sum for each team, whose work-items take up to
 * SUM_ITEMS vectors each, and then the sum of those in one team. */

KERNEL dot_parts(uint n, __global const real *x, __global const real *y,
                 OUTPUT(real) parts VIEWS(x, y), TALLY)
{
    COUNT_LAUNCH

    realv sums = 0;

    FOR_EACH (i, n / WIDTH, SUM_ITEMS)
        sums += VECTOR_AT(x, i) * VECTOR_AT(y, i);

    real sum = lane_sum(sums);
    if (GLOBAL_ID == 0)
        for (uint i = n - n % WIDTH; i < n; i++)
            sum += x[i] * y[i];
    TEAM_SUM(sum);
    if (MEMBER_ID == 0)
        parts[TEAM_ID] = sum;
}

KERNEL dot_total(uint count, INPUT(real) parts, OUTPUT(real) results, uint place, TALLY)
{
    COUNT_LAUNCH

    realv sums = 0;

    if (!GPU_VARIANT && TEAM_ID > 0)
        return;
    for (uint i = MEMBER_ID; i < count / WIDTH; i += TEAM)
        sums += ((__global const realv *) parts)[i];

    real sum = lane_sum(sums);
    if (MEMBER_ID == 0)
        for (uint i = count - count % WIDTH; i < count; i++)
            sum += parts[i];
    TEAM_SUM(sum);
    if (MEMBER_ID == 0)
        results[place] = sum;
}
