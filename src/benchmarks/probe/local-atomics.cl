/* Every work-item gets the sum of its group's inputs. */
__kernel void probe(__global const uint *in, __global uint *out, __local uint *shared)
{
    if (get_local_id(0) == 0)
        shared[0] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&shared[0], in[get_global_id(0)]);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = shared[0];
}
