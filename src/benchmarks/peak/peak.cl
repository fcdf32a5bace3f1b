/* Independent chains of multiply-adds, 32 steps a turn, whose results the host knows exactly.
 *
 * CHAINS         for each work-item: 2, 4, 6, 8, 12 or 16
 * SEEDS          the vectors that chains start from
 * ACCUMULATING   1 for the second form below
 * INTEGER        the type of integers. Buffers and arguments have 32 bits, whichever it is
 * DOT, DP4A      1 for the third form, and 1 if the SDK takes NVIDIA's instruction for it
 *
 * Reals step x ← a·x + b and x ← a·x + c in turn. With a = −1 and b = −c one unit in the last
 * place, which the compiler cannot know, nothing is rounded and x counts the steps. Integers step
 * x ← x·y + b and y ← y·x + c, which no compiler can shorten.
 *
 * RDNA 3 and 4 issue two multiply-adds in a cycle only if each adds to the register that it writes.
 * So the second form for reals steps x ← x + a·y and y ← y + b·x. With a = −b = 2, and from
 * y = c − x where c is one unit in the last place, it comes to the same x.
 *
 * The third form steps x ← x + y·b and y ← y + x·c, with the dot product of their four bytes. */

#if PRECISION == 0
#define STORED uint
#define NUMBER INTEGER
#elif PRECISION == 16
#define STORED float
#define NUMBER half
#else
#define STORED REAL
#define NUMBER REAL
#endif

typedef WIDE(NUMBER) number;

/* NVIDIA's compiler has the type half, but no functions for it. */
#define CAST_LANE(l) LANE(from, l)
#define CONVERSION(name, To, From)                                                                 \
    INLINE WIDE(To) name(WIDE(From) from)                                                          \
    {                                                                                              \
        return (WIDE(To))(LANES((To) CAST_LANE));                                                  \
    }
CONVERSION(from_stored, NUMBER, STORED)
CONVERSION(to_stored, STORED, NUMBER)

/* Both halves of a long integer start alike, and both go into its result. */
#if PRECISION == 0
#define HALF_BITS (4 * sizeof(NUMBER))
#define SPREAD(x) (sizeof(NUMBER) > 4 ? (x) | (x) << (NUMBER) HALF_BITS : (x))
#define FOLD(x) (sizeof(NUMBER) > 4 ? (x) ^ (x) >> (NUMBER) HALF_BITS : (x))
#else
#define SPREAD(x) (x)
#endif

#if DOT
INLINE uintv add_dot(uintv sum, uintv x, uintv y)
{
#if WIDTH == 1 && DP4A
    asm("dp4a.u32.u32 %0, %1, %2, %0;" : "+r"(sum) : "r"(x), "r"(y));
#elif WIDTH == 1 && defined(cl_khr_integer_dot_product) &&                                         \
    defined(__opencl_c_integer_dot_product_input_4x8bit_packed)
    sum += dot_4x8packed_uu_uint(x, y);
#else
    UNROLL
    for (uint bit = 0; bit < 32; bit += 8)
        sum += (x >> bit & 255) * (y >> bit & 255);
#endif
    return sum;
}
#endif

#define CHAINS_2(each) each(0) each(1)
#define CHAINS_4(each) CHAINS_2(each) each(2) each(3)
#define CHAINS_6(each) CHAINS_4(each) each(4) each(5)
#define CHAINS_8(each) CHAINS_6(each) each(6) each(7)
#define CHAINS_12(each) CHAINS_8(each) each(8) each(9) each(10) each(11)
#define CHAINS_16(each) CHAINS_12(each) each(12) each(13) each(14) each(15)
#define EACH_CHAIN(each) JOIN(CHAINS_, CHAINS)(each)

#define START(i)                                                                                   \
    number x##i = SPREAD(from_stored(seeds[(id + i) % SEEDS])), y##i = ACCUMULATING ? c - x##i : a;
#if DOT
#define FIRST(i) x##i = add_dot(x##i, y##i, b);
#define SECOND(i) y##i = add_dot(y##i, x##i, c);
#define RESULT(i) y##i
#elif PRECISION == 0
/* A short scalar would be promoted to an int, which must not overflow. */
#if WIDTH == 1
#define UNSIGNED(x) (1U * x)
#else
#define UNSIGNED(x) x
#endif
#define FIRST(i) x##i = UNSIGNED(x##i) * y##i + b;
#define SECOND(i) y##i = UNSIGNED(y##i) * x##i + c;
#define RESULT(i) FOLD(y##i)
#elif ACCUMULATING
#define FIRST(i) x##i = y##i * a + x##i;
#define SECOND(i) y##i = x##i * b + y##i;
#define RESULT(i) x##i
#else
#define FIRST(i) x##i = x##i * a + b;
#define SECOND(i) x##i = x##i * a + c;
#define RESULT(i) x##i
#endif
#define FINISH(i) results[i * (last_group + 1) * GROUP + id] = to_stored(RESULT(i));

#define TWICE(steps) steps steps

KERNEL peak(uint turns, STORED factor, STORED first, STORED second, INPUT(WIDE(STORED)) seeds,
            OUTPUT(WIDE(STORED)) results, TALLY)
{
    COUNT_LAUNCH

    uint id = GLOBAL_ID;
    number a = (NUMBER) SPREAD((NUMBER) factor), b = (NUMBER) SPREAD((NUMBER) first),
           c = (NUMBER) SPREAD((NUMBER) second);

    EACH_CHAIN(START)
    for (uint turn = 0; turn < turns; turn++) {
        TWICE(TWICE(TWICE(TWICE(EACH_CHAIN(FIRST) EACH_CHAIN(SECOND)))))
    }
    EACH_CHAIN(FINISH)
}
