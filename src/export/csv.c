#include "export/csv.h"

#include "base/text.h"

#include <string.h>

/* The text of every column for one row. Scripts rely on the order: only ever append. */
#define COLUMNS(X)                                                                                 \
    X(run, text(run->id))                                                                          \
    X(time, text(attempt->time))                                                                   \
    X(host, text(run->system->host->name))                                                         \
    X(context, text(attempt->context))                                                             \
    X(hardware, text(context ? context->hardware : ""))                                            \
    X(sdk, text(row->sdk ? row->sdk->id : ""))                                                     \
    X(driver, text(context ? context->driver : ""))                                                \
    X(device, text(context ? context->device : ""))                                                \
    X(benchmark, text(job->benchmark))                                                             \
    X(case, text(job->case_name))                                                                  \
    X(precision, text(cla_precision_names[job->precision]))                                        \
    X(size, integer(attempt->size > 0, attempt->size))                                             \
    X(status, text(cla_status_names[row->status]))                                                 \
    X(value, number(timed, row->value))                                                            \
    X(unit, text(row->benchmark ? row->benchmark->unit : ""))                                      \
    X(seconds, number(timed, row->seconds))                                                        \
    X(spread, number(timed, row->spread))                                                          \
    X(samples, integer(timed, row->samples))                                                       \
    X(max_error, number(ok, attempt->max_error))                                                   \
    X(flags, cla_name_join_bits(cla_flag_names, row->flags, " "))                                  \
    X(profile, text(job->profile))                                                                 \
    X(stage, text(cla_stage_names[attempt->stage]))                                                \
    X(detail, text(row->detail))                                                                   \
    X(version, text(run->version))                                                                 \
    X(bandwidth, number(row->bandwidth > 0, row->bandwidth))                                       \
    X(conversion_seconds,                                                                          \
      number(timed && row->benchmark && *row->benchmark->format, attempt->conversion_seconds))     \
    X(build_options, text(job->options))                                                           \
    X(environment, list(row->sdk ? row->sdk->environment : run->plan->environment))                \
    X(rounds, integer(timed, row->rounds))                                                         \
    X(margin, number(cla_row_is_timed(row), cla_ratio_margin(row)))                                \
    X(share, number(row->share > 0, row->share))

static char *text(const char *value)
{
    g_autofree char *line = cla_text_flat(value);
    char first = line[strspn(line, " ")];
    GString *cell = g_string_new(line);

    /* Spreadsheets evaluate a cell that starts like a formula, quoted or not. */
    if (first && strchr("=+-@", first))
        g_string_prepend_c(cell, '\'');
    /* Some also split at semicolons. */
    if (strpbrk(line, "\",;")) {
        g_string_replace(cell, "\"", "\"\"", 0);
        g_string_prepend_c(cell, '"');
        g_string_append_c(cell, '"');
    }
    return g_string_free(cell, FALSE);
}

static char *list(char **values)
{
    g_autofree char *joined = g_strjoinv(" ", values);

    return text(joined);
}

static char *number(gboolean present, double value)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    const char *point = strchr(g_ascii_formatd(digits, sizeof digits, "%.6g", value), '.');
    /* A spreadsheet with a decimal comma would take 182.345 for 182345, without a word. */
    gboolean ambiguous = point && strlen(point + 1) == 3;

    return present ? g_strconcat(digits, ambiguous ? "0" : "", NULL) : g_strdup("");
}

static char *integer(gboolean present, gint64 value)
{
    return present ? g_strdup_printf("%" G_GINT64_FORMAT, value) : g_strdup("");
}

static void append_line(GString *csv, char **cells)
{
    g_autofree char *line = g_strjoinv(",", cells);

    g_string_append_printf(csv, "%s\r\n", line);
}

static void append_row(GString *csv, const ClaRun *run, const ClaRow *row)
{
    const ClaAttempt *attempt = row->attempt;
    const ClaContext *context = row->context;
    const ClaJob *job = attempt->job;
    gboolean ok = row->status == CLA_STATUS_OK;
    gboolean timed = row->samples > 0;
#define CELL(name, value) value,
    char *cells[] = {COLUMNS(CELL) NULL};

    append_line(csv, cells);
    for (char **cell = cells; *cell; cell++)
        g_free(*cell);
}

char *cla_csv_format(const ClaAnalysis *analysis)
{
    GString *csv = g_string_new(NULL);

#define HEADING(name, value) #name,
    append_line(csv, (char *[]){COLUMNS(HEADING) NULL});
    for (guint i = 0; i < analysis->runs->len; i++) {
        const GPtrArray *rows = analysis->folds->pdata[i];

        for (guint j = 0; j < rows->len; j++)
            append_row(csv, analysis->runs->pdata[i], rows->pdata[j]);
    }
    return g_string_free(csv, FALSE);
}
