/* What NVIDIA's Hopper has for feeding its matrix units: a copy engine, and signals to wait on.
 *
 * NVIDIA's OpenCL compiler targets sm_90, which lacks some of this and has 48 KB of local memory.
 * So the instructions are comments in its PTX, which the host opens when it has changed the target
 * to sm_90a. Addresses in local memory are plain numbers here.
 *
 * Local memory holds rows of 128 bytes, in 8 chunks whose order depends on the row. */

#define HIDDEN(text) "\n//sm_90a " text "\n"
#define INSTRUCTION(text, ...) asm volatile(HIDDEN(text)::__VA_ARGS__ : "memory")

#define CHUNKS 8
#define ROW_BYTES 128
#define PER_ROW (ROW_BYTES / (uint) sizeof(ITEM))
#define CHUNK_PLACE(row, chunk) ((row) *ROW_BYTES + ((chunk) ^ (row) % CHUNKS) * 16)
#define BYTE_PLACE(row, byte) (CHUNK_PLACE(row, (byte) / 16) + (byte) % 16)

/* Sets `address` to the start of so many `bytes` of local memory. */
#define CLAIM_LOCAL(address, bytes)                                                                \
    asm volatile("mov.u32 %0, 0;" HIDDEN(".shared .align 1024 .b8 slabs[%1];")                     \
                     HIDDEN("mov.u32 %0, slabs;")                                                  \
                 : "=r"(address)                                                                   \
                 : "n"(bytes))

/* Lets the units and the engine see what this work-item has written to local memory. */
#define PUBLISH_WRITES INSTRUCTION("fence.proxy.async.shared::cta;")

#define SYNC_WARP INSTRUCTION("bar.warp.sync -1;")

/* True for one of 32 neighbours, who must all ask. */
INLINE bool is_elected(void)
{
    uint elected;

    asm volatile(
        "mov.u32 %0, 0;" HIDDEN("{ .reg .pred p; elect.sync _|p, -1; selp.u32 %0, 1, 0, p; }")
        : "=r"(elected));
    return elected;
}

/* The compiler knows of the result that it is the same in 32 neighbours. */
INLINE uint make_uniform(uint value)
{
    asm volatile("shfl.sync.idx.b32 %0, %0, 0, 31, -1;" : "+r"(value));
    return value;
}

/* A signal, of 8 bytes, ends a phase when it has had `count` arrivals and all the bytes that those
 * have announced. */
#define MAKE_SIGNAL(signal, count)                                                                 \
    INSTRUCTION("mbarrier.init.shared::cta.b64 [%0], %1;", "r"(signal), "n"(count))
#define ARRIVE(signal) INSTRUCTION("mbarrier.arrive.shared::cta.b64 _, [%0];", "r"(signal))
#define ANNOUNCE(signal, bytes)                                                                    \
    INSTRUCTION("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;", "r"(signal), "r"(bytes))

/* Waits until the latest phase that has ended is `odd`, as the one before the first counts. A wait
 * takes microseconds, so after a million tries the launch fails in place of hanging the device. */
#define AWAIT_SIGNAL(signal, odd)                                                                  \
    INSTRUCTION("{ .reg .pred p; .reg .u32 tries; "                                                \
                "mbarrier.try_wait.parity.shared::cta.b64 p, [%0], %1; @p bra done; "              \
                "mov.u32 tries, 0; again: "                                                        \
                "mbarrier.try_wait.parity.shared::cta.b64 p, [%0], %1; @p bra done; "              \
                "add.u32 tries, tries, 1; setp.lt.u32 p, tries, 1048576; @p bra again; "           \
                "trap; done: }",                                                                   \
                "r"(signal), "r"(odd))

/* A map tells the engine of a matrix in global memory, and of the box that one copy moves: 128
 * bytes of several rows of one strand. The rows are dealt out to the strands in turn. What lies
 * outside the matrix, before it or after, is read as zeros, and not written. */
#define MAP_WORDS 32

#define SET_FIELD(field, type, value, ...)                                                         \
    INSTRUCTION("tensormap.replace.tile." field ".global.b1024." type " [%0], " value ";",         \
                "l"((size_t) map), __VA_ARGS__)

#define SET_SIDE(side, whole, box)                                                                 \
    SET_FIELD("global_dim", "b32", side ", %1", "r"(whole));                                       \
    SET_FIELD("box_dim", "b32", side ", %1", "r"(box));                                            \
    SET_FIELD("element_stride", "b32", side ", %1", "r"(1))

/* The values have `size` bytes. The rows must start at multiples of 16 bytes. */
#define MAKE_MAP(matrix, size, rows, columns, pitch, strands, box_rows)                            \
    for (uint i = 0; i < MAP_WORDS; i++)                                                           \
        map[i] = 0;                                                                                \
    SET_FIELD("global_address", "b64", "%1", "l"((size_t) (matrix)));                              \
    SET_FIELD("rank", "b32", "%1", "n"(2));                                                        \
    SET_SIDE("0", columns, ROW_BYTES / (uint) (size));                                             \
    SET_SIDE("1", (rows) / (strands), box_rows);                                                   \
    SET_SIDE("2", strands, 1);                                                                     \
    SET_FIELD("global_stride", "b64", "0, %1", "l"((ulong) (pitch) * (size) * (strands)));         \
    SET_FIELD("global_stride", "b64", "1, %1", "l"((ulong) (pitch) * (size)));                     \
    SET_FIELD("elemtype", "b32", "%1", "n"((int) (size) / 2));                                     \
    SET_FIELD("swizzle_mode", "b32", "%1", "n"(3));                                                \
    INSTRUCTION("fence.proxy.tensormap::generic.release.gpu;")

/* The engine may still know another map at the same address. To prefetch one as well sets the
 * work-groups out of step, which costs small tiles a quarter of their speed. */
#define OPEN_MAP(map)                                                                              \
    INSTRUCTION("fence.proxy.tensormap::generic.acquire.gpu [%0], 128;", "l"((size_t) (map)))

#define FETCH_BOX(to, map, strand, row, column, signal)                                            \
    INSTRUCTION("cp.async.bulk.tensor.3d.shared::cluster.global.mbarrier::complete_tx::bytes "     \
                "[%0], [%1, {%2, %3, %4}], [%5];",                                                 \
                "r"(to), "l"((size_t) (map)), "r"(column), "r"(row), "r"(strand), "r"(signal))

#define STORE_BOX(map, strand, row, column, from)                                                  \
    INSTRUCTION("cp.async.bulk.tensor.3d.global.shared::cta.bulk_group [%0, {%1, %2, %3}], [%4]; " \
                "cp.async.bulk.commit_group;",                                                     \
                "l"((size_t) (map)), "r"(column), "r"(row), "r"(strand), "r"(from))

/* Waits until no more than this work-item's last `open` boxes still need their local memory. */
#define AWAIT_STORES(open) INSTRUCTION("cp.async.bulk.wait_group.read %0;", "n"(open))
