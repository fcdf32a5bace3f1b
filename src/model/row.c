#include "model/row.h"

#include "base/text.h"

#include <glib/gi18n.h>

char *cla_row_key_of(const char *context, const ClaJob *job, gint64 size)
{
    /* Version 0.1.0 had only that case of this benchmark, and no name for it. */
    gboolean plain = !*job->case_name && g_str_equal(job->benchmark, "dense.gemm-tensor");

    return g_strdup_printf("%s\n%s\n%s\n%s\n%d\n%" G_GINT64_FORMAT, context, job->benchmark,
                           plain ? "nn" : job->case_name, job->shape, job->precision, size);
}

char *cla_row_key_on(const ClaAttempt *attempt, const char *context)
{
    /* An attempt that fails early never learns the true size of its grid. */
    return cla_row_key_of(context, attempt->job, attempt->job->size);
}

char *cla_row_key(const ClaAttempt *attempt)
{
    return cla_row_key_on(attempt, attempt->context);
}

void cla_rows_keep(GPtrArray *rows, char *const *names)
{
    guint kept = 0;

    for (guint i = 0; i < rows->len; i++) {
        ClaRow *row = rows->pdata[i];

        if (!names || !*names || cla_text_listed(names, row->attempt->job->benchmark) ||
            (row->benchmark && cla_text_listed(names, row->benchmark->family))) {
            rows->pdata[i] = rows->pdata[kept];
            rows->pdata[kept++] = row;
        }
    }
    g_ptr_array_set_size(rows, (int) kept);
}

GHashTable *cla_rows_group(const GPtrArray *rows, gboolean by_hardware)
{
    GHashTable *groups =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_ptr_array_unref);

    for (guint i = 0; i < rows->len; i++) {
        const ClaContext *context = ((const ClaRow *) rows->pdata[i])->context;

        if (!context)
            continue;

        char *key = by_hardware ? context->hardware : context->id;
        if (!g_hash_table_contains(groups, key))
            g_hash_table_insert(groups, key, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(groups, key), rows->pdata[i]);
    }
    return groups;
}

GPtrArray *cla_rows_list_contexts(const GPtrArray *rows)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    GPtrArray *contexts = g_ptr_array_new();

    for (guint i = 0; i < rows->len; i++) {
        gpointer context = (gpointer) ((const ClaRow *) rows->pdata[i])->context;

        if (context && g_hash_table_add(seen, context))
            g_ptr_array_add(contexts, context);
    }
    g_ptr_array_sort(contexts, cla_context_compare);
    return contexts;
}

gboolean cla_row_same_group(const ClaRow *a, const ClaRow *b)
{
    const ClaJob *x = a->attempt->job;
    const ClaJob *y = b->attempt->job;

    return g_str_equal(x->benchmark, y->benchmark) && g_str_equal(x->case_name, y->case_name) &&
           g_str_equal(x->shape, y->shape) && x->precision == y->precision;
}

gboolean cla_row_beats(const ClaRow *a, const ClaRow *b)
{
    return a->benchmark->per_second > 0 ? a->value < b->value : a->value > b->value;
}

char *cla_row_describe(const ClaRow *row)
{
    g_autoptr(ClaJob) job = cla_record_copy(row->attempt->job);

    job->size = row->attempt->size;
    return cla_job_describe(job);
}

char *cla_row_describe_result(const ClaRow *row)
{
    g_autofree char *figure = cla_text_figure(row->value);

    return row->samples > 0 && row->benchmark
               ? g_strdup_printf("%s %s. %s", figure, row->benchmark->unit, row->detail)
               : g_strdup_printf("%s. %s", cla_status_label(row->status),
                                 cla_text_translate(row->detail));
}

const char *cla_row_remote(const ClaRow *row)
{
    if (row->context)
        return row->context->host;
    return row->sdk ? row->sdk->host : "";
}

const char *cla_row_label(const ClaRow *row)
{
    if (row->context)
        return row->context->label;
    return row->sdk ? row->sdk->label : row->attempt->context;
}

const char *cla_row_status_label(const ClaRow *row, const char *passed)
{
    if (row->flags & CLA_FLAG_TAILORED)
        return _("tailored");
    if (row->status == CLA_STATUS_WRONG && row->attempt->fault_rank != CLA_FAULT_EVERYDAY)
        return row->attempt->fault_rank == CLA_FAULT_EDGE_CASE ? _("wrong in an edge case")
                                                               : _("inaccurate");
    if (row->status != CLA_STATUS_OK)
        return cla_status_label(row->status);
    if (cla_row_has_passed(row))
        return passed;
    if (row->flags & CLA_FLAG_DIFFERS)
        return _("differs");
    return row->attempt->job->builds_only ? _("built") : _("ran");
}

const char *cla_row_explain_status(const ClaRow *row)
{
    if (row->flags & CLA_FLAG_TAILORED)
        return cla_flag_explanation(CLA_FLAG_TAILORED);
    if (row->flags & CLA_FLAG_DIFFERS)
        return cla_flag_explanation(CLA_FLAG_DIFFERS);
    return row->flags & CLA_FLAG_UNCHECKED ? cla_flag_explanation(CLA_FLAG_UNCHECKED)
                                           : cla_status_explanation(row->status);
}
