/* The matrix product with the instructions of hopper.cl and wgmma.cl. A work-group stays for many
 * of the shares of shares.cl. One of its work-items has the engine fetch slabs, as far ahead as
 * there is room, and each warp group takes 64 rows of the tile. A line is a row of A or a column of
 * B.
 *
 * TILE_M, TILE_N   a work-group's part of C
 * SLABS            how many local memory holds
 * C_MAPPED         1 if the rows of C start at multiples of 16 bytes, as the engine needs
 * LOADERS          0, or the warps that fetch in place of the engine, by tensor-load.cl. They take
 *                  the strips in turn, and are enough for one slab but for no more than SLABS
 *
 * A slab's row that lies in two cache lines takes two requests. So the rows of A and C may be dealt
 * out to strands, whose rows all start at the same place in a line. A tile has the rows of one
 * strand, and its first slab starts where that line does, ahead of the first step.
 *
 * Each slab's room has two signals. The fetcher waits for `free`, which needs an arrival from every
 * 32 work-items who multiply; they wait for `full`, which needs the slab's bytes, or an arrival
 * for each of its strips. Both sides go through the same slabs in the same order, and groups never
 * wait for each other. */

#define SLAB_BYTES ((TILE_M + TILE_N) * ROW_BYTES)
#define QUARTERS (TILE_M / 16)

/* Each quarter of a warp group stores its sums through two boxes of its own. */
#define BOX_M 16
#define BOX_N (ROW_BYTES / (uint) sizeof(real))
#define BOX_BYTES (BOX_M * ROW_BYTES)

#define SLAB(room) (start + (room) *SLAB_BYTES)
#define BOXES(quarter) (SLAB(SLABS) + (quarter) *2 * BOX_BYTES)
#define FULL(room) (BOXES(QUARTERS) + (room) *8)
#define FREE(room) FULL(SLABS + (room))

#define NEXT_ROOM                                                                                  \
    if (++room == SLABS) {                                                                         \
        room = 0;                                                                                  \
        odd ^= 1;                                                                                  \
    }

#define FIRST_SLAB (share.part * part_slabs)
#define END_SLAB (index < whole ? slabs : min(FIRST_SLAB + part_slabs, slabs))
#define NEXT_SHARE                                                                                 \
    ((index += units) < end && (share = find_share(index, whole, strands, m, n), true))

/* An operand's slabs lie side by side, or else `slab_rows` below each other. */
#define FETCH_LINES(to, map, strand, top, side, along, slab_rows)                                  \
    if (along) {                                                                                   \
        FETCH_BOX(to, map, strand, top + slab * slab_rows, slab_rows ? 0 : step, FULL(room));      \
    } else {                                                                                       \
        UNROLL                                                                                     \
        for (uint line = 0; line < side; line += PER_ROW)                                          \
            FETCH_BOX(to + line * ROW_BYTES, map, strand, step, top + line, FULL(room));           \
    }

/* Writes the 16 × BOX_N `sums` of 32 work-items to a box. */
INLINE void fill_box(uint box, const real *sums)
{
    uint lane = get_local_id(0) % 32;

    UNROLL
    for (uint i = 0; i < BOX_N / 2; i += 2) {
        uint to = box + BYTE_PLACE(lane / 4, (i / 4 * 8 + lane % 4 * 2) * (uint) sizeof(real)) +
                  i / 2 % 2 * 8 * ROW_BYTES;
#if IS_FP64
        INSTRUCTION("st.shared.v2.f64 [%0], {%1, %2};", "r"(to), "d"(sums[i]), "d"(sums[i + 1]));
#else
        INSTRUCTION("st.shared.v2.b32 [%0], {%1, %2};", "r"(to), "r"(as_uint(sums[i])),
                    "r"(as_uint(sums[i + 1])));
#endif
    }
}

/* In place of the engine, for a box of which `rows` and `columns` are within C. */
INLINE void empty_box(uint box, __global real *c, uint pitch, uint rows, uint columns)
{
    const uint size = sizeof(real) / 4;
    uint lane = get_local_id(0) % 32;
    uint words[BOX_M];

    UNROLL
    for (uint row = 0; row < BOX_M; row++)
        asm volatile("ld.shared.b32 %0, [%1];"
                     : "=r"(words[row])
                     : "r"(box + BYTE_PLACE(row, 4 * lane))
                     : "memory");
    UNROLL
    for (uint row = 0; row < BOX_M; row++)
        if (row < rows && lane / size < columns)
            ((__global uint *) (c + row * pitch))[lane] = words[row];
}

/* C = A·B, where `maps` describes A, B, the `parts` and C. The engine brings `fetched` bytes for a
 * slab, and a part has `part_slabs` of the `slabs`. A wave of `units` groups takes the next `turns`
 * × `units` of the `shares`. Without LOADERS, A and B are arguments only so that the driver
 * keeps them on the device. */
KERNEL gemm_tensor(uint strands, uint m, uint n, uint depth, uint slabs, uint part_slabs,
                   uint whole, uint shares, uint units, uint turns, uint fetched, INPUT(uint) maps,
                   INPUT(ITEM) a, uint a_slab_rows, INPUT(ITEM) b, uint b_slab_rows,
                   __global real *parts, __global real *c, TALLY)
{
    COUNT_LAUNCH

    __global const uint *a_map = maps, *b_map = a_map + MAP_WORDS;
    __global const uint *parts_map = b_map + MAP_WORDS, *c_map = parts_map + MAP_WORDS;
    uint id = get_local_id(0);
    uint quarter = make_uniform(id / 32);
    uint group = make_uniform(GROUP_ID);
    uint index = group / units * units * turns + group % units;
    uint end = min(index + units * turns, shares);
    uint room = 0, odd = 0;
    uint start;

    CLAIM_LOCAL(start, SLABS * (SLAB_BYTES + 16) + QUARTERS * 2 * BOX_BYTES);
    if (quarter == QUARTERS && is_elected()) {
        if (!LOADERS) {
            OPEN_MAP(a_map);
            OPEN_MAP(b_map);
        }
        if (C_MAPPED && end > whole)
            OPEN_MAP(parts_map);
        if (C_MAPPED && index < whole)
            OPEN_MAP(c_map);
    }
    if (quarter == 1 && is_elected()) {
        UNROLL
        for (uint i = 0; i < SLABS; i++) {
            MAKE_SIGNAL(FULL(i), LOADERS ? STRIPS : 1);
            MAKE_SIGNAL(FREE(i), QUARTERS);
        }
        PUBLISH_WRITES;
    }

    Share share = find_share(index, whole, strands, m, n);
    barrier(CLK_LOCAL_MEM_FENCE);

    if (LOADERS && quarter >= QUARTERS) {
        uint strip = quarter - QUARTERS;

        NO_UNROLL
        do {
            NO_UNROLL
            for (uint slab = FIRST_SLAB; slab < END_SLAB; slab++, strip -= STRIPS) {
                if (strip < STRIPS) {
                    uint words[STRIP_ROWS];

                    load_strip(words, a, b, m, n, depth, share, slab, strip);
                    AWAIT_SIGNAL(FREE(room), odd ^ 1);
                    store_strip(SLAB(room), strip, words);
                    if (id % 32 == 0)
                        ARRIVE(FULL(room));
                    strip += LOADERS;
                }
                NEXT_ROOM
            }
        } while (NEXT_SHARE);
    } else if (quarter == QUARTERS) {
        if (is_elected()) {
            do {
                NO_UNROLL
                for (uint slab = FIRST_SLAB; slab < END_SLAB; slab++) {
                    uint step = slab * PER_ROW - share.strand * depth % PER_ROW;

                    AWAIT_SIGNAL(FREE(room), odd ^ 1);
                    ANNOUNCE(FULL(room), fetched);
                    FETCH_LINES(SLAB(room), a_map, share.strand, share.top, TILE_M, A_ALONG,
                                a_slab_rows)
                    FETCH_LINES(SLAB(room) + TILE_M * ROW_BYTES, b_map, 0, share.left, TILE_N,
                                B_ALONG, b_slab_rows)
                    NEXT_ROOM
                }
            } while (NEXT_SHARE);
        }
    } else {
        uint box = BOXES(quarter), other_box = box + BOX_BYTES;

        NO_UNROLL
        do {
            uint slab = FIRST_SLAB, last_room = 0;
            real sums[SUMS];

            CLEAR_SUMS(sums);
            NO_UNROLL
            do {
                AWAIT_SIGNAL(FULL(room), odd);
                START_PRODUCT(sums, SLAB(room) + quarter / 4 * STEP_M * ROW_BYTES,
                              SLAB(room) + TILE_M * ROW_BYTES);
                AWAIT_ALL_BUT_LAST;
                if (slab > FIRST_SLAB && id % 32 == 0)
                    ARRIVE(FREE(last_room));
                last_room = room;
                NEXT_ROOM
            } while (++slab < END_SLAB);
            AWAIT_SUMS(sums);
            if (id % 32 == 0)
                ARRIVE(FREE(last_room));

            bool is_whole = index < whole;
            uint strand = is_whole ? share.strand : 0;

            UNROLL
            for (uint i = 0; i < SUMS; i += BOX_N / 2) {
                uint down =
                    quarter / 4 * STEP_M + QUARTER_TOP(quarter % 4) + 2 * i / QUARTER_N * BOX_M;
                uint across = QUARTER_LEFT(quarter % 4) + 2 * i % QUARTER_N;
                uint row = (is_whole ? share.top : (index - whole) * TILE_M) + down;
                uint column = (is_whole ? share.left : 0) + across;
                uint filled = box;

                if (share.top + down >= m || share.left + across >= n)
                    continue;
#if C_MAPPED
                if (is_elected())
                    AWAIT_STORES(1);
                SYNC_WARP;
                fill_box(box, sums + i);
                PUBLISH_WRITES;
                SYNC_WARP;
                if (is_elected())
                    STORE_BOX(is_whole ? c_map : parts_map, strand, row, column, box);
#else
                uint pitch = is_whole ? strands * n : TILE_N;

                fill_box(box, sums + i);
                SYNC_WARP;
                empty_box(box, (is_whole ? c : parts) + strand * n + row * pitch + column, pitch,
                          m - share.top - down, n - share.left - across);
#endif
                box = other_box;
                other_box = filled;
            }
        } while (NEXT_SHARE);
        if (C_MAPPED && is_elected())
            AWAIT_STORES(0);
    }
}

/* Makes the map number `index`: 0 for A, 1 for B, and more for sums. */
KERNEL gemm_describe(uint index, INPUT(uchar) matrix, uint rows, uint columns, uint pitch,
                     uint strands, uint box_rows, __global uint *map, TALLY)
{
    COUNT_LAUNCH

    if (get_local_id(0) != 0)
        return;
    map += index * MAP_WORDS;
    if (index < 2) {
        MAKE_MAP(matrix, sizeof(ITEM), rows, columns, pitch, strands, box_rows);
    } else {
        MAKE_MAP(matrix, sizeof(real), rows, columns, pitch, strands, box_rows);
    }
}

/* Copies rows of `columns` values to where each starts at a multiple of 128 bytes: first those of A
 * and then those of B. A work-item makes one chunk. */
KERNEL gemm_align(INPUT(ITEM) a, uint a_rows, uint a_columns, OUTPUT(uint4) a_aligned,
                  INPUT(ITEM) b, uint b_rows, uint b_columns, OUTPUT(uint4) b_aligned, TALLY)
{
    COUNT_LAUNCH

    uint a_chunks = a_rows * DIVIDE_UP(a_columns, PER_ROW) * CHUNKS;
    bool in_a = GLOBAL_ID < a_chunks;
    uint place = in_a ? GLOBAL_ID : GLOBAL_ID - a_chunks;
    uint columns = in_a ? a_columns : b_columns;
    uint pitch = DIVIDE_UP(columns, PER_ROW) * CHUNKS;
    uint row = place / pitch, first = place % pitch * PER_CHUNK;
    __global const ITEM *source = (in_a ? a : b) + row * columns + first;
    __global uint4 *aligned = in_a ? a_aligned : b_aligned;
    Chunk own;

    if (!in_a && row >= b_rows)
        return;
    if (columns % PER_CHUNK == 0) {
        aligned[place] = first < columns ? *(__global const uint4 *) source : (uint4) 0;
        return;
    }
    UNROLL
    for (uint i = 0; i < PER_CHUNK; i++)
        own.items[i] = first + i < columns ? source[i] : 0;
    aligned[place] = AS_VECTOR(own);
}
