/* The matrix product for CPUs where a side is short, so that a pass to pack an operand would cost
 * as much as the arithmetic.
 *
 * A is read where it is. A work-item takes a block of C through a part of the depth, slab by slab,
 * and copies each panel of B for itself just before it needs it. A tile of ROWS × VECTORS sums
 * stays in registers.
 *
 * ALONG_DEPTH   0: a vector holds neighbouring columns of C
 *               1: it holds neighbouring steps of one column, and its lanes are added at the end.
 *                  A must be stored along the depth, which must fill a vector */

typedef struct __attribute__((packed, aligned(4))) {
    realv vector;
} Unaligned;

#define LOAD(from) ((__global const Unaligned *) (from))->vector
#define STORE(to) ((__global Unaligned *) (to))->vector

#if defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__))
#define FETCH_LINE(from) __builtin_prefetch((__global const char *) (from))
#else
#define FETCH_LINE(from) (void) 0
#endif

/* The values in a line of the cache. */
#define LINE (512 / PRECISION)

#define FOR_UNROLLED(i, count)                                                                     \
    UNROLL                                                                                         \
    for (uint i = 0; i < (count); i++)

#define PANEL_ARGUMENTS                                                                            \
    __global const real *b, size_t step, size_t column_step, size_t room, uint steps,              \
        uint columns, __global realv *panel

#define TILE_ARGUMENTS                                                                             \
    __global const real *a, size_t a_row_step, size_t a_step, __global const realv *panel,         \
        uint steps, __global real *c, size_t c_row_step, size_t c_column_step, uint rows,          \
        uint columns, bool keep

/* Rows beyond the last repeat it. */
#define START_TILE                                                                                 \
    size_t starts[ROWS];                                                                           \
    realv sums[ROWS][VECTORS];                                                                     \
                                                                                                   \
    FOR_UNROLLED (r, ROWS) {                                                                       \
        starts[r] = min(r, rows - 1) * a_row_step;                                                 \
        FOR_UNROLLED (v, VECTORS)                                                                  \
            sums[r][v] = 0;                                                                        \
    }

#if ALONG_DEPTH
#define TILE_N VECTORS

/* The last vector of a slab overlaps the one before, and has zeros there in the panel. */
#define START_OF(k) min((int) (k), (int) steps - WIDTH)

INLINE void copy_panel(PANEL_ARGUMENTS)
{
    for (uint k = 0; k < steps; k += WIDTH, panel += VECTORS) {
        FOR_UNROLLED (v, VECTORS) {
            __global const real *from =
                b + min(v, columns - 1) * column_step + START_OF(k) * (ptrdiff_t) step;

#define GATHER_LANE(l) from[0x##l * step]
            if (step == 1)
                panel[v] = LOAD(from);
            else
                panel[v] = (realv) (LANES(GATHER_LANE));
        }
    }
    for (uint l = 0; l < -steps % WIDTH; l++) {
        FOR_UNROLLED (v, VECTORS)
            ((__global real *) (panel - VECTORS + v))[l] = 0;
    }
}

INLINE void multiply_tile(TILE_ARGUMENTS)
{
    START_TILE
    for (uint k = 0; k < steps; k += WIDTH, panel += VECTORS) {
        FOR_UNROLLED (r, ROWS) {
            __global const real *from = a + START_OF(k) + starts[r];

            FETCH_LINE(from + ROWS * a_row_step);
            FOR_UNROLLED (v, VECTORS)
                sums[r][v] += LOAD(from) * panel[v];
        }
    }
    FOR_UNROLLED (r, ROWS) {
        FOR_UNROLLED (v, VECTORS) {
            __global real *to = c + r * c_row_step + v * c_column_step;

            if (r < rows && v < columns)
                *to = (keep ? *to : 0) + lane_sum(sums[r][v]);
        }
    }
}

#else
#define TILE_N (VECTORS * WIDTH)

/* As in thin-tiling.c. */
#define STEPS_PER_TURN (ROWS * VECTORS > 12 ? 2 : 4)

INLINE void transpose(realv *square)
{
#if WIDTH > 1
    FOR_UNROLLED (round, (WIDTH > 1) + (WIDTH > 2) + (WIDTH > 4) + (WIDTH > 8)) {
        realv old[WIDTH];

        FOR_UNROLLED (l, WIDTH)
            old[l] = square[l];
        FOR_UNROLLED (l, WIDTH / 2) {
            square[l] = (realv) (old[2 * l].even, old[2 * l + 1].even);
            square[l + WIDTH / 2] = (realv) (old[2 * l].odd, old[2 * l + 1].odd);
        }
    }
#endif
}

/* Vectors may reach past the last column or step, into values that no result depends on, as long as
 * they stay within the `room` that B has left. */
INLINE void copy_panel(PANEL_ARGUMENTS)
{
    uint k = 0;

    if (column_step == 1) {
        for (; k < steps && k * step + TILE_N <= room; k++) {
            FOR_UNROLLED (v, VECTORS) {
                if (v * WIDTH % LINE == 0)
                    FETCH_LINE(b + k * step + v * WIDTH + 2 * TILE_N);
                panel[k * VECTORS + v] = LOAD(b + k * step + v * WIDTH);
            }
        }
    } else {
        uint whole = min((size_t) steps + WIDTH - 1, room - (columns - 1) * column_step) / WIDTH;

        for (uint v = 0; v < VECTORS; v++) {
            for (k = 0; k < whole * WIDTH; k += WIDTH) {
                realv square[WIDTH];

                FOR_UNROLLED (l, WIDTH) {
                    __global const real *from = b + min(v * WIDTH + l, columns - 1) * column_step;

                    FETCH_LINE(from + k + 4 * LINE);
                    square[l] = LOAD(from + k);
                }
                transpose(square);
                FOR_UNROLLED (l, WIDTH)
                    panel[(k + l) * VECTORS + v] = square[l];
            }
        }
    }
    for (; k < steps; k++)
        for (uint j = 0; j < TILE_N; j++)
            ((__global real *) panel)[k * TILE_N + j] =
                b[k * step + min(j, columns - 1) * column_step];
}

#define ADVANCE                                                                                    \
    FOR_UNROLLED (r, ROWS) {                                                                       \
        FOR_UNROLLED (v, VECTORS)                                                                  \
            sums[r][v] += a[starts[r]] * panel[v];                                                 \
    }                                                                                              \
    a += a_step;                                                                                   \
    panel += VECTORS;

INLINE void multiply_tile(TILE_ARGUMENTS)
{
    union {
        realv vectors[ROWS][VECTORS];
        real values[ROWS][TILE_N];
    } spilt;
    uint whole = c_column_step == 1 ? columns / WIDTH : 0;

    START_TILE
    for (; steps >= STEPS_PER_TURN; steps -= STEPS_PER_TURN) {
        if (steps % LINE < STEPS_PER_TURN) {
            FOR_UNROLLED (r, ROWS)
                FETCH_LINE(a + ROWS * a_row_step + starts[r]);
        }
        FOR_UNROLLED (turn, STEPS_PER_TURN) {
            ADVANCE
        }
    }
    for (; steps > 0; steps--) {
        ADVANCE
    }
    if (whole == VECTORS) {
        FOR_UNROLLED (r, ROWS) {
            FOR_UNROLLED (v, VECTORS) {
                __global real *to = c + r * c_row_step + v * WIDTH;

                if (v * WIDTH % LINE == 0)
                    FETCH_LINE(to + TILE_N);
                if (r < rows)
                    STORE(to) = keep ? LOAD(to) + sums[r][v] : sums[r][v];
            }
        }
        return;
    }
    FOR_UNROLLED (r, ROWS) {
        FOR_UNROLLED (v, VECTORS)
            spilt.vectors[r][v] = sums[r][v];
    }
    for (uint i = 0; i < rows; i++, c += c_row_step) {
        for (uint v = 0; v < whole; v++)
            STORE(c + v * WIDTH) = (keep ? LOAD(c + v * WIDTH) : 0) + spilt.vectors[i][v];
        NO_UNROLL
        for (size_t j = whole * WIDTH; j < columns; j++)
            c[j * c_column_step] = (keep ? c[j * c_column_step] : 0) + spilt.values[i][j];
    }
}
#endif

/* Each part of the depth has a C of its own, `c_part_step` after the one before. */
KERNEL gemm_multiply(uint m, uint n, uint depth, INPUT(real) a, uint a_row_step, uint a_step,
                     INPUT(real) b, uint b_step, uint b_column_step, OUTPUT(real) c,
                     uint c_row_step, uint c_column_step, uint c_part_step, uint block_m,
                     uint block_n, uint part_depth, uint slab, OUTPUT(realv) panels,
                     uint panel_vectors, TALLY)
{
    COUNT_LAUNCH

    uint across = DIVIDE_UP(n, block_n);
    uint down = DIVIDE_UP(m, block_m);
    uint left = GLOBAL_ID % across * block_n;
    uint top = GLOBAL_ID / across % down * block_m;
    uint part = GLOBAL_ID / across / down;
    uint first = part * part_depth;
    uint end = min(first + part_depth, depth);
    __global realv *panel = panels + GLOBAL_ID * panel_vectors;

    for (uint k = first; k < end; k += slab) {
        for (uint j = left; j < min(left + block_n, n); j += TILE_N) {
            uint steps = min(end - k, slab);
            uint columns = min(n - j, (uint) TILE_N);
            uint start = k * b_step + j * b_column_step;

            copy_panel(b + start, b_step, b_column_step, depth * n - start, steps, columns, panel);
            for (uint i = top; i < min(top + block_m, m); i += ROWS)
                multiply_tile(a + i * a_row_step + k * a_step, a_row_step, a_step, panel, steps,
                              c + part * c_part_step + i * c_row_step + j * c_column_step,
                              c_row_step, c_column_step, min(m - i, (uint) ROWS), columns,
                              k > first);
        }
    }
}

/* Adds up the parts, for `items` elements of C in each work-item. */
KERNEL gemm_add_parts(uint m, uint n, INPUT(real) sums, uint row_step, uint column_step,
                      uint part_step, uint parts, OUTPUT(real) c, uint items, TALLY)
{
    COUNT_LAUNCH

    uint first = GLOBAL_ID * items;
    uint i = first / n;
    uint j = first % n;

    for (uint place = first; place < min(first + items, m * n); place++) {
        real sum = 0;

        NO_UNROLL
        for (uint part = 0; part < parts; part++)
            sum += sums[part * part_step + i * row_step + j * column_step];
        c[place] = sum;
        if (++j == n) {
            j = 0;
            i++;
        }
    }
}
