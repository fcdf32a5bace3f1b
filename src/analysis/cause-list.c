#include "analysis/cause-list.h"

ClaCauseClass cla_cause_class_of(const ClaRow *row)
{
    static const ClaCauseClass ranks[] = {[CLA_FAULT_EVERYDAY] = CLA_CAUSE_EVERYDAY,
                                          [CLA_FAULT_EDGE_CASE] = CLA_CAUSE_EDGE_CASE,
                                          [CLA_FAULT_ACCURACY] = CLA_CAUSE_ACCURACY};

    if (row->kernel_at_fault)
        return CLA_CAUSE_OWN_KERNEL;
    return row->flags & CLA_FLAG_DIFFERS ? CLA_CAUSE_DIFFERENCE : ranks[row->attempt->fault_rank];
}

static void clear_item(gpointer data)
{
    g_ptr_array_unref(((ClaListedCause *) data)->echoes);
}

/* A file that does not build fails alike in all its tests. */
static gboolean is_same_mistake(const ClaRow *a, const ClaRow *b)
{
    gboolean unbuilt = a->status == CLA_STATUS_BUILD_FAILED && b->status == a->status;

    return a->kernel_at_fault && b->kernel_at_fault && a->context != b->context &&
           a->attempt->job->kernel_file == b->attempt->job->kernel_file &&
           (unbuilt || cla_row_same_group(a, b));
}

static void add(GArray *list, const ClaRow *row, const ClaCause *cause)
{
    for (guint i = 0; row->kernel_at_fault && i < list->len; i++) {
        const ClaListedCause *earlier = &g_array_index(list, ClaListedCause, i);

        if (is_same_mistake(earlier->row, row)) {
            g_ptr_array_add(earlier->echoes, (gpointer) row);
            return;
        }
    }
    g_array_append_vals(list, &(ClaListedCause){row, cause, g_ptr_array_new()}, 1);
}

static int compare_classes(gconstpointer a, gconstpointer b)
{
    return (int) cla_cause_class_of(((const ClaListedCause *) a)->row) -
           (int) cla_cause_class_of(((const ClaListedCause *) b)->row);
}

GArray *cla_cause_list_new(const ClaAnalysis *analysis)
{
    g_return_val_if_fail(analysis != NULL, NULL);

    GArray *list = g_array_new(FALSE, FALSE, sizeof(ClaListedCause));

    g_array_set_clear_func(list, clear_item);
    for (guint i = 0; i < analysis->causes->len; i++)
        add(list, ((const ClaCause *) analysis->causes->pdata[i])->row, analysis->causes->pdata[i]);
    for (guint i = 0; i < analysis->differences->len; i++)
        add(list, analysis->differences->pdata[i], NULL);
    g_array_sort(list, compare_classes);
    return list;
}
