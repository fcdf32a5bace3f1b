/* In turn t, each work-item adds t + 1 to a counter. The counters go on from launch to launch. */

/* The work-items move on through as many counters as there are of them. */
KERNEL add_spread(uint turns, __global uint *counters, TALLY)
{
    COUNT_LAUNCH

    uint count = (last_group + 1) * GROUP;

    for (uint turn = 0, place = GLOBAL_ID; turn < turns; turn++) {
        atomic_add(counters + place, turn + 1);
        place += place + GROUP < count ? GROUP : GROUP - count;
    }
}

KERNEL add_contended(uint turns, __global uint *counters, TALLY)
{
    COUNT_LAUNCH

    for (uint turn = 0; turn < turns; turn++)
        atomic_add(counters, turn + 1);
}

/* As add_spread, within a group's local memory. */
KERNEL add_local(uint turns, __global uint *counters, TALLY)
{
    COUNT_LAUNCH

    __local uint own[GROUP];
    uint id = get_local_id(0);

    own[id] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint turn = 0; turn < turns; turn++)
        atomic_add(own + (id + turn) % GROUP, turn + 1);
    barrier(CLK_LOCAL_MEM_FENCE);
    counters[GLOBAL_ID] += own[id];
}
