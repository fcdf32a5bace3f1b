#include "export/csv.h"

#include "analysis/metric.h"
#include "model/remote.h"
#include "present/text/unfinished-text.h"

#include <math.h>

/* The text of every column for one row. Scripts rely on the order: only ever append. The metrics
 * after LAST_NAMED_METRIC follow. */
#define COLUMNS(X)                                                                                 \
    X(run, cla_cell_text(run->id))                                                                 \
    X(time, cla_cell_text(attempt->time))                                                          \
    X(host, cla_cell_text(cla_remote_host_name(run->system, host)))                                \
    X(context, own(host, attempt->context))                                                        \
    X(hardware, own(host, context ? context->hardware : ""))                                       \
    X(sdk, own(host, row->sdk ? row->sdk->id : ""))                                                \
    X(driver, cla_cell_text(context ? context->driver : ""))                                       \
    X(device, cla_cell_text(context ? context->device : ""))                                       \
    X(benchmark, cla_cell_text(job->benchmark))                                                    \
    X(case, cla_cell_text(job->case_name))                                                         \
    X(precision, cla_cell_text(cla_precision_names[job->precision]))                               \
    X(size, integer(attempt->size))                                                                \
    X(status, cla_cell_text(cla_status_names[row->status]))                                        \
    METRIC(X, value)                                                                               \
    X(unit, cla_cell_text(row->benchmark ? row->benchmark->unit : ""))                             \
    METRIC(X, seconds)                                                                             \
    METRIC(X, spread)                                                                              \
    X(samples, integer(row->samples))                                                              \
    METRIC(X, max_error)                                                                           \
    X(flags, names(cla_flag_names, row->flags))                                                    \
    X(profile, cla_cell_text(job->profile))                                                        \
    X(stage, cla_cell_text(cla_stage_names[attempt->stage]))                                       \
    X(detail, cla_cell_text(row->detail))                                                          \
    X(version, cla_cell_text(run->version))                                                        \
    METRIC(X, bandwidth)                                                                           \
    METRIC(X, conversion_seconds)                                                                  \
    X(build_options, cla_cell_text(job->options))                                                  \
    X(environment, list(row->sdk ? row->sdk->environment : run->plan->environment))                \
    METRIC(X, rounds)                                                                              \
    METRIC(X, margin)                                                                              \
    METRIC(X, share)                                                                               \
    X(variant, cla_cell_text(cla_attempt_variant(attempt)))                                        \
    X(shape, cla_cell_text(job->shape))                                                            \
    METRIC(X, clock)                                                                               \
    METRIC(X, power)                                                                               \
    METRIC(X, per_watt)                                                                            \
    X(ending, cla_cell_text(cla_ending_names[run->ending]))                                        \
    X(fault_rank, rank(row))
#define METRIC(X, name) X(name, cla_cell_number(cla_metric_find(#name)->read(row)))
#define LAST_NAMED_METRIC "per_watt"

static ClaCell own(const char *host, const char *id)
{
    return cla_cell_text(cla_remote_own_name(host, id));
}

static ClaCell list(char **values)
{
    g_autofree char *joined = g_strjoinv(" ", values);

    return cla_cell_text(joined);
}

static ClaCell names(const char *const *all, guint bits)
{
    g_autofree char *joined = cla_name_join_bits(all, bits, " ");

    return cla_cell_text(joined);
}

static ClaCell hexadecimal(guint32 bits)
{
    g_autofree char *digits = g_strdup_printf("0x%08X", bits);

    return cla_cell_text(bits ? digits : "");
}

static ClaCell integer(gint64 value)
{
    return value > 0 ? cla_cell_count(value) : cla_cell_number(NAN);
}

static ClaCell rank(const ClaRow *row)
{
    return cla_cell_text(cla_status_is_misbehaviour(row->status) && !row->kernel_at_fault
                             ? cla_fault_rank_names[row->attempt->fault_rank]
                             : "");
}

static void append_row(ClaSheet *sheet, const ClaRun *run, const ClaRow *row)
{
    const ClaAttempt *attempt = row->attempt;
    const ClaContext *context = row->context;
    const ClaJob *job = attempt->job;
    const char *host = cla_row_remote(row);

#define CELL(name, value) cla_sheet_put(sheet, value);
    COLUMNS(CELL)
    for (const ClaMetric *metric = cla_metric_find(LAST_NAMED_METRIC) + 1; metric->name; metric++)
        cla_sheet_put(sheet, cla_cell_number(metric->read(row)));
    cla_sheet_end_line(sheet);
}

void cla_csv_fill_rows(ClaSheet *sheet, const ClaAnalysis *analysis)
{
#define HEADING(name, value) cla_sheet_add_column(sheet, #name);
    COLUMNS(HEADING)
    for (const ClaMetric *metric = cla_metric_find(LAST_NAMED_METRIC) + 1; metric->name; metric++)
        cla_sheet_add_column(sheet, metric->name);
    cla_sheet_end_line(sheet);
    for (guint i = 0; i < analysis->runs->len; i++) {
        const GPtrArray *rows = analysis->folds->pdata[i];

        for (guint j = 0; j < rows->len; j++)
            append_row(sheet, analysis->runs->pdata[i], rows->pdata[j]);
    }
}

/* Likewise for one point. */
#define SERIES_COLUMNS(X)                                                                          \
    X(run, cla_cell_text(run->id))                                                                 \
    X(host, cla_cell_text(cla_remote_host_name(run->system, host)))                                \
    X(context, own(host, point->context))                                                          \
    X(benchmark, cla_cell_text(point->benchmark))                                                  \
    X(time, cla_cell_number(point->time))                                                          \
    X(value, known(cla_point_rate(point)))                                                         \
    X(unit, cla_cell_text(cla_system_benchmark(run->system, point->benchmark)->unit))              \
    X(checks, cla_cell_count(point->checks))                                                       \
    X(errors, cla_cell_count(point->errors))                                                       \
    X(offset, point->bits ? cla_cell_count(point->offset) : cla_cell_number(NAN))                  \
    X(bits, hexadecimal((guint32) point->bits))                                                    \
    X(failures, cla_cell_count(point->failures))                                                   \
    X(temperature, known(point->temperature))                                                      \
    X(clock, known(point->clock))                                                                  \
    X(power, known(point->power))                                                                  \
    X(limits, names(cla_limit_names, point->limits))                                               \
    X(slowest, known(cla_point_slowest_rate(point)))                                               \
    X(ending, cla_cell_text(cla_ending_names[run->ending]))                                        \
    X(ecc_corrected, counted(point, CLA_COUNTER_ECC_CORRECTED))                                    \
    X(ecc_uncorrected, counted(point, CLA_COUNTER_ECC_UNCORRECTED))                                \
    X(remapped_rows, counted(point, CLA_COUNTER_REMAPPED_ROWS))                                    \
    X(xids, counted(point, CLA_COUNTER_XIDS))                                                      \
    X(pcie_replays, counted(point, CLA_COUNTER_PCIE_REPLAYS))                                      \
    X(aer_corrected, counted(point, CLA_COUNTER_AER_CORRECTED))                                    \
    X(aer_uncorrected, counted(point, CLA_COUNTER_AER_UNCORRECTED))                                \
    X(resets, counted(point, CLA_COUNTER_RESETS))                                                  \
    X(xid, known(point->counters->xid))

static ClaCell counted(const ClaPoint *point, ClaCounter counter)
{
    double value = point->counters->counts[counter];

    return value >= 0 ? cla_cell_count((gint64) MIN(value, 0x1p62)) : cla_cell_number(NAN);
}

static ClaCell known(double value)
{
    return cla_cell_number(value > 0 ? value : NAN);
}

static void append_series(ClaSheet *sheet, const ClaRun *run, const ClaSeries *series)
{
    const char *host = cla_system_context(run->system, cla_series_point(series, 0)->context)->host;

    for (guint i = 0; i < series->points->len; i++) {
        const ClaPoint *point = cla_series_point(series, i);

        SERIES_COLUMNS(CELL)
        cla_sheet_end_line(sheet);
    }
}

void cla_csv_fill_series(ClaSheet *sheet, const ClaAnalysis *analysis)
{
    SERIES_COLUMNS(HEADING)
    cla_sheet_end_line(sheet);
    for (guint i = 0; i < analysis->runs->len; i++) {
        const ClaRun *run = analysis->runs->pdata[i];

        for (guint j = 0; j < run->series->len; j++)
            append_series(sheet, run, run->series->pdata[j]);
    }
}

static const char *const summary_columns[] = {"benchmark", "case", "precision", "size", "unit"};

/* Pieces of hardware whose headlines are at one size share a line. */
static void append_summary(ClaSheet *sheet, const ClaResultGroup *group, const GPtrArray *contexts,
                           gint64 size)
{
    g_autoptr(GHashTable) rows = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < group->headlines->len; i++) {
        const ClaRanking *headline = group->headlines->pdata[i];

        for (guint j = 0; headline->size == size && j < headline->rows->len; j++)
            g_hash_table_insert(rows, (gpointer) ((ClaRow *) headline->rows->pdata[j])->context,
                                headline->rows->pdata[j]);
    }
    cla_sheet_put(sheet, cla_cell_text(group->benchmark->name));
    cla_sheet_put(sheet, cla_cell_text(group->case_name));
    cla_sheet_put(sheet, cla_cell_text(cla_precision_names[group->precision]));
    cla_sheet_put(sheet, integer(size));
    cla_sheet_put(sheet, cla_cell_text(group->benchmark->unit));
    for (guint i = 0; i < contexts->len; i++) {
        const ClaRow *row = g_hash_table_lookup(rows, contexts->pdata[i]);

        if (row && cla_row_is_timed(row))
            cla_sheet_put(sheet, row->attempt->size == size
                                     ? cla_cell_number(row->value)
                                     : cla_cell_text(cla_status_names[CLA_STATUS_SKIPPED]));
        else
            cla_sheet_put(sheet, cla_cell_text(row ? cla_status_names[row->status] : ""));
    }
    cla_sheet_end_line(sheet);
}

static gint64 headline_size(const ClaResultGroup *group, guint index)
{
    return ((const ClaRanking *) group->headlines->pdata[index])->size;
}

static void append_notice(ClaSheet *sheet, const ClaAnalysis *analysis, guint contexts)
{
    g_autofree char *notice = cla_unfinished_notice(analysis->runs);

    if (!*notice)
        return;
    cla_sheet_put(sheet, cla_cell_text("unfinished"));
    cla_sheet_put(sheet, cla_cell_text(notice));
    for (guint i = 2; i < G_N_ELEMENTS(summary_columns) + contexts; i++)
        cla_sheet_put(sheet, cla_cell_text(""));
    cla_sheet_end_line(sheet);
}

void cla_csv_fill_summary(ClaSheet *sheet, const ClaAnalysis *analysis)
{
    g_autoptr(ClaRun) overlay = NULL;
    g_autoptr(GPtrArray) rows = cla_analysis_fold_whole(analysis, &overlay);
    g_autoptr(GPtrArray) contexts = cla_rows_list_contexts(rows);
    g_autoptr(GPtrArray) groups =
        analysis->groups->len > 0 ? cla_result_groups_new(rows) : g_ptr_array_new();

    for (guint i = 0; i < G_N_ELEMENTS(summary_columns); i++)
        cla_sheet_add_column(sheet, summary_columns[i]);
    for (guint i = 0; i < contexts->len; i++)
        cla_sheet_add_column(sheet, ((const ClaContext *) contexts->pdata[i])->id);
    cla_sheet_end_line(sheet);
    append_notice(sheet, analysis, contexts->len);
    for (guint i = 0; i < groups->len; i++) {
        const ClaResultGroup *group = groups->pdata[i];

        for (guint j = 0; j < group->headlines->len; j++) {
            guint first = 0;

            while (headline_size(group, first) != headline_size(group, j))
                first++;
            if (first == j)
                append_summary(sheet, group, contexts, headline_size(group, j));
        }
    }
}

char *cla_csv_format(const ClaAnalysis *analysis)
{
    g_return_val_if_fail(analysis != NULL, NULL);

    return cla_sheet_format_csv(cla_plan_kind(analysis->run->plan)->fill_sheet, analysis);
}
