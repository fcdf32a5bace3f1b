/* Independent chains of multiply-adds, 32 steps a turn, whose results the host knows exactly.
 *
 * CHAINS         for each work-item: 2, 4, 6, 8, 12 or 16
 * SEEDS          the vectors that chains start from
 * ACCUMULATING   1 for the second form below
 *
 * Reals step x ← a·x + b and x ← a·x + c in turn. With a = −1 and b = −c one unit in the last
 * place, which the compiler cannot know, nothing is rounded and x counts the steps. Integers step
 * x ← x·y + b and y ← y·x + c, which no compiler can shorten.
 *
 * RDNA 3 and 4 issue two multiply-adds in a cycle only if each adds to the register that it writes.
 * So the second form for reals steps x ← x + a·y and y ← y + b·x. With a = −b = 2, and from
 * y = c − x where c is one unit in the last place, it comes to the same x. */

#if PRECISION == 16
#define STORED float
#else
#define STORED REAL
#endif

/* NVIDIA's compiler has the type half, but no functions for it. */
#define CAST_LANE(l) LANE(from, l)
#define CONVERSION(name, To, From)                                                                 \
    INLINE WIDE(To) name(WIDE(From) from)                                                          \
    {                                                                                              \
        return (WIDE(To))(LANES((To) CAST_LANE));                                                  \
    }
CONVERSION(narrow, REAL, STORED)
CONVERSION(widen, STORED, REAL)

#define CHAINS_2(each) each(0) each(1)
#define CHAINS_4(each) CHAINS_2(each) each(2) each(3)
#define CHAINS_6(each) CHAINS_4(each) each(4) each(5)
#define CHAINS_8(each) CHAINS_6(each) each(6) each(7)
#define CHAINS_12(each) CHAINS_8(each) each(8) each(9) each(10) each(11)
#define CHAINS_16(each) CHAINS_12(each) each(12) each(13) each(14) each(15)
#define EACH_CHAIN(each) JOIN(CHAINS_, CHAINS)(each)

#define START(i) realv x##i = narrow(seeds[(id + i) % SEEDS]), y##i = ACCUMULATING ? c - x##i : a;
#if PRECISION == 0
#define FIRST(i) x##i = x##i * y##i + b;
#define SECOND(i) y##i = y##i * x##i + c;
#define RESULT(i) y##i
#elif ACCUMULATING
#define FIRST(i) x##i = y##i * a + x##i;
#define SECOND(i) y##i = x##i * b + y##i;
#define RESULT(i) x##i
#else
#define FIRST(i) x##i = x##i * a + b;
#define SECOND(i) x##i = x##i * a + c;
#define RESULT(i) x##i
#endif
#define FINISH(i) results[i * (last_group + 1) * GROUP + id] = widen(RESULT(i));

#define TWICE(steps) steps steps

KERNEL peak(uint turns, STORED factor, STORED first, STORED second, INPUT(WIDE(STORED)) seeds,
            OUTPUT(WIDE(STORED)) results, TALLY)
{
    COUNT_LAUNCH

    uint id = GLOBAL_ID;
    realv a = (real) factor, b = (real) first, c = (real) second;

    EACH_CHAIN(START)
    for (uint turn = 0; turn < turns; turn++) {
        TWICE(TWICE(TWICE(TWICE(EACH_CHAIN(FIRST) EACH_CHAIN(SECOND)))))
    }
    EACH_CHAIN(FINISH)
}
