/* The matrix product for CPUs.
 *
 * A is packed into panels of 6 rows and B into panels of 2 vectors, each stored step by step along
 * the depth. A work-item of multiply() then takes a block of C through one slab of the depth, a
 * 6 × 2-vector tile at a time, with the tile in twelve registers. */

#define TILE_M 6
#define TILE_N (2 * WIDTH)

#define PACK_ARGUMENTS                                                                             \
    INPUT(real)                                                                                    \
    source, uint offset, uint line_step, uint depth_step, uint lines, uint depth,                  \
        uint panels_each, uint depth_each, OUTPUT(real) packed

/* A line is a row of A or a column of B. Panels are filled up with zeros. */
#define PACK(name, side)                                                                           \
    KERNEL name(PACK_ARGUMENTS, TALLY)                                                             \
    {                                                                                              \
        COUNT_LAUNCH                                                                               \
        uint across = DIVIDE_UP(depth, depth_each);                                                \
        uint first = GLOBAL_ID % across * depth_each;                                              \
        uint count = min(depth_each, depth - first);                                               \
        uint line = GLOBAL_ID / across * panels_each * side;                                       \
                                                                                                   \
        for (uint end = min(line + panels_each * side, lines); line < end; line += side) {         \
            __global const real *from = source + offset + line * line_step + first * depth_step;   \
            __global real *to = packed + line * depth + first * side;                              \
                                                                                                   \
            if (line + side > lines) {                                                             \
                for (uint k = 0; k < count; k++, from += depth_step, to += side)                   \
                    for (uint i = 0; i < side; i++)                                                \
                        to[i] = line + i < lines ? from[i * line_step] : 0;                        \
            } else if (line_step == 1) {                                                           \
                for (uint k = 0; k < count; k++, from += depth_step, to += side) {                 \
                    UNROLL                                                                         \
                    for (uint i = 0; i < side; i++)                                                \
                        to[i] = from[i];                                                           \
                }                                                                                  \
            } else {                                                                               \
                for (uint k = 0; k < count; k++, from += depth_step, to += side) {                 \
                    UNROLL                                                                         \
                    for (size_t i = 0; i < side; i++)                                              \
                        to[i] = from[i * line_step];                                               \
                }                                                                                  \
            }                                                                                      \
        }                                                                                          \
    }

PACK(gemm_pack_a, TILE_M)
PACK(gemm_pack_b, TILE_N)

#define EACH_ROW(each) each(0) each(1) each(2) each(3) each(4) each(5)
#define DECLARE_ROW(r) realv left##r = 0, right##r = 0;
#define UPDATE_ROW(r)                                                                              \
    left##r += a[r] * b[0];                                                                        \
    right##r += a[r] * b[1];
#define ADVANCE                                                                                    \
    EACH_ROW(UPDATE_ROW)                                                                           \
    a += TILE_M;                                                                                   \
    b += 2;
#define STORE_ROW(r)                                                                               \
    to = (__global realv *) (c + r * stride);                                                      \
    to[0] = keep ? to[0] + factor * left##r : factor * left##r;                                    \
    to[1] = keep ? to[1] + factor * right##r : factor * right##r;
#define SPILL_ROW(r)                                                                               \
    spilt.vectors[r][0] = left##r;                                                                 \
    spilt.vectors[r][1] = right##r;

INLINE void multiply_tile(__global const real *a, __global const realv *b, uint steps,
                          __global real *c, size_t stride, uint rows, uint columns, bool aligned,
                          real factor, uint keep)
{
    EACH_ROW(DECLARE_ROW)

    for (; steps >= 4; steps -= 4) {
        ADVANCE
        ADVANCE
        ADVANCE
        ADVANCE
    }
    for (; steps > 0; steps--) {
        ADVANCE
    }
    if (aligned && rows == TILE_M && columns == TILE_N) {
        __global realv *to;

        EACH_ROW(STORE_ROW)
        return;
    }

    union {
        realv vectors[TILE_M][2];
        real values[TILE_M][TILE_N];
    } spilt;

    EACH_ROW(SPILL_ROW)
    for (uint i = 0; i < rows; i++, c += stride)
        for (uint j = 0; j < columns; j++)
            c[j] = keep ? c[j] + factor * spilt.values[i][j] : factor * spilt.values[i][j];
}

/* C = factor·A·B, plus C if `keep`, over `steps` of the depth from `first` on. */
KERNEL gemm_multiply(uint m, uint n, uint depth, INPUT(real) a, INPUT(real) b, OUTPUT(real) c,
                     uint offset, uint stride, real factor, uint keep, uint first, uint steps,
                     uint block_m, uint block_n, TALLY)
{
    COUNT_LAUNCH

    uint down = DIVIDE_UP(m, block_m);
    uint top = GLOBAL_ID % down * block_m;
    uint left = GLOBAL_ID / down * block_n;
    bool aligned = (offset | stride) % WIDTH == 0;

    for (uint j = left; j < min(left + block_n, n); j += TILE_N)
        for (uint i = top; i < min(top + block_m, m); i += TILE_M)
            multiply_tile(a + i * depth + first * TILE_M,
                          (__global const realv *) (b + j * depth + first * TILE_N), steps,
                          c + offset + i * stride + j, stride, min(m - i, (uint) TILE_M),
                          min(n - j, (uint) TILE_N), aligned, factor, keep);
}
