/* Values go round a group, in nested loops and a branch whose course only the input decides. */
__kernel void probe(__global const uint *in, __global uint *out, __local uint *shared)
{
    uint id = get_local_id(0);
    uint value = in[get_global_id(0)];

    for (uint turn = 0; turn < TURNS; turn++) {
        if (in[turn % 4] % 3 == 0)
            continue;
        for (uint step = 0; step <= turn % 3; step++) {
            shared[id] = value;
            barrier(CLK_LOCAL_MEM_FENCE);
            value = 3 * shared[(id + 1) % get_local_size(0)] + turn;
            barrier(CLK_LOCAL_MEM_FENCE);
        }
    }
    out[get_global_id(0)] = value;
}
