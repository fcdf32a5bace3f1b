#include "benchmarks/common/kernels.h"
#include "benchmarks/common/parallel.h"
#include "benchmarks/common/values.h"
#include "benchmarks/sparse/formats.h"
#include "worker/clock.h"

/* Rows are converted in blocks of this many. */
#define BLOCK 2048

/* Each panel takes another pass over y, so there are also no more than a row has entries. */
#define MAX_PANELS 12

#define SCATTERED_ENTRIES_EACH 2
#define NO_ROW G_MAXUINT32

/* The entries to take: in a range of columns, and not among the first of their row. */
typedef struct {
    gsize skipped;
    gsize left;
    gsize right;
} Panel;

typedef struct {
    gsize tile;
    gsize tiles;
    ClaBuffer *rows;
    ClaBuffer *columns;
    ClaBuffer *values;
    ClaCuts cuts;
} Coo;

typedef struct {
    const ClaCsr *csr;
    Panel panel;
    gsize *starts; /* of each block's entries, and their end */
    guint32 *rows;
    guint32 *columns;
    double *values;
} Conversion;

static gboolean is_within(const Panel *panel, gsize column)
{
    return column >= panel->left && column < panel->right;
}

static gboolean count_block(gpointer data, gsize first, gsize count)
{
    const Conversion conversion = *(const Conversion *) data;
    const ClaCsr csr = *conversion.csr;
    gsize entries = 0;

    for (gsize row = first; row < first + count; row++)
        for (gsize k = csr.row_starts[row] + conversion.panel.skipped; k < csr.row_starts[row + 1];
             k++)
            entries += is_within(&conversion.panel, csr.columns[k]);
    conversion.starts[first / BLOCK + 1] = entries;
    return TRUE;
}

static gboolean convert_block(gpointer data, gsize first, gsize count)
{
    const Conversion conversion = *(const Conversion *) data;
    const ClaCsr csr = *conversion.csr;
    gsize next = conversion.starts[first / BLOCK];

    for (gsize row = first; row < first + count; row++) {
        for (gsize k = csr.row_starts[row] + conversion.panel.skipped; k < csr.row_starts[row + 1];
             k++) {
            if (!is_within(&conversion.panel, csr.columns[k]))
                continue;
            conversion.rows[next] = row;
            conversion.columns[next] = csr.columns[k];
            conversion.values[next++] = csr.values[k];
        }
    }
    return TRUE;
}

static ClaCuts find_cuts(ClaTask *task, const guint32 *rows, gsize tile, gsize tiles)
{
    g_autoptr(GArray) list = cla_cut_list_new();
    double start = cla_clock_now();

    for (gsize number = 1; number < tiles; number++)
        if (rows[number * tile - 1] == rows[number * tile])
            cla_cut_list_add(list, rows[number * tile], number - 1);
    task->attempt->conversion_seconds += cla_clock_now() - start;
    return cla_cuts_new(task, list, tiles, 1, NULL);
}

static gboolean convert(ClaTask *task, Coo *coo, const ClaCsr *csr, Panel panel)
{
    gsize blocks = cla_divide_up(csr->rows, BLOCK);
    g_autofree gsize *starts = g_new0(gsize, blocks + 1);
    Conversion conversion = {csr, panel, .starts = starts};

    task->attempt->conversion_seconds +=
        cla_parallel_run(count_block, &conversion, csr->rows, BLOCK);
    for (gsize block = 0; block < blocks; block++)
        starts[block + 1] += starts[block];
    coo->tiles = cla_divide_up(starts[blocks], coo->tile);

    gsize count = coo->tiles * coo->tile;
    /* The source has reserved the entries themselves. */
    if (count == 0 || !cla_reserve(task, (ClaNeeds){.device_bytes = count * 4.0,
                                                    .host_bytes = count * 16.0,
                                                    .largest_count = count + 1.0,
                                                    .largest_element = cla_values_element(task)}))
        return FALSE;

    g_autofree guint32 *rows = conversion.rows = cla_parallel_array(guint32, count + 1);
    g_autofree guint32 *columns = conversion.columns = cla_parallel_array(guint32, count);
    g_autofree double *values = conversion.values = cla_parallel_array(double, count);

    task->attempt->conversion_seconds +=
        cla_parallel_run(convert_block, &conversion, csr->rows, BLOCK);
    for (gsize k = starts[blocks]; k <= count; k++)
        rows[k] = NO_ROW;
    coo->rows = cla_indices_upload(task, count + 1, rows);
    coo->columns = cla_indices_upload(task, count, columns);
    coo->values = cla_values_upload(task, count, values, 1);
    coo->cuts = find_cuts(task, rows, coo->tile, coo->tiles);
    return TRUE;
}

static void add_panel(ClaTask *task, ClaProgram program, gsize tile, const ClaCsr *csr, Panel panel,
                      const ClaBuffer *x, const ClaBuffer *y)
{
    Coo coo = {.tile = tile};

    if (!convert(task, &coo, csr, panel))
        return;
    CLA_STEP(task, program, "coo_tiles", coo.tiles, CLA_MEMORY(coo.rows), CLA_MEMORY(coo.columns),
             CLA_MEMORY(coo.values), CLA_MEMORY(x), CLA_MEMORY(y), CLA_MEMORY(coo.cuts.rests));
    cla_cuts_add_step(task, &coo.cuts, y);
}

/* Whether most entries lie further from the diagonal than a panel is wide, judged by some rows. */
static gboolean is_scattered(const ClaCsr *csr, gsize width)
{
    gsize entries = 0;
    gsize far = 0;

    for (gsize row = 0; row < csr->rows; row += cla_divide_up(csr->rows, BLOCK)) {
        double diagonal = (double) row * csr->cols / csr->rows;

        entries += cla_csr_row_length(csr, row);
        for (gsize k = csr->row_starts[row]; k < csr->row_starts[row + 1]; k++)
            far += ABS(csr->columns[k] - diagonal) > width / 2.0;
    }
    return 2 * far > entries;
}

/* Scattered entries go panel by panel of columns, so that their part of x stays in a cache. */
static gsize count_panels(const ClaTask *task, const ClaCsr *csr)
{
    gsize width = cla_task_parameter_or(task, "PANEL_KIB", 0) * 1024 / cla_values_size(task);

    if (width == 0 || !is_scattered(csr, width))
        return 1;

    gsize most = CLAMP((csr->nnz + csr->rows / 2) / csr->rows, 1, MAX_PANELS);
    return MIN(cla_divide_up(csr->cols, width), most);
}

static gboolean has_empty_row(const ClaCsr *csr)
{
    for (gsize row = 0; row < csr->rows; row++)
        if (cla_csr_row_length(csr, row) == 0)
            return TRUE;
    return FALSE;
}

void cla_coo_add_steps(ClaTask *task, const ClaCsr *csr, gsize skipped, const ClaBuffer *x,
                       const ClaBuffer *y)
{
    gsize panels = count_panels(task, csr);
    gsize width = cla_divide_up(csr->cols, panels);
    gsize clear_items = cla_task_parameter(task, "ITEMS") * cla_kernels_width(task);
    gsize tile =
        cla_sparse_tile(task, cla_sparse_misses_cache(task, csr) ? SCATTERED_ENTRIES_EACH : 0);
    gsize shared = tile * 33 / 32 + 3 * cla_kernels_team(task);
    g_autofree char *defines = g_strdup_printf("-DTILE=%zu -DADDS=%d -DCLEAR_ITEMS=%zu", tile,
                                               skipped > 0 || panels > 1, clear_items);
    ClaProgram program =
        cla_kernels_build(task, (ClaKernels){.file = "sparse/coo.cl",
                                             .helpers = {"sparse/entries.cl"},
                                             .defines = defines,
                                             .width = 1,
                                             .local_bytes = shared * cla_values_size(task)});

    task->attempt->panels = (gint64) panels;
    if (skipped == 0 && (panels > 1 || has_empty_row(csr)))
        CLA_STEP(task, program, "coo_clear", cla_divide_up(y->count, clear_items * program.group),
                 CLA_UINT(y->count), CLA_MEMORY(y));
    for (gsize left = 0; left < (gsize) csr->cols && cla_task_ok(task); left += width)
        add_panel(task, program, tile, csr, (Panel){skipped, left, left + width}, x, y);
}
