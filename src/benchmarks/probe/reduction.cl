/* Every work-item gets the sum of its group's inputs. */
__kernel void probe(__global const uint *in, __global uint *out, __local uint *shared)
{
    uint id = get_local_id(0);

    shared[id] = in[get_global_id(0)];
    for (uint left = get_local_size(0); left > 1; left = (left + 1) / 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id < left / 2)
            shared[id] += shared[id + (left + 1) / 2];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = shared[0];
}
