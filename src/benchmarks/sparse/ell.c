#include "benchmarks/common/kernels.h"
#include "benchmarks/common/parallel.h"
#include "benchmarks/common/values.h"
#include "benchmarks/sparse/formats.h"
#include "worker/clock.h"

/* Padding has exploded when it makes this many times the entries, unless the matrix is tiny. */
#define MAX_PADDING 4
#define FREE_ENTRIES 65536

/* Sorting scatters the writes to y, so it has to save at least this much padding. */
#define SORT_ABOVE_PADDING 1.25

/* So many that the cores seldom write to the same huge page. */
#define ROWS_IN_SHARE 65536

const ClaParameterValues cla_padded_knobs[] = {
    {"cpu", "GROUP", {1, 2, 8}},     CLA_PARAMETER_LANES_GROUP,
    {"cpu", "SLICE", {8, 16, 32}},   {"cpu", "ROW_ITEMS", {32, 128, 512}},
    CLA_PARAMETER_CPU_VECTOR,        CLA_PARAMETER_GPU_GROUP,
    {"gpu", "SLICE", {32, 64, 128}}, {"gpu", "ROW_ITEMS", {1, 2, 4}},
    CLA_PARAMETER_GPU_VECTOR,        {0},
};

typedef struct {
    const ClaCsr *csr;
    gboolean sliced;
    gsize height;
    gsize width;    /* the most entries to take of a row */
    guint32 *order; /* the row at each place, or NULL if they are not sorted */
    gsize taken;    /* the entries without padding, once the slices are measured */
} Layout;

typedef struct {
    const Layout *layout;
    const guint32 *starts;
    guint32 *columns;
    double *values;
} Conversion;

static gsize row_at(const Layout *layout, gsize place)
{
    return layout->order ? layout->order[place] : place;
}

static gsize length_at(const Layout *layout, gsize place)
{
    gsize length = cla_csr_row_length(layout->csr, row_at(layout, place));

    return MIN(length, layout->width);
}

static gsize count_slices(const Layout *layout)
{
    return cla_divide_up(layout->csr->rows, layout->height);
}

/* Fills in @starts, unless they overflow, and returns the number of entries with padding. */
static gsize measure_slices(Layout *layout, guint32 *starts)
{
    gsize total = 0;
    gsize taken = 0;

    for (gsize slice = 0, place = 0; slice < count_slices(layout); slice++) {
        gsize longest = 0;

        for (; place < MIN((slice + 1) * layout->height, layout->csr->rows); place++) {
            longest = MAX(longest, length_at(layout, place));
            taken += length_at(layout, place);
        }
        total += longest * layout->height;
        starts[slice + 1] = total;
    }
    layout->taken = taken;
    return total;
}

/* A counting sort, longest first, that keeps rows of one length in their order. */
static guint32 *sort_rows(const ClaCsr *csr)
{
    gsize longest = 0;

    for (gsize row = 0; row < csr->rows; row++)
        longest = MAX(longest, cla_csr_row_length(csr, row));

    g_autofree guint32 *next = g_new0(guint32, longest + 2);
    guint32 *order = g_new0(guint32, csr->rows);
    for (gsize row = 0; row < csr->rows; row++)
        next[longest - cla_csr_row_length(csr, row) + 1]++;
    for (gsize rank = 1; rank <= longest; rank++)
        next[rank] += next[rank - 1];
    for (gsize row = 0; row < csr->rows; row++)
        order[next[longest - cla_csr_row_length(csr, row)]++] = row;
    return order;
}

/* The source has reserved the entries themselves. */
static gboolean reserve(ClaTask *task, const Layout *layout, gsize padded)
{
    cla_task_require(task, cla_task_parameter(task, "SLICE") % cla_kernels_width(task) == 0);
    if (padded > MAX_PADDING * layout->csr->nnz && padded > FREE_ENTRIES)
        cla_task_fail(
            task, CLA_STATUS_SKIPPED,
            "The rows are too uneven: padding would make more than %d times as many entries.",
            MAX_PADDING);
    return cla_reserve(
        task, (ClaNeeds){.device_bytes = (padded - layout->taken) * (cla_values_size(task) + 4.0),
                         .host_bytes = padded * 12.0,
                         .largest_count = padded,
                         .largest_element = cla_values_element(task)});
}

/* Padding is left as zeros in column 0. */
static gboolean scatter(gpointer data, gsize first, gsize count)
{
    const Conversion conversion = *(const Conversion *) data;
    const Layout layout = *conversion.layout;
    const ClaCsr csr = *layout.csr;

    for (gsize place = first; place < first + count; place++) {
        gsize from = csr.row_starts[row_at(&layout, place)];
        gsize to = conversion.starts[place / layout.height] + place % layout.height;

        for (gsize left = length_at(&layout, place); left > 0;
             left--, from++, to += layout.height) {
            conversion.columns[to] = csr.columns[from];
            conversion.values[to] = csr.values[from];
        }
    }
    return TRUE;
}

static void add_launch(ClaTask *task, const Layout *layout, const guint32 *starts,
                       const ClaBuffer *columns, const ClaBuffer *values, const ClaBuffer *x,
                       const ClaBuffer *y)
{
    gsize rows = layout->csr->rows;
    /* Sorting brings the longest rows together, and one work-item must not get them all. */
    gsize turns = layout->order ? 1 : cla_task_parameter(task, "ROW_ITEMS");
    g_autofree char *defines = g_strdup_printf("-DSLICED=%d -DSORTED=%d -DTURNS=%zu",
                                               layout->sliced, layout->order != NULL, turns);
    ClaProgram program =
        cla_kernels_build(task, (ClaKernels){.file = "sparse/ell.cl", .defines = defines});
    ClaBuffer *slice_starts = cla_indices_upload(task, count_slices(layout) + 1, starts);
    ClaBuffer *order = cla_indices_upload(task, layout->order ? rows : 0, layout->order);

    CLA_STEP(task, program, "ell",
             cla_divide_up(rows, cla_kernels_width(task) * turns * program.group), CLA_UINT(rows),
             CLA_UINT(layout->height), CLA_MEMORY(slice_starts), CLA_MEMORY(order),
             CLA_MEMORY(columns), CLA_MEMORY(values), CLA_MEMORY(x), CLA_MEMORY(y));
}

static void add_steps(ClaTask *task, Layout layout, const ClaBuffer *x, const ClaBuffer *y)
{
    double start = cla_clock_now();
    g_autofree guint32 *starts = g_new0(guint32, count_slices(&layout) + 1);
    g_autofree guint32 *order = NULL;
    gsize padded = measure_slices(&layout, starts);

    if (layout.sliced && padded > SORT_ABOVE_PADDING * layout.csr->nnz) {
        order = sort_rows(layout.csr);
        layout.order = order;
        padded = measure_slices(&layout, starts);
    }
    task->attempt->conversion_seconds += cla_clock_now() - start;
    if (!reserve(task, &layout, padded))
        return;

    g_autofree guint32 *columns = cla_parallel_array(guint32, padded);
    g_autofree double *values = cla_parallel_array(double, padded);
    task->attempt->conversion_seconds += cla_parallel_run(
        scatter, &(Conversion){&layout, starts, columns, values}, layout.csr->rows, ROWS_IN_SHARE);

    ClaBuffer *device_columns = cla_indices_upload(task, padded, columns);
    add_launch(task, &layout, starts, device_columns, cla_values_upload(task, padded, values, 1), x,
               y);
}

void cla_ell_add_steps(ClaTask *task, const ClaCsr *csr, gsize width, const ClaBuffer *x,
                       const ClaBuffer *y)
{
    gsize slice = cla_task_parameter(task, "SLICE");
    /* An odd multiple, so that the columns do not all fall into the same sets of a cache. */
    gsize height = (cla_divide_up(csr->rows, slice) | 1) * slice;

    add_steps(task, (Layout){.csr = csr, .height = height, .width = width}, x, y);
}

void cla_sell_add_steps(ClaTask *task, const ClaCsr *csr, const ClaBuffer *x, const ClaBuffer *y)
{
    gsize height = cla_task_parameter(task, "SLICE");

    add_steps(task, (Layout){.csr = csr, .sliced = TRUE, .height = height, .width = G_MAXSIZE}, x,
              y);
}
