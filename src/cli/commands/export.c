#include "base/error.h"
#include "base/paths.h"
#include "base/text.h"
#include "base/typed-input.h"
#include "cli/command.h"
#include "export/csv.h"
#include "export/file.h"
#include "export/html.h"
#include "export/markdown.h"
#include "export/picture.h"
#include "model/plan-names.h"
#include "present/text/unfinished-text.h"

#include <glib/gi18n.h>

enum {
    CSV,
    SUMMARY,
    SERIES,
    MARKDOWN,
    HTML,
    CHART,
    CARD,
    OUTPUTS
};

static GStrv list_known(const GPtrArray *runs)
{
    GStrv known = g_strdupv(
        (char *[]){CLA_BENCHMARK_DISCOVER, CLA_BENCHMARK_RELEASE, CLA_BENCHMARK_KERNEL, NULL});

    for (guint i = 0; i < runs->len; i++) {
        const ClaRun *run = runs->pdata[i];
        g_auto(GStrv) names = cla_plan_list_valid_benchmarks(run->plan, run->system);

        for (char **name = names; *name; name++)
            cla_text_append_once(&known, *name);
    }
    return known;
}

static gboolean settle_benchmarks(const GPtrArray *runs, GStrv *benchmarks, GError **error)
{
    if (!*benchmarks)
        return TRUE;

    g_auto(GStrv) known = list_known(runs);
    cla_typed_settle_names(benchmarks, known);
    for (char **name = *benchmarks; *name; name++)
        if (!cla_text_listed(known, *name))
            return cla_fail(error, CLA_ERROR_INPUT,
                            _("These runs know no benchmark or family “%s”"), *name);
    return TRUE;
}

static gboolean check_outputs(char *const *outputs, char **inputs, GError **error)
{
    g_auto(GStrv) taken = g_strdupv(inputs);
    ClaPictureFormat format = CLA_PICTURE_PNG;
    guint printed = 0;

    for (guint i = 0; i < OUTPUTS; i++) {
        if (!cla_command_check_output(outputs[i], taken, error))
            return FALSE;
        if (outputs[i])
            cla_text_append(&taken, outputs[i]);
        printed += g_strcmp0(outputs[i], "-") == 0;
    }
    if (g_strv_length(taken) == g_strv_length(inputs))
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("Say what to write: --csv, --summary, --series, --chart, --card, --html "
                          "or --markdown, with a file’s name"));
    if (printed > 1)
        return cla_fail(error, CLA_ERROR_INPUT, _("Only one export can go to standard output"));
    for (guint i = CHART; i <= CARD; i++)
        if (outputs[i] && !cla_picture_find_format(outputs[i], &format, error))
            return FALSE;
    return TRUE;
}

static gboolean check_inputs_spared(char *const *outputs, const GPtrArray *runs, GError **error)
{
    for (guint i = 0; i < OUTPUTS; i++)
        if (outputs[i] && !g_str_equal(outputs[i], "-") &&
            !cla_export_check_spares_runs(outputs[i], runs, error))
            return FALSE;
    return TRUE;
}

/* Takes @text, which is NULL if it could not be made. */
static gboolean write_text(const char *path, char *text, GError **error)
{
    g_autofree char *owned = text;

    return owned && cla_command_write(path, owned, error);
}

static gboolean export_runs(const GPtrArray *runs, char **benchmarks, char *const *outputs,
                            GError **error)
{
    g_autoptr(ClaAnalysis) analysis = cla_analysis_new(runs, benchmarks);
    g_autofree char *notice = cla_unfinished_notice(runs);
    g_autofree char *fonts = cla_paths_find((const char *[]){"fonts", NULL}, "fonts.conf");

    if (*notice)
        cla_command_say("%s", notice);
    /* A bundle brings its own, since its host may have none. */
    if (fonts)
        g_setenv("FONTCONFIG_FILE", fonts, FALSE);
    if (!cla_command_rescue_run(outputs[CHART], error) ||
        !cla_command_rescue_run(outputs[CARD], error))
        return FALSE;
    if (outputs[CARD] && !cla_picture_save_card(analysis, outputs[CARD], error))
        return FALSE;
    if (outputs[SUMMARY] &&
        !write_text(outputs[SUMMARY], cla_sheet_format_csv(cla_csv_fill_summary, analysis), error))
        return FALSE;
    if (outputs[CSV] &&
        !write_text(outputs[CSV], cla_sheet_format_csv(cla_csv_fill_rows, analysis), error))
        return FALSE;
    if (outputs[SERIES] &&
        !write_text(outputs[SERIES], cla_sheet_format_csv(cla_csv_fill_series, analysis), error))
        return FALSE;
    if (outputs[MARKDOWN] && !write_text(outputs[MARKDOWN], cla_markdown_format(analysis), error))
        return FALSE;
    if (outputs[HTML] && !write_text(outputs[HTML], cla_html_format(analysis, error), error))
        return FALSE;
    return !outputs[CHART] || cla_picture_save(analysis, benchmarks != NULL, outputs[CHART], error);
}

static ClaExit run_command(char ***arguments)
{
    g_autofree char *csv = NULL;
    g_autofree char *summary = NULL;
    g_autofree char *series = NULL;
    g_autofree char *card = NULL;
    g_autofree char *markdown = NULL;
    g_autofree char *html = NULL;
    g_autofree char *chart = NULL;
    g_auto(GStrv) benchmarks = NULL;
    gboolean salvage = FALSE;
    const GOptionEntry entries[] = {
        {"csv", 0, 0, G_OPTION_ARG_FILENAME, &csv,
         N_("Write CSV to this file, or with - to standard output"), "FILE"},
        {"summary", 0, 0, G_OPTION_ARG_FILENAME, &summary,
         N_("Write CSV with a line for each benchmark and a column for each context"), "FILE"},
        {"series", 0, 0, G_OPTION_ARG_FILENAME, &series,
         N_("Write a stress test’s course over time as CSV"), "FILE"},
        {"chart", 0, 0, G_OPTION_ARG_FILENAME, &chart,
         N_("Draw the charts into this .png, .svg or .pdf file"), "FILE"},
        {"card", 0, 0, G_OPTION_ARG_FILENAME, &card,
         N_("Draw the overview into this .png or .svg file, to post"), "FILE"},
        {"html", 0, 0, G_OPTION_ARG_FILENAME, &html, N_("Write a report that needs no other file"),
         "FILE"},
        {"markdown", 0, 0, G_OPTION_ARG_FILENAME, &markdown,
         N_("Write the verdict and the main tables as Markdown"), "FILE"},
        {"bench", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &benchmarks,
         N_("Export only this benchmark, or family"), "NAME"},
        {"salvage", 0, 0, G_OPTION_ARG_NONE, &salvage,
         N_("Leave out the damaged lines of a run file"), NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GError) error = NULL;

    if (!cla_command_parse(arguments, entries,
                           N_("Exports stored runs, from one host or several, as one."), "RUN…", 1,
                           G_MAXUINT, &error))
        return cla_command_fail(error);

    char *outputs[] = {[CSV] = csv,   [SUMMARY] = summary, [SERIES] = series, [MARKDOWN] = markdown,
                       [HTML] = html, [CHART] = chart,     [CARD] = card};
    g_autoptr(GPtrArray) runs = check_outputs(outputs, *arguments, &error)
                                    ? cla_command_read_runs(*arguments, salvage, &error)
                                    : NULL;

    if (!runs || !check_inputs_spared(outputs, runs, &error) ||
        !settle_benchmarks(runs, &benchmarks, &error))
        return cla_command_fail(error);
    return export_runs(runs, benchmarks, outputs, &error) ? CLA_EXIT_OK : cla_command_fail(error);
}

const ClaCommand cla_command_export = {"export", run_command,
                                       N_("Turn stored runs into CSV, charts or a report")};
