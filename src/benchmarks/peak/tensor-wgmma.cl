/* As tensor.cl, with the instructions of wgmma.cl and one chain for each warp group. */
KERNEL peak_tensor(uint turns, INPUT(uint4) seeds, OUTPUT(real) results, TALLY)
{
    COUNT_LAUNCH

    uint lane = get_local_id(0) % WARP;
    real sums[SUMS];
    uint start;

    CLAIM_LOCAL(start, (STEP_M + STEP_N) * ROW_BYTES);
    for (uint i = get_local_id(0); i < (STEP_M + STEP_N) * CHUNKS; i += GROUP)
        COPY_ASYNC(start + CHUNK_PLACE(i / CHUNKS, i % CHUNKS), seeds + i);
    COMMIT_COPIES;
    AWAIT_COPIES(0);
    PUBLISH_WRITES;
    barrier(CLK_LOCAL_MEM_FENCE);
    CLEAR_SUMS(sums);
    NO_UNROLL
    do {
        START_PRODUCT(sums, start, start + STEP_M * ROW_BYTES);
        AWAIT_ALL_BUT_LAST;
    } while (--turns > 0);
    AWAIT_SUMS(sums);
    UNROLL
    for (uint i = 0; i < SUMS; i++)
        results[(GLOBAL_ID / WARP * STEP_M + SUM_ROW(lane, i)) * STEP_N + SUM_COLUMN(lane, i)] =
            sums[i];
}
