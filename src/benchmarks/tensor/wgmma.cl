/* The matrix instructions of NVIDIA's Hopper, by which the 128 work-items of a warp group add A·B
 * to 64 × STEP_N sums in the background, straight from the rows that hopper.cl describes.
 *
 * STEP_N             a multiple of 64, up to 256
 * A_ALONG, B_ALONG   1 if a row is part of a line. 0, only for values of 16 bits, if it is one step
 *                    of 64 lines; the 64 rows of those lines then lie together. */

/* The columns of 32 neighbours, who are the `quarter` of a warp group, and where their sums start.
 */
#define QUARTER_N STEP_N
#define QUARTER_TOP(quarter) ((quarter) *16)
#define QUARTER_LEFT(quarter) 0

#define SUM_ROW(lane, i) ((lane) / 32 * 16 + (lane) % 32 / 4 + (i) / 2 % 2 * 8)
#define SUM_COLUMN(lane, i) ((i) / 4 * 8 + (lane) % 4 * 2 + (i) % 2)

#define QUOTE(text) #text
#define TEXT(macro) QUOTE(macro)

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
#define MODES "1, 1, 1, 1-" TEXT(A_ALONG) ", 1-" TEXT(B_ALONG)
#define SUM "+f"
#endif

#define FOUR(s, i) SUM(s[i]), SUM(s[i + 1]), SUM(s[i + 2]), SUM(s[i + 3])
#define SIXTEEN(s, i) FOUR(s, i), FOUR(s, i + 4), FOUR(s, i + 8), FOUR(s, i + 12)
#define SUMS_64(s) SIXTEEN(s, 0), SIXTEEN(s, 16)
#define SUMS_128(s) SUMS_64(s), SIXTEEN(s, 32), SIXTEEN(s, 48)
#define SUMS_192(s) SUMS_128(s), SIXTEEN(s, 64), SIXTEEN(s, 80)
#define SUMS_256(s) SUMS_192(s), SIXTEEN(s, 96), SIXTEEN(s, 112)
#define ALL_SUMS(s) JOIN(SUMS_, STEP_N)(s)

#define NAMES_64                                                                                   \
    "%2,%3,%4,%5,%6,%7,%8,%9,%10,%11,%12,%13,%14,%15,%16,%17,"                                     \
    "%18,%19,%20,%21,%22,%23,%24,%25,%26,%27,%28,%29,%30,%31,%32,%33"
#define NAMES_128                                                                                  \
    NAMES_64 ",%34,%35,%36,%37,%38,%39,%40,%41,%42,%43,%44,%45,%46,%47,%48,%49,"                   \
             "%50,%51,%52,%53,%54,%55,%56,%57,%58,%59,%60,%61,%62,%63,%64,%65"
#define NAMES_192                                                                                  \
    NAMES_128 ",%66,%67,%68,%69,%70,%71,%72,%73,%74,%75,%76,%77,%78,%79,%80,%81,"                  \
              "%82,%83,%84,%85,%86,%87,%88,%89,%90,%91,%92,%93,%94,%95,%96,%97"
#define NAMES_256                                                                                  \
    NAMES_192 ",%98,%99,%100,%101,%102,%103,%104,%105,%106,%107,%108,%109,%110,%111,%112,%113,"    \
              "%114,%115,%116,%117,%118,%119,%120,%121,%122,%123,%124,%125,%126,%127,%128,%129"

/* Tells the units of 32 bytes of the depth, from `byte` on, of the lines at `address`. The fields
 * are the distances to the next 64 lines and to the next 8 rows, and that the chunks are mixed. */
INLINE ulong describe(uint address, uint byte, bool along)
{
    uint start = ((address & 0x3FFFF) >> 4) + (along ? byte : byte / 2 * ROW_BYTES) / 16;

    return upsample(8U * ROW_BYTES >> 4 | 1U << 30, start + (64U * ROW_BYTES >> 4 << 16));
}

/* The compiler lets the instructions overlap only if it sees the sums set ahead of the first. */
#define CLEAR_SUMS(sums)                                                                           \
    UNROLL                                                                                         \
    for (uint i = 0; i < SUMS; i++)                                                                \
        sums[i] = 0;                                                                               \
    asm volatile("" : ALL_SUMS(sums)::"memory")

/* Starts to add the product of the lines at `a` and `b`. Those are given as if they were written
 * too, so that their numbers do not depend on that of the sums. */
#define START_PRODUCT(sums, a, b)                                                                  \
    INSTRUCTION("wgmma.fence.sync.aligned;");                                                      \
    UNROLL                                                                                         \
    for (uint byte = 0; byte < ROW_BYTES; byte += 32) {                                            \
        ulong a_lines = describe(a, byte, A_ALONG), b_lines = describe(b, byte, B_ALONG);          \
                                                                                                   \
        asm volatile(HIDDEN("wgmma.mma_async.sync.aligned.m64n" TEXT(STEP_N) FORM                  \
                            " {" JOIN(NAMES_, STEP_N) "}, %0, %1, " MODES ";")                     \
                     : "+l"(a_lines), "+l"(b_lines), ALL_SUMS(sums));                              \
    }                                                                                              \
    INSTRUCTION("wgmma.commit_group.sync.aligned;")

#define AWAIT_ALL_BUT_LAST INSTRUCTION("wgmma.wait_group.sync.aligned 1;")
#define AWAIT_SUMS(sums)                                                                           \
    asm volatile(HIDDEN("wgmma.wait_group.sync.aligned 0;") : ALL_SUMS(sums)::"memory")
