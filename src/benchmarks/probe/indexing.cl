/* Each work-item finds its place from its group, and reports all that it knows of its range. */
__kernel void probe(__global const uint *in, __global uint *out)
{
    size_t place = 0;

    for (uint d = get_work_dim(); d-- > 0;)
        place = place * get_global_size(d) + get_group_id(d) * get_local_size(d) + get_local_id(d);
    if (place >= get_global_size(0) * get_global_size(1) * get_global_size(2))
        return;
    out += 18 * place;
    for (uint d = 0; d < 3; d++, out += 6) {
        out[0] = get_global_id(d);
        out[1] = get_global_offset(d);
        out[2] = get_group_id(d);
        out[3] = get_num_groups(d);
        out[4] = get_local_id(d);
        out[5] = get_local_size(d);
    }
}
