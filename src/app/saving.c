#include "app/saving.h"

#include "app/added-sdks.h"
#include "app/background.h"
#include "app/widgets/failure-list.h"
#include "app/widgets/widgets.h"
#include "base/text.h"
#include "engine/diagnose/replay.h"
#include "engine/scratch.h"
#include "engine/storage/history.h"
#include "engine/supervisor/sdk-sandbox.h"
#include "export/bug-report/report.h"
#include "export/csv.h"
#include "export/file.h"
#include "export/html.h"
#include "export/markdown.h"
#include "export/picture.h"

#include <glib/gi18n.h>

typedef struct Request Request;

struct Request {
    /* Runs in a thread, and returns what to tell the user. */
    char *(*work)(const Request *request, GError **error);
    const char *trouble;      /* the heading for an error */
    gboolean copies;          /* what it returns is for the clipboard */
    AdwMessageDialog *dialog; /* unless it is NULL, what it returns is for that */
    char *path;
    char *text; /* the contents, a file to copy or a benchmark */
    ClaExport kind;
    ClaAnalysis *analysis;
    ClaTrend *trend; /* in its place */
    const ClaRow *row;
    char **icd_paths;
};

static void work_in_thread(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data,
                           G_GNUC_UNUSED GCancellable *cancellable)
{
    const Request *request = data;
    GError *error = NULL;
    char *message = request->work(request, &error);

    if (message)
        g_task_return_pointer(task, message, g_free);
    else
        g_task_return_error(task, error);
}

static void open_file(G_GNUC_UNUSED AdwToast *toast, gpointer uri)
{
    gtk_show_uri(gtk_application_get_active_window(GTK_APPLICATION(g_application_get_default())),
                 uri, GDK_CURRENT_TIME);
}

/* @path may be NULL, or the folder that something was saved in. */
static void offer_file(AdwToast *toast, const char *path)
{
    if (!path)
        return;

    g_autoptr(GFile) file = g_file_new_for_path(path);
    char *uri = g_file_get_uri(file);

    adw_toast_set_button_label(toast, C_("verb", "View"));
    g_object_set_data_full(G_OBJECT(toast), "uri", uri, g_free);
    g_signal_connect(toast, "button-clicked", G_CALLBACK(open_file), uri);
}

static void on_done(GObject *toasts, GAsyncResult *result, gpointer data)
{
    const Request *request = data;
    g_autoptr(GError) error = NULL;
    g_autofree char *message = g_task_propagate_pointer(G_TASK(result), &error);
    g_autofree char *cause = error ? cla_text_line(error->message) : NULL;
    g_autoptr(AdwMessageDialog) dialog = request->dialog;
    GtkWidget *front = cla_failure_dialog_find_front(toasts);

    if (!gtk_widget_get_realized(GTK_WIDGET(toasts))) {
        if (cause)
            g_printerr("%s: %s\n", request->trouble, cause);
    } else if (dialog && gtk_widget_get_realized(GTK_WIDGET(dialog))) {
        g_autofree char *line = cla_text_line(cause ? cause : message);

        g_object_set(dialog, "heading", cause ? request->trouble : _("Reproducer"), "body", line,
                     NULL);
    } else if (cause) {
        cla_widgets_alert(front, request->trouble, error);
    } else if (request->copies) {
        cla_widgets_copy(front, message);
    } else {
        offer_file(cla_widgets_toast(front, "%s", message), request->path);
    }
}

static void free_request(gpointer data)
{
    Request *request = data;

    g_free(request->path);
    g_free(request->text);
    g_strfreev(request->icd_paths);
    g_clear_pointer(&request->trend, cla_trend_free);
    cla_analysis_set(&request->analysis, NULL);
    g_free(request);
}

/* @analysis may be NULL. */
static void start(AdwToastOverlay *toasts, ClaAnalysis *analysis, Request request)
{
    cla_analysis_set(&request.analysis, analysis);
    cla_background_run(toasts, work_in_thread, g_memdup2(&request, sizeof request), free_request,
                       on_done);
}

/* The file chooser has asked whether to replace the file, but has not said what it is. */
static gboolean prepare_file(const Request *request, GError **error)
{
    const GPtrArray *runs = request->analysis ? request->analysis->runs : NULL;
    g_autofree char *copy = NULL;

    if (runs && !cla_export_check_spares_runs(request->path, runs, error))
        return FALSE;
    return cla_export_check_spares(request->path, NULL, error) &&
           cla_history_rescue(request->path, &copy, error);
}

static char *report_export(const Request *request, gboolean saved)
{
    g_autofree char *name = g_filename_display_basename(request->path);

    return saved ? g_strdup_printf(_("Exported to %s"), name) : NULL;
}

static char *format_export(ClaExport kind, ClaAnalysis *analysis, GError **error)
{
    if (kind == CLA_EXPORT_HTML)
        return cla_html_format(analysis, error);
    if (kind == CLA_EXPORT_SUMMARY)
        return cla_sheet_format_csv(cla_csv_fill_summary, analysis);
    return cla_csv_format(analysis);
}

static char *write_export(const Request *request, GError **error)
{
    g_autoptr(ClaAnalysis) narrowed =
        request->text ? cla_analysis_new(request->analysis->runs, (char *[]){request->text, NULL})
                      : NULL;
    ClaAnalysis *analysis = narrowed ? narrowed : request->analysis;

    if (!prepare_file(request, error))
        return NULL;
    if (request->kind == CLA_EXPORT_CHARTS)
        return report_export(request,
                             cla_picture_save(analysis, narrowed != NULL, request->path, error));
    if (request->kind == CLA_EXPORT_CARD)
        return report_export(request, cla_picture_save_card(analysis, request->path, error));

    g_autofree char *text = format_export(request->kind, analysis, error);

    return report_export(request, text && cla_export_save(request->path, text, error));
}

void cla_saving_export(AdwToastOverlay *toasts, const char *path, ClaExport kind,
                       ClaAnalysis *analysis, const char *benchmark)
{
    start(toasts, analysis,
          (Request){write_export, _("Could Not Export"), .path = g_strdup(path),
                    .text = g_strdup(benchmark), .kind = kind});
}

static void draw_card(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data,
                      G_GNUC_UNUSED GCancellable *cancellable)
{
    const Request *request = data;
    GError *error = NULL;
    GBytes *png = request->trend
                      ? cla_picture_render_trend(request->trend, CLA_PICTURE_PNG, &error)
                      : cla_picture_render_card(request->analysis, CLA_PICTURE_PNG, &error);

    if (png)
        g_task_return_pointer(task, png, (GDestroyNotify) g_bytes_unref);
    else
        g_task_return_error(task, error);
}

static void on_card_drawn(GObject *toasts, GAsyncResult *result, G_GNUC_UNUSED gpointer data)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) png = g_task_propagate_pointer(G_TASK(result), &error);

    if (!gtk_widget_get_realized(GTK_WIDGET(toasts)))
        return;
    if (!png) {
        cla_widgets_alert(toasts, _("Could Not Export"), error);
        return;
    }

    g_autoptr(GdkContentProvider) content = gdk_content_provider_new_for_bytes("image/png", png);
    gdk_clipboard_set_content(gtk_widget_get_clipboard(GTK_WIDGET(toasts)), content);
    cla_widgets_toast(toasts, "%s", _("Copied as a picture"));
}

void cla_saving_copy_card(AdwToastOverlay *toasts, ClaAnalysis *analysis)
{
    Request *request = g_new0(Request, 1);

    cla_analysis_set(&request->analysis, analysis);
    cla_background_run(toasts, draw_card, request, free_request, on_card_drawn);
}

/* One for a thread, since the window's may be replaced meanwhile. */
static ClaTrend *copy_trend(const ClaTrend *trend)
{
    return cla_trend_new(trend->summaries, cla_trend_point(trend, 0)->figure->title);
}

void cla_saving_copy_trend(AdwToastOverlay *toasts, const ClaTrend *trend)
{
    Request *request = g_new0(Request, 1);

    request->trend = copy_trend(trend);
    cla_background_run(toasts, draw_card, request, free_request, on_card_drawn);
}

static char *write_trend(const Request *request, GError **error)
{
    ClaPictureFormat format = CLA_PICTURE_PNG;

    if (!cla_picture_find_format(request->path, &format, error) || !prepare_file(request, error))
        return NULL;

    g_autoptr(GBytes) file = cla_picture_render_trend(request->trend, format, error);

    return report_export(request, file && cla_export_save_bytes(request->path, file, error));
}

void cla_saving_export_trend(AdwToastOverlay *toasts, const char *path, const ClaTrend *trend)
{
    start(toasts, NULL,
          (Request){write_trend, _("Could Not Export"), .path = g_strdup(path),
                    .trend = copy_trend(trend)});
}

static char *format_markdown(const Request *request, G_GNUC_UNUSED GError **error)
{
    return cla_markdown_format(request->analysis);
}

void cla_saving_copy_markdown(AdwToastOverlay *toasts, ClaAnalysis *analysis)
{
    start(toasts, analysis, (Request){format_markdown, .copies = TRUE});
}

static char *write_text(const Request *request, GError **error)
{
    return report_export(request, prepare_file(request, error) &&
                                      cla_export_save(request->path, request->text, error));
}

void cla_saving_write(AdwToastOverlay *toasts, const char *path, char *contents)
{
    start(toasts, NULL,
          (Request){write_text, _("Could Not Export"), .path = g_strdup(path), .text = contents});
}

static char *write_copy(const Request *request, GError **error)
{
    g_autoptr(GFile) original = g_file_new_for_path(request->text);
    g_autoptr(GBytes) bytes = g_file_load_bytes(original, NULL, NULL, error);

    return report_export(request, bytes && prepare_file(request, error) &&
                                      cla_export_save_bytes(request->path, bytes, error));
}

void cla_saving_copy(AdwToastOverlay *toasts, const char *path, const char *original,
                     ClaAnalysis *analysis)
{
    start(toasts, analysis,
          (Request){write_copy, _("Could Not Export"), .path = g_strdup(path),
                    .text = g_strdup(original)});
}

static char *write_report(const Request *request, GError **error)
{
    const ClaCause *cause = cla_causes_look_up(request->analysis->causes, request->row);
    g_autofree char *folder = cla_report_save(
        request->analysis->run, request->row, cause, request->path, cla_reproducer_try,
        &(ClaReproducerOptions){.icd_paths = request->icd_paths}, error);
    g_autofree char *name = folder ? g_filename_display_basename(folder) : NULL;

    return name ? g_strdup_printf(_("Saved the bug report as %s"), name) : NULL;
}

static char *format_report(const Request *request, G_GNUC_UNUSED GError **error)
{
    return cla_report_format(request->analysis->run, request->row,
                             cla_causes_look_up(request->analysis->causes, request->row));
}

typedef struct {
    ClaReproducerOptions options;
    char *seen;
} Replay;

static char *try_and_note(const char *folder, const ClaRow *row, const GPtrArray *calls,
                          gpointer data)
{
    Replay *replay = data;

    replay->seen = cla_reproducer_try(folder, row, calls, &replay->options);
    return g_strdup(replay->seen);
}

static char *try_reproducer(const Request *request, GError **error)
{
    g_autoptr(ClaScratch) scratch = cla_scratch_new(error);
    Replay replay = {.options.icd_paths = request->icd_paths};

    if (!scratch)
        return NULL;

    g_autofree char *folder =
        cla_report_save(request->analysis->run, request->row,
                        cla_causes_look_up(request->analysis->causes, request->row), scratch->path,
                        try_and_note, &replay, error);
    if (!folder)
        g_clear_pointer(&replay.seen, g_free);
    return replay.seen;
}

static void start_on_failure(AdwToastOverlay *toasts, Request request, ClaAnalysis *analysis,
                             char **icd_paths)
{
    request.icd_paths = g_strdupv(icd_paths);
    cla_added_sdks_append(&request.icd_paths);
    start(toasts, analysis, request);
}

void cla_saving_save_report(AdwToastOverlay *toasts, ClaAnalysis *analysis, const ClaRow *row,
                            const char *parent, char **icd_paths)
{
    start_on_failure(toasts,
                     (Request){write_report, _("Could Not Save the Bug Report"),
                               .path = g_strdup(parent), .row = row},
                     analysis, icd_paths);
}

void cla_saving_copy_report(AdwToastOverlay *toasts, ClaAnalysis *analysis, const ClaRow *row)
{
    start_on_failure(toasts, (Request){format_report, .copies = TRUE, .row = row}, analysis, NULL);
}

void cla_saving_try_reproducer(AdwToastOverlay *toasts, ClaAnalysis *analysis, const ClaRow *row,
                               char **icd_paths)
{
    AdwMessageDialog *dialog =
        cla_widgets_tell(cla_failure_dialog_find_front(toasts), _("Reproducer"),
                         _("Building and running the reproducer…"));

    start_on_failure(toasts,
                     (Request){try_reproducer, _("Could Not Run the Reproducer"),
                               .dialog = g_object_ref(dialog), .row = row},
                     analysis, icd_paths);
}

static char *clear_caches(G_GNUC_UNUSED const Request *request, G_GNUC_UNUSED GError **error)
{
    g_autofree char *size = g_format_size(cla_sdk_sandboxes_clear_caches());

    return g_strdup_printf(_("Cleared %s of cached binaries"), size);
}

void cla_saving_clear_caches(AdwToastOverlay *toasts)
{
    start(toasts, NULL, (Request){.work = clear_caches});
}
