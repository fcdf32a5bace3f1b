#include "app/export-actions.h"

#include "app/saving.h"
#include "app/widgets/file-chooser.h"
#include "app/widgets/widgets.h"
#include "base/text.h"
#include "engine/storage/tuning-file.h"

#include <glib/gi18n.h>

/* On the window: the Export that a file is being chosen for. */
#define EXPORT_KEY "export"

typedef struct {
    const char *action;
    const char *title;
    const char *extension; /* NULL if the action's parameter gives it */
    ClaExport kind;
    gboolean narrowed; /* to the benchmark in view */
} Export;

static const Export exports[] = {
    {"export", N_("Export CSV"), "csv", CLA_EXPORT_CSV, FALSE},
    {"export-summary", N_("Export Summary"), "summary.csv", CLA_EXPORT_SUMMARY, FALSE},
    {"export-card", N_("Save Picture"), "card.png", CLA_EXPORT_CARD, FALSE},
    {"export-html", N_("Export HTML Report"), "html", CLA_EXPORT_HTML, FALSE},
    {"export-charts", N_("Export Charts"), NULL, CLA_EXPORT_CHARTS, FALSE},
    {"export-benchmark", N_("Export Charts"), "png", CLA_EXPORT_CHARTS, TRUE},
};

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

static void export_to(GtkWindow *window, const char *path)
{
    const ClaWindowParts *parts = cla_window_get_parts(window);
    const Export *chosen = g_object_get_data(G_OBJECT(window), EXPORT_KEY);
    ClaAnalysis *analysis = cla_window_get_model(CLA_WINDOW(window))->analysis;

    if (analysis)
        cla_saving_export(parts->toasts, path, chosen->kind, analysis,
                          chosen->narrowed ? cla_results_page_get_benchmark(parts->results) : NULL);
}

CLA_ACTION(export_analysis)
{
    const Export *chosen = exports;

    while (!g_str_equal(chosen->action, g_action_get_name(G_ACTION(action))))
        chosen++;
    g_object_set_data(data, EXPORT_KEY, (gpointer) chosen);
    ask_for_file(data, _(chosen->title),
                 value ? g_variant_get_string(value, NULL) : chosen->extension, export_to);
}

static const ClaTrend *find_trend(gpointer window)
{
    return cla_history_page_get_trend(cla_window_get_parts(window)->history);
}

static void export_trend_to(GtkWindow *window, const char *path)
{
    if (find_trend(window))
        cla_saving_export_trend(cla_window_get_parts(window)->toasts, path, find_trend(window));
}

CLA_ACTION(export_card)
{
    if (find_trend(data))
        cla_file_chooser_save(data, _("Save Picture"), "clarena-trend.png", export_trend_to);
    else
        export_analysis(action, value, data);
}

CLA_ACTION(copy_card)
{
    AdwToastOverlay *toasts = cla_window_get_parts(data)->toasts;

    if (find_trend(data))
        cla_saving_copy_trend(toasts, find_trend(data));
    else
        cla_saving_copy_card(toasts, cla_window_get_model(data)->analysis);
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
    gboolean postable = analysis ? cla_document_can_be_posted(cla_window_get_model(window)->answers)
                                 : find_trend(window) != NULL;
    gboolean charted = analysis && analysis->groups->len > 0;

    cla_widgets_enable_action(window, "export", analysis != NULL);
    cla_widgets_enable_action(window, "export-html", analysis != NULL);
    cla_widgets_enable_action(window, "copy-markdown", analysis != NULL);
    cla_widgets_enable_action(window, "export-run", single && cla_window_get_model(window)->paths);
    cla_widgets_enable_action(window, "export-card", postable);
    cla_widgets_enable_action(window, "copy-card", postable);
    cla_widgets_enable_action(window, "export-summary", charted);
    cla_widgets_enable_action(window, "export-charts",
                              charted ||
                                  (single && cla_plan_kind(analysis->run->plan) == &cla_kind_try));
    cla_widgets_enable_action(window, "export-benchmark",
                              charted && cla_window_get_view(window) == CLA_VIEW_RESULTS);
}

void cla_export_actions_attach(ClaWindow *window)
{
    const GActionEntry actions[] = {
        {.name = "export", .activate = export_analysis},
        {.name = "export-summary", .activate = export_analysis},
        {.name = "export-card", .activate = export_card},
        {.name = "copy-card", .activate = copy_card},
        {.name = "export-html", .activate = export_analysis},
        {.name = "export-charts", .activate = export_analysis, .parameter_type = "s"},
        {.name = "export-benchmark", .activate = export_analysis},
        {.name = "export-run", .activate = export_run},
        {.name = "copy-markdown", .activate = copy_markdown},
        {.name = "export-tuning", .activate = export_tuning},
    };

    g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
    g_signal_connect(window, "changed", G_CALLBACK(update), NULL);
}
