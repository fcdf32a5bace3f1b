#include "app/export-actions.h"

#include "app/saving.h"
#include "app/widgets/file-chooser.h"
#include "app/widgets/widgets.h"
#include "base/text.h"
#include "engine/storage/tuning-file.h"

#include <glib/gi18n.h>

static const char *name_export(const GPtrArray *runs)
{
    const ClaRun *run = runs->pdata[0];

    if (runs->len > 1)
        return "comparison";
    return *run->name ? run->name : run->id;
}

static void ask_for_file(ClaWindow *window, const char *title, const char *extension,
                         ClaChosen chosen)
{
    g_autofree char *stem =
        cla_text_slug(name_export(cla_window_get_model(window)->analysis->runs));
    g_autofree char *name = g_strdup_printf("clarena-%.60s.%s", stem, extension);

    cla_file_chooser_save(GTK_WINDOW(window), title, name, chosen);
}

static void export_to(GtkWindow *window, const char *path, ClaExport kind, const char *benchmark)
{
    ClaAnalysis *analysis = cla_window_get_model(CLA_WINDOW(window))->analysis;

    if (analysis)
        cla_saving_export(cla_window_get_parts(window)->toasts, path, kind, analysis, benchmark);
}

static void export_csv_to(GtkWindow *window, const char *path)
{
    export_to(window, path, CLA_EXPORT_CSV, NULL);
}

CLA_ACTION(export_csv)
{
    ask_for_file(data, _("Export CSV"), "csv", export_csv_to);
}

static void export_summary_to(GtkWindow *window, const char *path)
{
    export_to(window, path, CLA_EXPORT_SUMMARY, NULL);
}

CLA_ACTION(export_summary)
{
    ask_for_file(data, _("Export Summary"), "summary.csv", export_summary_to);
}

static void export_card_to(GtkWindow *window, const char *path)
{
    export_to(window, path, CLA_EXPORT_CARD, NULL);
}

CLA_ACTION(export_card)
{
    ask_for_file(data, _("Save Picture"), "card.png", export_card_to);
}

CLA_ACTION(copy_card)
{
    cla_saving_copy_card(cla_window_get_parts(data)->toasts, cla_window_get_model(data)->analysis);
}

static void export_html_to(GtkWindow *window, const char *path)
{
    export_to(window, path, CLA_EXPORT_HTML, NULL);
}

CLA_ACTION(export_html)
{
    ask_for_file(data, _("Export HTML Report"), "html", export_html_to);
}

static void export_charts_to(GtkWindow *window, const char *path)
{
    export_to(window, path, CLA_EXPORT_CHARTS, NULL);
}

CLA_ACTION(export_charts)
{
    ask_for_file(data, _("Export Charts"), g_variant_get_string(value, NULL), export_charts_to);
}

static void export_benchmark_to(GtkWindow *window, const char *path)
{
    export_to(window, path, CLA_EXPORT_CHARTS,
              cla_results_page_get_benchmark(cla_window_get_parts(window)->results));
}

CLA_ACTION(export_benchmark)
{
    ask_for_file(data, _("Export Charts"), "png", export_benchmark_to);
}

static void export_run_to(GtkWindow *window, const char *path)
{
    char **paths = cla_window_get_model(CLA_WINDOW(window))->paths;

    if (paths)
        cla_saving_copy(cla_window_get_parts(window)->toasts, path, *paths,
                        cla_window_get_model(CLA_WINDOW(window))->analysis);
}

CLA_ACTION(export_run)
{
    ask_for_file(data, _("Export Run File"), "jsonl", export_run_to);
}

CLA_ACTION(copy_markdown)
{
    cla_saving_copy_markdown(cla_window_get_parts(data)->toasts,
                             cla_window_get_model(data)->analysis);
}

static void export_tuning_to(GtkWindow *window, const char *path)
{
    g_autoptr(GPtrArray) tunings = g_ptr_array_new_with_free_func(cla_record_unref);
    g_autoptr(GError) error = NULL;

    if (cla_tuning_load(tunings, &error))
        cla_saving_write(cla_window_get_parts(window)->toasts, path, cla_tuning_format(tunings));
    else
        cla_widgets_alert(window, _("Could Not Export"), error);
}

CLA_ACTION(export_tuning)
{
    cla_file_chooser_save(data, _("Export Tuning"), "tuning.json", export_tuning_to);
}

static void update(ClaWindow *window)
{
    const ClaAnalysis *analysis = cla_window_get_shown_analysis(window);
    gboolean single = analysis && analysis->runs->len == 1;
    gboolean charted = analysis && analysis->groups->len > 0;

    cla_widgets_enable_action(window, "export", analysis != NULL);
    cla_widgets_enable_action(window, "export-html", analysis != NULL);
    cla_widgets_enable_action(window, "copy-markdown", analysis != NULL);
    cla_widgets_enable_action(window, "export-run", single && cla_window_get_model(window)->paths);
    cla_widgets_enable_action(window, "export-card", analysis && analysis->overviews->len > 0);
    cla_widgets_enable_action(window, "copy-card", analysis && analysis->overviews->len > 0);
    cla_widgets_enable_action(window, "export-summary", charted);
    cla_widgets_enable_action(window, "export-charts", charted);
    cla_widgets_enable_action(window, "export-benchmark",
                              charted && cla_window_get_view(window) == CLA_VIEW_RESULTS);
}

void cla_export_actions_attach(ClaWindow *window)
{
    const GActionEntry actions[] = {
        {.name = "export", .activate = export_csv},
        {.name = "export-summary", .activate = export_summary},
        {.name = "export-card", .activate = export_card},
        {.name = "copy-card", .activate = copy_card},
        {.name = "export-html", .activate = export_html},
        {.name = "export-charts", .activate = export_charts, .parameter_type = "s"},
        {.name = "export-benchmark", .activate = export_benchmark},
        {.name = "export-run", .activate = export_run},
        {.name = "copy-markdown", .activate = copy_markdown},
        {.name = "export-tuning", .activate = export_tuning},
    };

    g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
    g_signal_connect(window, "changed", G_CALLBACK(update), NULL);
}
