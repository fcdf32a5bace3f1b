#include "core/row.h"

#include "core/statistics.h"
#include "core/text.h"

#include <string.h>

#define NOISY_SPREAD 0.10

static void row_free(gpointer data)
{
    ClaRow *row = data;

    g_free(row->detail);
    g_free(row);
}

static char *row_key(const ClaAttempt *attempt)
{
    const ClaJob *job = attempt->job;

    return g_strdup_printf("%s\n%s\n%s\n%d\n%" G_GINT64_FORMAT, attempt->context, job->benchmark,
                           job->case_name, job->precision, attempt->size);
}

static void add_figures(ClaRow *row, const GArray *samples)
{
    row->seconds = cla_statistics_median(samples);
    row->spread = cla_statistics_spread(samples);
    row->samples = samples->len;
    if (row->spread > NOISY_SPREAD)
        row->flags |= CLA_FLAG_NOISY;
    if (row->seconds <= 0 || !row->benchmark)
        return;
    row->bandwidth = row->attempt->bytes / row->seconds / 1e9;
    row->value = row->benchmark->per_second > 0 ? row->seconds * row->benchmark->per_second
                                                : row->attempt->work / row->seconds / 1e9;
}

/* The first misbehaviour decides, unless an empty driver cache cured it; failing that, the last
 * success; failing that, the last word. */
static const ClaAttempt *decide(const GPtrArray *attempts)
{
    const ClaAttempt *decisive = attempts->pdata[0];

    for (guint i = 1; i < attempts->len; i++) {
        const ClaAttempt *attempt = attempts->pdata[i];
        gboolean passed = attempt->status == CLA_STATUS_OK;

        if (cla_status_is_misbehaviour(decisive->status)) {
            if (passed && attempt->purpose == CLA_PURPOSE_FRESH_CACHE)
                decisive = attempt;
        } else if (decisive->status != CLA_STATUS_OK || passed ||
                   cla_status_is_misbehaviour(attempt->status)) {
            decisive = attempt;
        }
    }
    return decisive;
}

static char *explain(const ClaAttempt *decisive, const GPtrArray *attempts)
{
    if (decisive->purpose == CLA_PURPOSE_FRESH_CACHE)
        return g_strdup("The SDK crashed on its own cache, which was then emptied.");
    for (guint i = 0; decisive->status == CLA_STATUS_CRASHED && i < attempts->len; i++) {
        const ClaAttempt *attempt = attempts->pdata[i];

        if (attempt->purpose == CLA_PURPOSE_CONFIRM && attempt->status == CLA_STATUS_OK)
            return g_strconcat(decisive->detail,
                               " It passed alone in a fresh worker, so chance or an earlier kernel "
                               "may be the cause.",
                               NULL);
    }
    return g_strdup(decisive->detail);
}

static ClaRow *fold(const ClaRun *run, const GPtrArray *attempts)
{
    ClaRow *row = g_new0(ClaRow, 1);
    const ClaAttempt *decisive = decide(attempts);

    row->attempt = decisive;
    row->context = cla_system_context(run->system, decisive->context);
    row->sdk = cla_system_sdk(run->system, row->context ? row->context->sdk : decisive->context);
    row->benchmark = cla_system_benchmark(run->system, decisive->job->benchmark);
    row->status = decisive->status;
    row->flags = decisive->flags;
    row->detail = explain(decisive, attempts);
    if (row->status == CLA_STATUS_OK) {
        g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(double));

        for (guint i = 0; i < attempts->len; i++) {
            const ClaAttempt *attempt = attempts->pdata[i];

            if (attempt->status == CLA_STATUS_OK)
                g_array_append_vals(samples, attempt->samples->data, attempt->samples->len);
        }
        add_figures(row, samples);
    }
    return row;
}

/* Where @record stands in @records; what is not among them comes last. */
static int position(GPtrArray *records, gconstpointer record)
{
    guint index = 0;

    return (int) (g_ptr_array_find(records, record, &index) ? index : records->len);
}

static int case_position(const ClaRow *row)
{
    return row->benchmark ? cla_name_lookup((const char *const *) row->benchmark->cases,
                                            row->attempt->job->case_name)
                          : 0;
}

static int compare_rows(gconstpointer pa, gconstpointer pb, gpointer data)
{
    const ClaSystem *system = data;
    const ClaRow *a = *(ClaRow *const *) pa;
    const ClaRow *b = *(ClaRow *const *) pb;
    const ClaAttempt *x = a->attempt;
    const ClaAttempt *y = b->attempt;
    int order =
        position(system->benchmarks, a->benchmark) - position(system->benchmarks, b->benchmark);

    order = order ? order : strcmp(x->job->benchmark, y->job->benchmark);
    order = order ? order : case_position(a) - case_position(b);
    order = order ? order : strcmp(x->job->case_name, y->job->case_name);
    order = order ? order : (int) x->job->precision - (int) y->job->precision;
    order = order ? order : (x->size > y->size) - (x->size < y->size);
    order = order ? order
                  : position(system->contexts, a->context) - position(system->contexts, b->context);
    return order ? order : strcmp(x->context, y->context);
}

GPtrArray *cla_rows_fold(const ClaRun *run)
{
    g_autoptr(GHashTable) groups =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
    GPtrArray *rows = g_ptr_array_new_with_free_func(row_free);
    GHashTableIter iter;
    gpointer group = NULL;

    for (guint i = 0; i < run->attempts->len; i++) {
        g_autofree char *key = row_key(run->attempts->pdata[i]);

        group = g_hash_table_lookup(groups, key);
        if (!group) {
            group = g_ptr_array_new();
            g_hash_table_insert(groups, g_steal_pointer(&key), group);
        }
        g_ptr_array_add(group, run->attempts->pdata[i]);
    }
    g_hash_table_iter_init(&iter, groups);
    while (g_hash_table_iter_next(&iter, NULL, &group))
        g_ptr_array_add(rows, fold(run, group));
    g_ptr_array_sort_with_data(rows, compare_rows, run->system);
    return rows;
}

gboolean cla_row_same_topic(const ClaRow *a, const ClaRow *b)
{
    const ClaJob *x = a->attempt->job;
    const ClaJob *y = b->attempt->job;

    return g_str_equal(x->benchmark, y->benchmark) && g_str_equal(x->case_name, y->case_name) &&
           x->precision == y->precision;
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

const char *cla_row_label(const ClaRow *row)
{
    if (row->context)
        return row->context->label;
    return row->sdk ? row->sdk->label : row->attempt->context;
}
