/* Groups of one work-item, in a row along any one dimension. */
__kernel void probe(__global const uint *in, __global uint *out)
{
    size_t group = get_group_id(0) + get_group_id(1) + get_group_id(2);
    size_t item = get_global_id(0) + get_global_id(1) + get_global_id(2);

    out[group] = get_num_groups(0) * get_num_groups(1) * get_num_groups(2) + item;
}
