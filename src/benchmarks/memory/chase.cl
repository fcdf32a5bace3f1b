#define TWICE(steps) steps steps
#define FOLLOW                                                                                     \
    place = chain[place];                                                                          \
    sum += place + 1;

/* Follows the chain for 64 steps a turn. `state` holds where it stopped, and a sum of where it has
 * been, so that the next launch goes on to lines that this one has left in no cache. */
KERNEL chase(uint turns, __global const uint *chain, __global uint *state, TALLY)
{
    COUNT_LAUNCH

    uint place = state[0], sum = state[1];

    NO_UNROLL
    for (; turns > 0; turns--) {
        TWICE(TWICE(TWICE(TWICE(TWICE(TWICE(FOLLOW))))))
    }
    state[0] = place;
    state[1] = sum;
}
