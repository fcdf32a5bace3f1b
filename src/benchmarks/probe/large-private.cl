/* A private array of WORDS words, with indices that only the input decides. */
__kernel void probe(__global const uint *in, __global uint *out)
{
    uint value = in[get_global_id(0)];
    uint table[WORDS];

    for (uint i = 0; i < WORDS; i++)
        table[(i + value % 7) % WORDS] = value ^ i;
    out[get_global_id(0)] = table[value / 7 % WORDS];
}
