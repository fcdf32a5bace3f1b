/* The matrix instructions of NVIDIA's Hopper, by which the 128 work-items of a warp group add A·B
 * to 64 × 256 sums in the background, straight from local memory.
 *
 * NVIDIA's OpenCL compiler targets sm_90, which lacks them and has 48 KB of local memory. So they
 * are comments in its PTX, which the host opens when it has changed the target to sm_90a.
 *
 * Local memory holds rows of 128 bytes, in 8 chunks whose order depends on the row.
 *
 * A_ALONG, B_ALONG   1 if a row is part of a line. 0, only for values of 16 bits, if it is one step
 *                    of 64 lines; the 64 rows of those lines then lie together. */

#define HIDDEN(text) "\n//sm_90a " text "\n"

#define CHUNKS 8
#define ROW_BYTES 128
#define CHUNK_PLACE(row, chunk) ((row) *ROW_BYTES + ((chunk) ^ (row) % CHUNKS) * 16)

#define SUM_ROW(lane, i) ((lane) / 32 * 16 + (lane) % 32 / 4 + (i) / 2 % 2 * 8)
#define SUM_COLUMN(lane, i) ((i) / 4 * 8 + (lane) % 4 * 2 + (i) % 2)

#if IS_FP16
#define FORM "k16.f32.f16.f16"
#elif IS_BF16
#define FORM "k16.f32.bf16.bf16"
#elif IS_TF32
#define FORM "k8.f32.tf32.tf32"
#else
#define FORM "k32.s32.s8.s8"
#endif

/* Whether to add to the sums, then the operands' signs, and then their transpositions. */
#if IS_INT8
#define MODES "1"
#define SUM "+r"
#elif IS_TF32
#define MODES "1, 1, 1"
#define SUM "+f"
#else
#define MODES "1, 1, 1, %130, %131"
#define SUM "+f"
#endif

#define SUMS_4(s, i) SUM(s[i]), SUM(s[i + 1]), SUM(s[i + 2]), SUM(s[i + 3])
#define SUMS_16(s, i) SUMS_4(s, i), SUMS_4(s, i + 4), SUMS_4(s, i + 8), SUMS_4(s, i + 12)
#define SUMS_64(s, i) SUMS_16(s, i), SUMS_16(s, i + 16), SUMS_16(s, i + 32), SUMS_16(s, i + 48)
#define ALL_SUMS(s) SUMS_64(s, 0), SUMS_64(s, 64)
#define SUM_NAMES                                                                                  \
    "%0,%1,%2,%3,%4,%5,%6,%7,%8,%9,%10,%11,%12,%13,%14,%15,"                                       \
    "%16,%17,%18,%19,%20,%21,%22,%23,%24,%25,%26,%27,%28,%29,%30,%31,"                             \
    "%32,%33,%34,%35,%36,%37,%38,%39,%40,%41,%42,%43,%44,%45,%46,%47,"                             \
    "%48,%49,%50,%51,%52,%53,%54,%55,%56,%57,%58,%59,%60,%61,%62,%63,"                             \
    "%64,%65,%66,%67,%68,%69,%70,%71,%72,%73,%74,%75,%76,%77,%78,%79,"                             \
    "%80,%81,%82,%83,%84,%85,%86,%87,%88,%89,%90,%91,%92,%93,%94,%95,"                             \
    "%96,%97,%98,%99,%100,%101,%102,%103,%104,%105,%106,%107,%108,%109,%110,%111,"                 \
    "%112,%113,%114,%115,%116,%117,%118,%119,%120,%121,%122,%123,%124,%125,%126,%127"

/* Sets `address` to the start of so many `bytes` of local memory. */
#define CLAIM_LOCAL(address, bytes)                                                                \
    asm volatile("mov.u32 %0, 0;" HIDDEN(".shared .align 1024 .b8 slabs[%1];")                     \
                     HIDDEN("mov.u32 %0, slabs;")                                                  \
                 : "=r"(address)                                                                   \
                 : "n"(bytes))

/* Lets the units see what the group has copied to local memory. */
#define PUBLISH_COPIES                                                                             \
    asm volatile(HIDDEN("fence.proxy.async.shared::cta;")::: "memory");                            \
    barrier(CLK_LOCAL_MEM_FENCE)

/* Tells the units of 32 bytes of the depth, from `byte` on, of the lines at `address`. The fields
 * are the distances to the next 64 lines and to the next 8 rows, and that the chunks are mixed. */
INLINE ulong describe(uint address, uint byte, bool along)
{
    uint start = address + (along ? byte : byte / 2 * ROW_BYTES);

    return upsample(8U * ROW_BYTES >> 4 | 1U << 30, start >> 4 | 64U * ROW_BYTES >> 4 << 16);
}

/* The compiler lets the instructions overlap only if it sees the sums set ahead of the first. */
#define CLEAR_SUMS(sums)                                                                           \
    UNROLL                                                                                         \
    for (uint i = 0; i < SUMS; i++)                                                                \
        sums[i] = 0;                                                                               \
    asm volatile("" : ALL_SUMS(sums)::"memory")

/* Starts to add the product of the lines at `a` and `b`. */
#define START_PRODUCT(sums, a, b)                                                                  \
    asm volatile(HIDDEN("wgmma.fence.sync.aligned;")::: "memory");                                 \
    UNROLL                                                                                         \
    for (uint byte = 0; byte < ROW_BYTES; byte += 32)                                              \
        asm volatile(HIDDEN("wgmma.mma_async.sync.aligned.m64n256" FORM " {" SUM_NAMES             \
                            "}, %128, %129, " MODES ";")                                           \
                     : ALL_SUMS(sums)                                                              \
                     : "l"(describe(a, byte, A_ALONG)), "l"(describe(b, byte, B_ALONG)),           \
                       "n"(!A_ALONG), "n"(!B_ALONG));                                              \
    asm volatile(HIDDEN("wgmma.commit_group.sync.aligned;")::: "memory")

#define AWAIT_ALL_BUT_LAST asm volatile(HIDDEN("wgmma.wait_group.sync.aligned 1;")::: "memory")
#define AWAIT_SUMS(sums)                                                                           \
    asm volatile(HIDDEN("wgmma.wait_group.sync.aligned 0;") : ALL_SUMS(sums)::"memory")
