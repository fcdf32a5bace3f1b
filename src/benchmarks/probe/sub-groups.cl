#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

/* Each work-item says where it is among the sub-groups, and what its own makes of the inputs. */
__kernel void probe(__global const uint *in, __global uint *out)
{
    uint value = in[get_global_id(0)];

    out += 6 * get_global_id(0);
    out[0] = get_sub_group_id();
    out[1] = get_sub_group_local_id();
    out[2] = get_sub_group_size();
    out[3] = sub_group_reduce_add(value);
    out[4] = sub_group_scan_inclusive_add(value);
    out[5] = sub_group_broadcast(value, 0u);
}
