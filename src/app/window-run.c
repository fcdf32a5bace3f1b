#include "app/background.h"
#include "app/widgets/failure-view.h"
#include "app/widgets/widgets.h"
#include "app/window-private.h"
#include "base/text.h"

#include <glib/gi18n.h>

/* The window shares its cores with what is measured. It refreshes no more often than this, and
 * rests for so many times as long as a refresh took. */
#define REFRESH_MILLISECONDS 300
#define REST_FACTOR 50

static void refresh(ClaWindow *self);

void cla_window_clear_activity(ClaWindow *self)
{
    ClaActivity *activity = &self->activity;

    g_clear_handle_id(&activity->refresh_source, g_source_remove);
    g_free(activity->status);
    g_clear_error(&activity->error);
    *activity = (ClaActivity){0};
}

const ClaRow *cla_window_find_failure(ClaWindow *self)
{
    const ClaAnalysis *analysis = cla_window_get_sheet(self)->analysis;

    for (guint i = 0; analysis && i < analysis->failures->len; i++) {
        const ClaRow *row = analysis->failures->pdata[i];
        g_autofree char *key = cla_row_key(row->attempt);

        if (g_strcmp0(key, self->failure) == 0)
            return row;
    }
    return NULL;
}

static void finish(ClaWindow *self)
{
    const ClaActivity *activity = &self->activity;
    const ClaViewModel *sheet = &self->sheets[activity->kind];
    const ClaRow *diagnosed = activity->diagnosing ? cla_window_find_failure(self) : NULL;

    cla_window_let_sleep(self, activity->stopped ? NULL : sheet->analysis);
    if (diagnosed && !activity->stopped && cla_window_get_kind(self) == CLA_RUN_MEASURE)
        cla_failure_dialog_show(self, diagnosed);
    if (activity->error)
        cla_widgets_alert(
            self, sheet->run ? _("Something Went Wrong in the Run") : _("Could Not Start the Run"),
            activity->error);
    if (!sheet->analysis)
        cla_window_clear_sheet(self, activity->kind);
    cla_window_clear_activity(self);
    self->phase = CLA_PHASE_IDLE;
    cla_window_update(self);
    cla_history_page_refresh(self->history);
}

static gboolean on_refresh_due(gpointer self)
{
    CLA_WINDOW(self)->activity.refresh_source = 0;
    refresh(self);
    return G_SOURCE_REMOVE;
}

static void refresh_soon(ClaWindow *self)
{
    if (!self->activity.refresh_source)
        self->activity.refresh_source =
            g_timeout_add(MAX(self->activity.interval, REFRESH_MILLISECONDS), on_refresh_due, self);
}

static void fold_in_thread(GTask *task, G_GNUC_UNUSED gpointer source, gpointer run,
                           G_GNUC_UNUSED GCancellable *cancellable)
{
    g_task_return_pointer(task, cla_analysis_new_for_run(run), (GDestroyNotify) cla_analysis_unref);
}

static void on_folded(GObject *source, GAsyncResult *result, G_GNUC_UNUSED gpointer run)
{
    ClaWindow *self = CLA_WINDOW(source);
    ClaActivity *activity = &self->activity;
    g_autoptr(ClaAnalysis) analysis = g_task_propagate_pointer(G_TASK(result), NULL);

    if (!self->backend)
        return;
    activity->interval =
        (guint) MIN(REST_FACTOR * (g_get_monotonic_time() - activity->fold_start) / 1000,
                    10 * REFRESH_MILLISECONDS);
    activity->fold_start = 0;
    cla_window_show_analysis(self, activity->kind, analysis);
    if (activity->ended)
        refresh(self);
    else
        refresh_soon(self);
}

static void refresh(ClaWindow *self)
{
    ClaActivity *activity = &self->activity;
    const ClaViewModel *sheet = &self->sheets[activity->kind];
    guint shown = sheet->analysis ? sheet->analysis->run->attempts->len : 0;

    if (!activity->fold_start && sheet->run && sheet->run->attempts->len > shown) {
        ClaRun *snapshot = cla_run_snapshot(sheet->run);

        /* It may have been renamed before a diagnosis. */
        if (sheet->analysis)
            cla_text_set(&snapshot->name, sheet->analysis->run->name);
        activity->fold_start = g_get_monotonic_time();
        cla_background_run(self, fold_in_thread, snapshot, cla_record_unref, on_folded);
    }
    if (activity->ended && activity->fold_start)
        return;
    cla_window_show_footer(self, activity->status, activity->fraction);
    cla_context_list_show_states(cla_sidebar_get_contexts(self->sidebar),
                                 cla_window_get_sheet(self)->analysis, activity->busy);
    if (activity->ended)
        finish(self);
}

static void on_progress(const ClaProgress *progress, gpointer data)
{
    ClaWindow *self = data;
    ClaActivity *activity = &self->activity;
    g_autofree char *job = cla_job_describe(progress->job);
    g_autofree char *left = cla_text_estimate(progress->seconds_left);

    cla_text_take(
        &activity->status,
        progress->diagnosing
            ? g_strdup_printf(_("Diagnosing · %s · %s"), progress->context->label, job)
            : g_strdup_printf(_("%s left · %s · %s"), left, progress->context->label, job));
    activity->fraction = progress->diagnosing ? -1 : progress->fraction;
    activity->busy = progress->context;
    if (progress->contended && !activity->warned)
        adw_toast_set_timeout(
            cla_widgets_toast(self->toasts, "%s",
                              _("Another Clarena is at work. Each disturbs the other’s figures.")),
            0);
    activity->warned |= progress->contended;
    refresh_soon(self);
}

static void on_run_changed(const ClaRun *run, gpointer data)
{
    ClaWindow *self = data;

    cla_record_set(&self->sheets[self->activity.kind].run, run);
    refresh_soon(self);
}

static void on_run_ended(G_GNUC_UNUSED const ClaRun *run, const char *path, gboolean stopped,
                         const GError *error, gpointer data)
{
    ClaWindow *self = data;
    ClaActivity *activity = &self->activity;
    ClaViewModel *sheet = &self->sheets[activity->kind];
    g_autofree char *shown = cla_text_line(path ? path : "");

    cla_text_take(&activity->status,
                  path ? g_strdup_printf(stopped ? _("Stopped. What was measured is in %s")
                                                 : _("Finished. The run is in %s"),
                                         shown)
                       : NULL);
    if (path && !sheet->paths)
        cla_text_append(&sheet->paths, path);
    activity->fraction = -1;
    activity->ended = TRUE;
    activity->stopped = stopped;
    activity->error = error ? g_error_copy(error) : NULL;
    refresh(self);
}

void cla_window_listen(ClaBackendListener *listener)
{
    listener->progress = on_progress;
    listener->run_changed = on_run_changed;
    listener->run_ended = on_run_ended;
}

static void begin(ClaWindow *self, ClaRunKind kind)
{
    self->activity.kind = kind;
    self->phase = CLA_PHASE_RUNNING;
    self->openings++;
    cla_window_keep_awake(self);
    cla_window_update(self);
}

void cla_window_start(ClaWindow *self, const ClaPlan *plan, const GPtrArray *matrices)
{
    cla_window_clear_sheet(self, plan->kind);
    self->sheets[plan->kind].matrices = cla_matrices_keep(matrices);
    cla_window_show_notice(self, plan->kind, CLA_APP_ID,
                           plan->kind == CLA_RUN_CHECK ? _("Checking…") : _("Measuring…"),
                           _("The first results come once the kernels are compiled."));
    cla_backend_run(self->backend, plan, matrices, NULL);
    begin(self, plan->kind);
}

void cla_window_diagnose(ClaWindow *self)
{
    const ClaViewModel *sheet = cla_window_get_sheet(self);
    const ClaRow *row = cla_window_find_failure(self);

    if (!row)
        return;
    cla_backend_diagnose(self->backend, sheet->run, sheet->matrices, *sheet->paths, row->attempt);
    self->activity.diagnosing = TRUE;
    begin(self, cla_window_get_kind(self));
    g_signal_emit_by_name(self, "acting");
}
