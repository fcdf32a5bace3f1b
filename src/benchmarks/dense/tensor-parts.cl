/* Adds up the parts of a product whose depth was shared out, in an order that never changes. They
 * are `count` matrices that start `step` values apart. */
KERNEL tensor_add_parts(uint values, uint count, uint step, INPUT(real) parts, OUTPUT(real) c,
                        TALLY)
{
    COUNT_LAUNCH

    real sum = 0;

    if (GLOBAL_ID >= values)
        return;
#pragma unroll 16
    for (uint part = 0; part < count; part++)
        sum += parts[part * step + GLOBAL_ID];
    c[GLOBAL_ID] = sum;
}
