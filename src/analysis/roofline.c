#include "analysis/roofline.h"

#include "analysis/ranking.h"

static void free_roofline(gpointer data)
{
    ClaRoofline *roofline = data;

    g_ptr_array_unref(roofline->rows);
    g_free(roofline->title);
    g_free(roofline);
}

static gboolean holds_row(gconstpointer roofline, gconstpointer data)
{
    const ClaRow *first = ((const ClaRoofline *) roofline)->rows->pdata[0];
    const ClaRow *row = data;

    return g_str_equal(first->context->hardware, row->context->hardware) &&
           first->attempt->job->precision == row->attempt->job->precision;
}

static void add_point(GPtrArray *rooflines, const ClaRow *row)
{
    guint index = rooflines->len;

    if (!g_ptr_array_find_with_equal_func(rooflines, row, holds_row, &index)) {
        ClaRoofline roofline = {
            g_ptr_array_new(), .memory_peak = row->memory_peak,
            .title = g_strjoin(", ", row->context->hardware_name,
                               cla_precision_names[row->attempt->job->precision], NULL)};

        g_ptr_array_add(rooflines, g_memdup2(&roofline, sizeof roofline));
    }

    ClaRoofline *roofline = rooflines->pdata[index];

    *(row->benchmark->needs_matrix_units ? &roofline->matrix_peak : &roofline->peak) = row->peak;
    g_ptr_array_add(roofline->rows, (gpointer) row);
}

GPtrArray *cla_rooflines_new(const GPtrArray *groups)
{
    GPtrArray *rooflines = g_ptr_array_new_with_free_func(free_roofline);

    for (guint i = 0; i < groups->len; i++) {
        g_autoptr(GPtrArray) rows = cla_result_group_headline_rows(groups->pdata[i]);

        for (guint j = 0; j < rows->len; j++) {
            const ClaRow *row = rows->pdata[j];

            /* A figure from a cache has another roof than the memory's. */
            if (row->intensity > 1e-6 && row->intensity < 1e9 && row->peak > 0 &&
                row->memory_peak > 0 && !(row->flags & CLA_FLAG_CACHED))
                add_point(rooflines, row);
        }
    }
    return rooflines;
}
