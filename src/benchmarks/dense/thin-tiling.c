#include "benchmarks/dense/thin-tiling.h"

#include "benchmarks/common/values.h"

#define MAX_ROWS 8
#define MAX_VECTORS 4

/* Fewer sums than this wait for each other. */
#define SUMS_IN_FLIGHT 8

#define ITEMS_PER_CORE 4

/* Less is not worth handing to another core. */
#define MIN_TURNS 2000

/* What a work-item comes back to: a panel of B, and a slab of A or a block of C. */
#define PANEL_BYTES (32 << 10)
#define BLOCK_BYTES (256 << 10)

/* Steps that lie further apart than this are each a stream of their own from memory, so a slab
 * should have few of them. */
#define FAR_STEP 256
#define FAR_SLAB 64

/* A multiple of every vector's width. */
#define MIN_SLAB 16

/* A part costs a pass over its sums, so it is this much deeper than a block is wide. */
#define PART_ASPECT 8

/* Where nothing is unrolled, a longer slab alone could take too many turns. */
#define ROLLED_SLAB 256

/* Clover, the one SDK for CPUs with only OpenCL 1.1, keeps the loops that should be unrolled. */
static gboolean unrolls(const ClaTask *task)
{
    return task->abilities->version >= 12;
}

static gsize count_columns(const ClaThinTiling *tiling)
{
    return tiling->along_depth ? tiling->vectors : tiling->vectors * tiling->width;
}

/* The vectors that @steps of the depth make, for each of a tile's. */
static gsize count_loads(const ClaThinTiling *tiling, gsize steps)
{
    return tiling->along_depth ? cla_divide_up(steps, tiling->width) : steps;
}

static gsize choose_slab(ClaTask *task, const ClaThinTiling *tiling)
{
    const ClaProduct *product = &tiling->product;
    gsize slab = PANEL_BYTES / cla_values_size(task) / count_columns(tiling);

    if (!unrolls(task))
        slab = MIN(slab, ROLLED_SLAB);
    /* The more rows share a panel, the less its fetching counts. */
    if (product->b.row_step > FAR_STEP)
        slab = MIN(slab, 2 * product->m);
    if (product->a.column_step > FAR_STEP)
        slab = MIN(slab, FAR_SLAB);
    return cla_round_up(MIN(slab, product->depth), MIN_SLAB);
}

/* Whether each slab stores a tile value by value. */
static gboolean scatters(const ClaThinTiling *tiling)
{
    return tiling->along_depth || (tiling->writes_c && tiling->product.c.column_step != 1) ||
           tiling->product.n < count_columns(tiling);
}

/* At least as many as a work-item's loops take. */
static double count_turns(const ClaThinTiling *tiling)
{
    const ClaProduct *product = &tiling->product;
    gsize loads = count_loads(tiling, tiling->slab);
    gsize steps_per_turn = tiling->along_depth ? 1 : tiling->rows * tiling->vectors > 12 ? 2 : 4;
    double tile = cla_divide_up(loads, steps_per_turn) + 8;
    double down = cla_divide_up(tiling->block_m, tiling->rows);
    double across = cla_divide_up(tiling->block_n, count_columns(tiling));
    double edges = scatters(tiling) ? across : product->n % count_columns(tiling) > 0;
    double edge = tiling->along_depth ? 0 : tiling->rows * (count_columns(tiling) + 4);
    double copy = MAX(loads, tiling->vectors * (loads / tiling->width + 1)) + tiling->width + 8;

    return cla_divide_up(tiling->part_depth, tiling->slab) *
           (across * (copy + down * tile) + edges * down * edge);
}

/* Without unrolling, a turn is up to four steps, each with loops over the rows and vectors. */
static double allow_turns(const ClaTask *task, const ClaThinTiling *tiling)
{
    if (unrolls(task))
        return CLA_THIN_MAX_TURNS;
    return CLA_THIN_MAX_TURNS / (4.0 * (tiling->rows * (tiling->vectors + 1) + 1));
}

static gboolean overflows_cache(const ClaThinTiling *tiling, gsize value_bytes)
{
    gsize columns = tiling->part_depth > tiling->slab ? tiling->block_n : 0;
    gsize steps = tiling->block_n > count_columns(tiling) ? tiling->slab : 0;

    return tiling->block_m * MAX(columns, steps) * value_bytes > BLOCK_BYTES;
}

/* Halves the longest side of a work-item's share. Returns FALSE if it is one tile and one slab. */
static gboolean halve(ClaThinTiling *tiling, gboolean in_depth)
{
    gsize *sides[] = {&tiling->block_m, &tiling->block_n, &tiling->part_depth};
    const gsize grains[] = {tiling->rows, count_columns(tiling), tiling->slab};
    const double weights[] = {1, 1, in_depth ? 1.0 / PART_ASPECT : 0};
    double longest = 0;
    guint chosen = 0;

    for (guint i = 0; i < G_N_ELEMENTS(sides); i++) {
        if (*sides[i] > grains[i] && *sides[i] * weights[i] > longest) {
            longest = *sides[i] * weights[i];
            chosen = i;
        }
    }
    if (longest == 0)
        return FALSE;
    *sides[chosen] = cla_round_up(cla_divide_up(*sides[chosen], 2), grains[chosen]);
    return TRUE;
}

static void share_out(ClaTask *task, ClaThinTiling *tiling)
{
    const ClaProduct *product = &tiling->product;
    gsize wanted = ITEMS_PER_CORE * cla_context_guess_units(task->device);

    tiling->slab = choose_slab(task, tiling);
    tiling->panel_vectors = count_loads(tiling, tiling->slab) * tiling->vectors;
    tiling->block_m = cla_round_up(product->m, tiling->rows);
    tiling->block_n = cla_round_up(product->n, count_columns(tiling));
    tiling->part_depth = cla_round_up(product->depth, tiling->slab);
    for (gboolean again = TRUE; again;) {
        tiling->parts = cla_divide_up(product->depth, tiling->part_depth);
        tiling->items = tiling->parts * cla_divide_up(product->m, tiling->block_m) *
                        cla_divide_up(product->n, tiling->block_n);
        tiling->writes_c =
            tiling->parts == 1 && (product->c.column_step == 1 || tiling->along_depth ||
                                   product->depth <= 2 * tiling->slab);

        double turns = count_turns(tiling);
        if (turns > allow_turns(task, tiling) || (tiling->items < wanted && turns > MIN_TURNS))
            again = halve(tiling, TRUE);
        else
            again = overflows_cache(tiling, cla_values_size(task)) && halve(tiling, FALSE);
    }
}

/* Roughly, on a core that starts two multiplications and two loads in a cycle. */
static double estimate_cycles(const ClaThinTiling *tiling)
{
    const ClaProduct *product = &tiling->product;
    double sums = tiling->rows * tiling->vectors;
    double operands = tiling->rows + tiling->vectors;
    double loads = count_loads(tiling, product->depth);
    double slabs = cla_divide_up(product->depth, tiling->slab);
    double across = cla_divide_up(product->n, count_columns(tiling));
    double tiles = across * cla_divide_up(product->m, tiling->rows);
    double step = MAX(MAX(sums, operands), SUMS_IN_FLIGHT) / 2 + operands / 8;
    double store = 20 + sums * (scatters(tiling) ? 1.5 * tiling->width : 2);
    double copies = across * tiling->vectors * cla_divide_up(product->m, tiling->block_m);
    double copy = 1.5 * loads;

    if (product->a.column_step > FAR_STEP)
        step += 6;
    /* Each panel then has whole vectors of A fetched again, from beyond the first cache. */
    if (tiling->along_depth)
        step += tiling->rows;
    if (tiling->along_depth && product->b.row_step != 1)
        copy = 1.5 * product->depth;
    else if (!tiling->along_depth && product->b.column_step != 1)
        copy = 8 * cla_round_up(product->depth, tiling->width);
    return tiles * (loads * step + slabs * store) + copies * copy +
           (tiling->writes_c ? 0 : (2.0 + tiling->parts) * product->m * product->n);
}

static ClaProduct turn(const ClaProduct *product)
{
    return (ClaProduct){product->n,
                        product->m,
                        product->depth,
                        cla_view_transpose(product->b),
                        cla_view_transpose(product->a),
                        .c = cla_view_transpose(product->c)};
}

/* Tries each tile that the registers hold in @form, and keeps in @best the one that looks fastest.
 */
static void try_tiles(ClaTask *task, ClaThinTiling form, ClaThinTiling *best)
{
    gsize max_sums = 6 * cla_task_parameter_or(task, "OWN_VECTORS", 2);

    for (form.vectors = 1; form.vectors <= MAX_VECTORS; form.vectors++) {
        /* The vectors of B take registers too. */
        gsize max_rows = MIN(max_sums, max_sums * 4 / 3 - form.vectors - 1) / form.vectors;

        for (form.rows = 1; form.rows <= MIN(max_rows, MAX_ROWS); form.rows++) {
            share_out(task, &form);
            if (!best->items || estimate_cycles(&form) < estimate_cycles(best))
                *best = form;
        }
    }
}

ClaThinTiling cla_thin_tiling_choose(ClaTask *task, const ClaProduct *product)
{
    ClaThinTiling best = {0};

    for (gboolean turned = FALSE; turned <= TRUE; turned++) {
        ClaThinTiling form = {turned ? turn(product) : *product, turned,
                              .width = cla_kernels_width(task)};

        try_tiles(task, form, &best);
        /* That pays only where the columns would leave half the lanes idle. */
        form.along_depth = TRUE;
        if (form.product.a.column_step == 1 && product->depth >= form.width &&
            form.product.n <= form.width / 2)
            try_tiles(task, form, &best);
    }
    return best;
}
