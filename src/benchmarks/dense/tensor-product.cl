/* The matrix product on matrix units, in the steps that units.cl describes. A line is a row of A or
 * a column of B. Each is stored along the depth, in chunks of 16 bytes.
 *
 * TILE_M, TILE_N   a work-group's part of C
 * TILE_K           the depth of a slab, in units of 8 bytes
 * SLABS            how many of those local memory holds
 * WARP_M, WARP_N   a warp's part of C */

#define CHUNKS (TILE_K / 2)
#define A_COPIES (TILE_M * CHUNKS / GROUP)
#define COPIES ((TILE_M + TILE_N) * CHUNKS / GROUP)
#define STEPS_M (WARP_M / STEP_M)
#define STEPS_N (WARP_N / STEP_N)
#define STEPS_K (16 * CHUNKS / STEP_BYTES)

/* Mixes the chunks so that the banks part one chunk of 8 lines, two of 4, or four of 2: by the
 * line's last three bits in reverse. */
#define MIX(line) ((0x73516240 >> (line) % 8 * 4) % CHUNKS)
#define PLACE(line, chunk) ((line) *CHUNKS + ((chunk) ^ MIX(line)))
#define COPY_PLACE(i) PLACE((id + i * GROUP) / CHUNKS, (id + i * GROUP) % CHUNKS)
#define PIECE(type, line, byte)                                                                    \
    ((__local type *) &slabs[now][PLACE(line, (byte) / 16)] + (byte) % 16 / sizeof(type))

/* Without copies in the background, a slab waits in registers while the one before is used. */
#ifdef COPY_ASYNC
#define START_COPY(side, i, from) COPY_ASYNC(&slabs[side][COPY_PLACE(i)], from)
#define END_FETCH(side)
#else
#define START_COPY(side, i, from) next[i] = *(from)
#define COMMIT_COPIES
#define AWAIT_COPIES(open)
#define END_FETCH(side)                                                                            \
    UNROLL                                                                                         \
    for (uint i = 0; i < COPIES; i++)                                                              \
        slabs[side][COPY_PLACE(i)] = next[i];
#endif

/* The last turns fetch the last slab again. */
#define START_FETCH(side, slab)                                                                    \
    UNROLL                                                                                         \
    for (uint i = 0; i < COPIES; i++)                                                              \
        START_COPY(side, i,                                                                        \
                   (i < A_COPIES ? a + min(slab, count - 1) * a_slab_step                          \
                                 : b + min(slab, count - 1) * b_slab_step) +                       \
                       places[i]);                                                                 \
    COMMIT_COPIES;

#define LOAD_STEP(step)                                                                            \
    UNROLL                                                                                         \
    for (uint i = 0; i < STEPS_M * A_PIECES; i++)                                                  \
        LOAD_PIECE(a_own[(step) % 2][i / A_PIECES][i % A_PIECES],                                  \
                   PIECE(a_piece, top + i / A_PIECES * STEP_M + A_LINE(lane, i % A_PIECES),        \
                         (step) *STEP_BYTES + A_BYTE(lane, i % A_PIECES)));                        \
    UNROLL                                                                                         \
    for (uint i = 0; i < STEPS_N * B_PIECES; i++)                                                  \
        LOAD_PIECE(b_own[(step) % 2][i / B_PIECES][i % B_PIECES],                                  \
                   PIECE(b_piece,                                                                  \
                         TILE_M + left + i / B_PIECES * STEP_N + B_LINE(lane, i % B_PIECES),       \
                         (step) *STEP_BYTES + B_BYTE(lane, i % B_PIECES)));

#define TAKE_STEP(step)                                                                            \
    UNROLL                                                                                         \
    for (uint i = 0; i < STEPS_M * STEPS_N; i++) {                                                 \
        MULTIPLY(sums[i % STEPS_M][i / STEPS_M], a_own[(step) % 2][i % STEPS_M],                   \
                 b_own[(step) % 2][i / STEPS_M]);                                                  \
    }

/* C = A·B. The steps are in chunks: from line to line, and from slab to slab. A work-group takes
 * one share, as in shares.cl. Unless the tiles are whole, `c` is the scratch buffer. */
KERNEL gemm_tensor(uint m, uint n, uint whole, uint all_slabs, uint part_slabs, INPUT(uint4) a,
                   uint a_row_step, uint a_slab_step, INPUT(uint4) b, uint b_row_step,
                   uint b_slab_step, OUTPUT(real) c, TALLY)
{
    COUNT_LAUNCH

    /* NVIDIA's copies in the background take far longer across such a boundary. */
    __local uint4 slabs[SLABS][(TILE_M + TILE_N) * CHUNKS] __attribute__((aligned(128)));
    uint4 next[COPIES];
    uint places[COPIES];
    a_piece a_own[2][STEPS_M][A_PIECES];
    b_piece b_own[2][STEPS_N][B_PIECES];
    Sums sums[STEPS_M][STEPS_N];

    uint id = get_local_id(0);
    uint lane = id % WARP;
    uint top = id / WARP % (TILE_M / WARP_M) * WARP_M;
    uint left = id / WARP / (TILE_M / WARP_M) * WARP_N;
    Share share = find_share(GROUP_ID, whole, 1, m, n);
    uint count = min(part_slabs, all_slabs - share.part * part_slabs);
    uint offset = whole ? 0 : PART_OFFSET(GROUP_ID, whole, share);
    uint stride = whole ? n : TILE_N;

    a += share.part * part_slabs * a_slab_step;
    b += share.part * part_slabs * b_slab_step;

    /* A tile that overhangs repeats the last lines, and stores nothing for them. */
    UNROLL
    for (uint i = 0; i < COPIES; i++) {
        uint line = (id + i * GROUP) / CHUNKS;

        places[i] = (i < A_COPIES ? min(share.top + line, m - 1) * a_row_step
                                  : min(share.left + line - TILE_M, n - 1) * b_row_step) +
                    (id + i * GROUP) % CHUNKS;
    }
    UNROLL
    for (uint i = 0; i < STEPS_M * STEPS_N; i++)
        sums[i / STEPS_N][i % STEPS_N].all = 0;
    UNROLL
    for (uint slab = 0; slab < SLABS; slab++) {
        START_FETCH(slab, slab)
        if (slab < SLABS - 1) {
            END_FETCH(slab)
        }
    }
    AWAIT_COPIES(SLABS - 1);
    barrier(CLK_LOCAL_MEM_FENCE);

    uint now = 0, last = SLABS - 1;
    LOAD_STEP(0)

    /* The pieces are loaded a step ahead, so a slab's room is free before its last step. */
#pragma unroll SLABS
    for (uint slab = 0; slab < count; slab++) {
        UNROLL
        for (uint step = 0; step < STEPS_K; step++) {
            if (step == STEPS_K - 1) {
                END_FETCH(last)
                AWAIT_COPIES(SLABS - 2);
                barrier(CLK_LOCAL_MEM_FENCE);
                START_FETCH(now, slab + SLABS)
                last = now;
                now = now == SLABS - 1 ? 0 : now + 1;
            }
#ifdef FEW_REGISTERS
            TAKE_STEP(step)
            LOAD_STEP((step + 1) % STEPS_K)
#else
            LOAD_STEP((step + 1) % STEPS_K)
            TAKE_STEP(step)
#endif
        }
    }
    AWAIT_COPIES(0);

    UNROLL
    for (uint step = 0; step < STEPS_M * STEPS_N; step++) {
        UNROLL
        for (uint i = 0; i < SUMS; i++) {
            uint row = share.top + top + step / STEPS_N * STEP_M + SUM_ROW(lane, i);
            uint column = share.left + left + step % STEPS_N * STEP_N + SUM_COLUMN(lane, i);

            if (row < m && column < n)
                c[offset + row * stride + column] = sums[step / STEPS_N][step % STEPS_N].each[i];
        }
    }
}
