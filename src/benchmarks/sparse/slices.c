#include "benchmarks/sparse/slices.h"

#include "base/rounding.h"
#include "benchmarks/common/parallel.h"

#include <string.h>

/* Sorting scatters the writes to y, so it has to save at least this much padding. */
#define SORT_ABOVE_PADDING 1.25

/* Rows that are sorted only among so many still read the same parts of x. */
#define NEAR_ROWS 4096

/* So many that the cores seldom write to the same huge page. */
#define ENTRIES_IN_SHARE 327680

static gsize row_at(const ClaSlices *layout, gsize place)
{
    return layout->order ? layout->order[place] : place;
}

static gsize length_at(const ClaSlices *layout, gsize place)
{
    gsize length = cla_csr_row_length(layout->csr, row_at(layout, place));

    return MIN(length, layout->width);
}

static gsize end_of_slice(const ClaSlices *layout, gsize number)
{
    return MIN((number + 1) * layout->height, layout->csr->rows);
}

static void measure(ClaSlices *layout)
{
    gsize taken = 0;

    layout->steps = layout->longest = 0;
    for (gsize number = 0, place = 0; number < layout->count; number++) {
        gsize length = 0;

        for (gsize end = end_of_slice(layout, number); place < end; place++) {
            length = MAX(length, length_at(layout, place));
            taken += length_at(layout, place);
        }
        layout->slices[number] = (ClaSlice){layout->steps, .length = length};
        layout->steps += length;
        layout->longest = MAX(layout->longest, length);
    }
    layout->taken = taken;
}

/* A counting sort, longest first, that keeps rows of one length in their order. */
static void sort_rows(const ClaCsr *csr, gsize first, gsize end, guint32 *order)
{
    gsize longest = cla_csr_longest_row(csr, first, end);
    g_autofree guint32 *next = g_new0(guint32, longest + 2);

    for (gsize row = first; row < end; row++)
        next[longest - cla_csr_row_length(csr, row) + 1]++;
    for (gsize rank = 1; rank <= longest; rank++)
        next[rank] += next[rank - 1];
    for (gsize row = first; row < end; row++)
        order[first + next[longest - cla_csr_row_length(csr, row)]++] = row;
}

void cla_slices_measure(ClaSlices *layout, gboolean may_sort)
{
    const ClaCsr *csr = layout->csr;
    const gsize windows[] = {NEAR_ROWS, csr->rows};

    layout->count = cla_divide_up(csr->rows, layout->height);
    layout->slices = g_new(ClaSlice, layout->count);
    measure(layout);
    for (guint i = 0; may_sort && i < G_N_ELEMENTS(windows); i++) {
        if (layout->steps * layout->height <= SORT_ABOVE_PADDING * layout->taken)
            return;
        layout->order = g_renew(guint32, layout->order, csr->rows);
        for (gsize first = 0; first < csr->rows; first += windows[i])
            sort_rows(csr, first, MIN(first + windows[i], csr->rows), layout->order);
        measure(layout);
    }
}

/* The first step from @step on whose lead is near @column; @length or more if there is none. */
static gsize find_step(const guint32 *leads, gsize length, gsize step, guint32 column)
{
    while (step < length && column - leads[step] - G_MININT16 > G_MAXUINT16)
        step++;
    return step;
}

static gboolean follows_lead(const ClaCsr *csr, gsize row, const guint32 *leads, gsize length)
{
    gsize step = 0;

    for (gsize k = csr->row_starts[row]; k < csr->row_starts[row + 1] && step <= length; k++)
        step = find_step(leads, length, step, csr->columns[k]) + 1;
    return step <= length;
}

static gboolean choose_leads(gpointer data, gsize first, gsize count)
{
    const ClaSlices layout = *(const ClaSlices *) data;
    const ClaCsr csr = *layout.csr;

    for (gsize number = first; number < first + count; number++) {
        ClaSlice *slice = &layout.slices[number];
        guint32 *leads = layout.leads + slice->first;
        gsize place = number * layout.height;
        gsize end = end_of_slice(&layout, number);
        gsize lead = place;

        while (length_at(&layout, lead) < slice->length)
            lead++;
        memcpy(leads, csr.columns + csr.row_starts[row_at(&layout, lead)],
               slice->length * sizeof *leads);
        while (place < end && follows_lead(&csr, row_at(&layout, place), leads, slice->length))
            place++;
        slice->is_narrow = place == end;
    }
    return TRUE;
}

/* Padding is left as zeros: in column 0, or in the lead's. */
static gboolean scatter(gpointer data, gsize first, gsize count)
{
    const ClaSlices layout = *(const ClaSlices *) data;
    const ClaCsr csr = *layout.csr;
    gsize number = first / layout.height;

    for (gsize place = first, lane = first % layout.height; place < first + count; place++) {
        const ClaSlice slice = layout.slices[number];
        gsize index = slice.first_index * layout.height + lane;
        double *values = layout.values + slice.first * layout.height + lane;
        gsize k = csr.row_starts[row_at(&layout, place)];

        for (gsize step = 0, end = k + length_at(&layout, place); k < end; k++, step++) {
            if (slice.is_narrow) {
                const guint32 *leads = layout.leads + slice.first;

                step = find_step(leads, slice.length, step, csr.columns[k]);
                layout.offsets[index + step * layout.height] =
                    (gint16) (csr.columns[k] - leads[step]);
            } else {
                layout.columns[index + step * layout.height] = csr.columns[k];
            }
            values[step * layout.height] = csr.values[k];
        }
        if (++lane == layout.height) {
            lane = 0;
            number++;
        }
    }
    return TRUE;
}

double cla_slices_fill(ClaSlices *layout, gboolean may_narrow)
{
    gsize rows_in_share = cla_divide_up(ENTRIES_IN_SHARE * layout->count, layout->steps + 1);
    gsize steps[2] = {0}; /* wide and narrow */
    double seconds = 0;

    if (may_narrow) {
        layout->leads = cla_parallel_array(guint32, layout->steps);
        seconds += cla_parallel_run(choose_leads, layout, layout->count,
                                    cla_divide_up(rows_in_share, layout->height));
    }
    for (ClaSlice *slice = layout->slices; slice < layout->slices + layout->count; slice++) {
        slice->first_index = steps[slice->is_narrow];
        steps[slice->is_narrow] += slice->length;
    }
    layout->narrow_steps = steps[TRUE];
    layout->offsets = cla_parallel_array(gint16, steps[TRUE] * layout->height);
    layout->columns = cla_parallel_array(guint32, steps[FALSE] * layout->height);
    layout->values = cla_parallel_array(double, layout->steps * layout->height);
    return seconds + cla_parallel_run(scatter, layout, layout->csr->rows, rows_in_share);
}

void cla_slices_clear(ClaSlices *layout)
{
    g_free(layout->slices);
    g_free(layout->order);
    g_free(layout->leads);
    g_free(layout->offsets);
    g_free(layout->columns);
    g_free(layout->values);
}
