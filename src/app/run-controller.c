#include "app/run-controller.h"

#include "app/added-sdks.h"
#include "app/background.h"
#include "base/text.h"
#include "engine/backend.h"
#include "present/document/outline.h"

#include <glib/gi18n.h>

/* The window shares its cores with what is measured. It refreshes no more often than this, and
 * rests for so many times as long as a refresh took. */
#define REFRESH_MILLISECONDS 300
#define REST_FACTOR 50

struct _ClaRunController {
    GObject parent;
    ClaRunState state;
    ClaBackend *backend; /* NULL once it is closed */
    gboolean rescan_due;

    guint refresh_source;
    guint stall_source;
    gboolean outdated;     /* the run has changed since its last analysis began */
    gint64 analysis_start; /* 0 unless one is being worked out */
    guint interval;        /* milliseconds between refreshes */
    gboolean contended;
    gboolean ended; /* but the view model has yet to show all of the run */
};

G_DEFINE_FINAL_TYPE(ClaRunController, cla_run_controller, G_TYPE_OBJECT)

static void refresh(ClaRunController *self);

const ClaRunState *cla_run_controller_get_state(ClaRunController *self)
{
    g_return_val_if_fail(CLA_IS_RUN_CONTROLLER(self), NULL);

    return &self->state;
}

static void empty_view(ClaViewModel *model)
{
    cla_document_set(&model->answers, NULL);
    g_clear_pointer(&model->analysis, cla_analysis_unref);
    g_clear_pointer(&model->paths, g_strfreev);
    g_clear_pointer(&model->run, cla_record_unref);
    g_clear_pointer(&model->matrices, g_ptr_array_unref);
    g_clear_pointer(&model->ending, g_free);
}

void cla_run_controller_set_analysis(ClaRunController *self, ClaView view, ClaAnalysis *analysis)
{
    g_return_if_fail(CLA_IS_RUN_CONTROLLER(self));

    g_autoptr(ClaDocument) answers =
        analysis ? cla_document_of(analysis, CLA_DEPTH_DEVICES, NULL) : NULL;
    g_autofree char *signal = g_strconcat("view-changed::", cla_views[view].name, NULL);

    cla_analysis_set(&self->state.models[view].analysis, analysis);
    cla_document_set(&self->state.models[view].answers, answers);
    g_signal_emit_by_name(self, signal, view);
}

static void clear_view(ClaRunController *self, ClaView view)
{
    /* The page lets go of the old analysis first. */
    cla_run_controller_set_analysis(self, view, NULL);
    empty_view(&self->state.models[view]);
}

static void enter_phase(ClaRunController *self, ClaPhase phase)
{
    self->state.phase = phase;
    g_signal_emit_by_name(self, "changed");
}

static void set_status(ClaRunController *self, char *status, double fraction)
{
    cla_text_take(&self->state.status, status);
    self->state.fraction = fraction;
}

static void discover(ClaRunController *self, const ClaPlan *plan)
{
    g_auto(GStrv) paths = g_strdupv(self->state.icd_paths);

    g_clear_pointer(&self->state.system, cla_record_unref);
    g_clear_error(&self->state.discovery_error);
    empty_view(&self->state.models[CLA_VIEW_DEVICES]);
    cla_added_sdks_append(&paths);
    cla_backend_discover(self->backend, paths, plan);
    self->state.phase = CLA_PHASE_DISCOVERING;
    g_signal_emit_by_name(self, "system-changed");
    enter_phase(self, CLA_PHASE_DISCOVERING);
}

void cla_run_controller_rescan(ClaRunController *self)
{
    g_return_if_fail(CLA_IS_RUN_CONTROLLER(self));

    self->rescan_due = self->state.phase != CLA_PHASE_IDLE;
    if (!self->rescan_due)
        discover(self, self->state.discovery);
}

void cla_run_controller_copy_bundle(ClaRunController *self, const char *destination)
{
    g_return_if_fail(CLA_IS_RUN_CONTROLLER(self));
    g_return_if_fail(self->state.phase == CLA_PHASE_IDLE);

    g_autoptr(ClaPlan) plan = cla_record_copy(self->state.discovery);

    cla_text_append(&plan->copy_to, destination);
    discover(self, plan);
}

static gboolean are_equal(char **a, char **b)
{
    return g_strv_equal((const char **) a, (const char **) b);
}

void cla_run_controller_set_discovery(ClaRunController *self, const ClaPlan *plan)
{
    g_return_if_fail(CLA_IS_RUN_CONTROLLER(self));

    const ClaPlan *old = self->state.discovery;
    gboolean differs = old && !(are_equal(plan->environment, old->environment) &&
                                are_equal(plan->hosts, old->hosts));

    cla_record_set(&self->state.discovery, plan);
    if (differs)
        cla_run_controller_rescan(self);
}

static void on_discovering(const ClaSystem *system, char *const *pending, gpointer self)
{
    ClaRunState *state = &CLA_RUN_CONTROLLER(self)->state;

    cla_record_set(&state->found, system);
    g_strfreev(state->pending);
    state->pending = g_strdupv((char **) pending);
    g_signal_emit_by_name(self, "sdks-found");
}

static void on_discovered(const ClaSystem *system, const GError *error, gpointer data)
{
    ClaRunController *self = data;

    if (system) {
        self->state.system = cla_record_ref(system);
        on_discovering(system, NULL, self);
    } else {
        self->state.discovery_error = g_error_copy(error);
    }
    g_signal_emit_by_name(self, "system-changed");
    enter_phase(self, CLA_PHASE_IDLE);
    if (self->rescan_due)
        cla_run_controller_rescan(self);
}

static void finish(ClaRunController *self)
{
    g_clear_handle_id(&self->refresh_source, g_source_remove);
    self->state.busy = NULL;
    set_status(self, NULL, -1);
    enter_phase(self, CLA_PHASE_IDLE);
    g_signal_emit_by_name(self, "run-ended");
    if (self->rescan_due)
        cla_run_controller_rescan(self);
}

static gboolean on_refresh_due(gpointer self)
{
    CLA_RUN_CONTROLLER(self)->refresh_source = 0;
    refresh(self);
    return G_SOURCE_REMOVE;
}

static void refresh_soon(ClaRunController *self)
{
    if (!self->refresh_source)
        self->refresh_source =
            g_timeout_add(MAX(self->interval, REFRESH_MILLISECONDS), on_refresh_due, self);
}

static void analyse_in_thread(GTask *task, G_GNUC_UNUSED gpointer source, gpointer run,
                              G_GNUC_UNUSED GCancellable *cancellable)
{
    g_task_return_pointer(task, cla_analysis_new_for_run(run), (GDestroyNotify) cla_analysis_unref);
}

static void on_analysed(GObject *source, GAsyncResult *result, G_GNUC_UNUSED gpointer run)
{
    ClaRunController *self = CLA_RUN_CONTROLLER(source);
    g_autoptr(ClaAnalysis) analysis = g_task_propagate_pointer(G_TASK(result), NULL);
    gint64 milliseconds = (g_get_monotonic_time() - self->analysis_start) / 1000;

    if (!self->backend)
        return;
    self->interval = (guint) MIN(REST_FACTOR * milliseconds, 10 * REFRESH_MILLISECONDS);
    self->analysis_start = 0;
    cla_run_controller_set_analysis(self, self->state.view, analysis);
    if (self->ended)
        refresh(self);
    else
        refresh_soon(self);
}

static void refresh(ClaRunController *self)
{
    const ClaViewModel *model = &self->state.models[self->state.view];

    if (!self->analysis_start && self->outdated) {
        ClaRun *snapshot = cla_run_snapshot(model->run);

        self->outdated = FALSE;
        /* It may have been renamed before a diagnosis. */
        if (model->analysis)
            cla_text_set(&snapshot->name, model->analysis->run->name);
        self->analysis_start = g_get_monotonic_time();
        cla_background_run(self, analyse_in_thread, snapshot, cla_record_unref, on_analysed);
    }
    if (self->ended && self->analysis_start)
        return;
    g_signal_emit_by_name(self, "progress");
    if (self->ended)
        finish(self);
}

static char *describe_progress(const ClaRunController *self, const ClaProgress *progress)
{
    const ClaRun *run = self->state.models[self->state.view].run;
    g_autofree char *label = cla_context_label_with_host(progress->context);
    g_autofree char *left = cla_text_estimate(progress->seconds_left);
    g_autofree char *work = progress->job ? cla_job_describe(progress->job)
                                          : cla_plan_kind(run->plan)->describe_now(run);

    if (progress->diagnosing)
        return g_strdup_printf(_("Diagnosing · %s · %s"), label, work);
    if (progress->comparing)
        return g_strdup_printf(_("Comparing outputs · %s · %s"), label, work);
    return g_strdup_printf(_("%s left · %s · %s"), left, label, work);
}

static void on_progress(const ClaProgress *progress, gpointer data)
{
    ClaRunController *self = data;

    set_status(self, describe_progress(self, progress),
               progress->diagnosing || progress->comparing ? -1 : progress->fraction);
    if (!*progress->context->host)
        self->state.busy = progress->context;
    if (progress->contended && !self->contended)
        g_signal_emit_by_name(self, "contended");
    self->contended |= progress->contended;
    g_signal_emit_by_name(self, "job-began", progress);
    refresh_soon(self);
}

static void on_run_changed(const ClaRun *run, G_GNUC_UNUSED gconstpointer record, gpointer data)
{
    ClaRunController *self = data;

    cla_record_set(&self->state.models[self->state.view].run, run);
    self->outdated = run->attempts->len > 0 || run->series->len > 0;
    refresh_soon(self);
}

static void on_run_ended(const ClaRun *run, const char *path, gboolean stopped, const GError *error,
                         gpointer data)
{
    ClaRunController *self = data;
    ClaViewModel *model = &self->state.models[self->state.view];

    cla_text_take(
        &model->ending,
        path ? g_strdup(stopped ? _("Stopped. History keeps what was measured.") : _("Finished."))
             : NULL);
    if (path && !model->paths)
        cla_text_append(&model->paths, path);
    self->state.stopped = stopped;
    self->state.run_error = error ? g_error_copy(error) : NULL;
    self->ended = TRUE;
    self->state.stall = (ClaStall){0};
    g_clear_handle_id(&self->stall_source, g_source_remove);
    /* For its ending. */
    if (run)
        on_run_changed(run, NULL, self);
    refresh(self);
}

static void on_notice(const char *text, gpointer self)
{
    g_signal_emit_by_name(self, "notice", text);
}

static gboolean look_for_stall(gpointer data)
{
    ClaRunController *self = data;
    gboolean stalled = self->state.stall.seconds > 0;

    self->state.stall = cla_stall_watch_get(cla_backend_get_watch(self->backend));
    if (stalled || self->state.stall.seconds > 0)
        g_signal_emit_by_name(self, "progress");
    return G_SOURCE_CONTINUE;
}

/* Takes @diagnosed. */
static void begin(ClaRunController *self, ClaView view, char *diagnosed)
{
    self->state.view = view;
    self->state.generation++;
    cla_text_take(&self->state.diagnosed, diagnosed);
    g_clear_error(&self->state.run_error);
    set_status(self, g_strdup(_("Starting…")), -1);
    self->interval = 0;
    self->contended = self->ended = FALSE;
    self->stall_source = g_timeout_add_seconds(1, look_for_stall, self);
    enter_phase(self, CLA_PHASE_RUNNING);
    g_signal_emit_by_name(self, "run-began");
}

void cla_run_controller_start(ClaRunController *self, const ClaPlan *plan,
                              const GPtrArray *matrices)
{
    g_return_if_fail(CLA_IS_RUN_CONTROLLER(self));
    g_return_if_fail(self->state.phase == CLA_PHASE_IDLE);

    ClaView view = cla_view_of_plan(plan);

    clear_view(self, view);
    self->state.models[view].matrices = cla_matrices_keep(matrices);
    cla_backend_run(self->backend, plan, matrices, NULL);
    begin(self, view, NULL);
}

static void keep_matrices(ClaViewModel *model, const GPtrArray *matrices)
{
    g_autoptr(GPtrArray) old = model->matrices;

    model->matrices = cla_matrices_keep(matrices);
}

void cla_run_controller_resume(ClaRunController *self, const GPtrArray *matrices)
{
    g_return_if_fail(CLA_IS_RUN_CONTROLLER(self));

    ClaViewModel *model = &self->state.models[CLA_VIEW_RESULTS];

    g_return_if_fail(self->state.phase == CLA_PHASE_IDLE && model->paths != NULL);

    keep_matrices(model, matrices);
    g_clear_pointer(&model->run, cla_record_unref);
    cla_backend_resume(self->backend, *model->paths, model->matrices);
    begin(self, CLA_VIEW_RESULTS, NULL);
}

void cla_run_controller_diagnose(ClaRunController *self, ClaView view, const ClaRow *failure,
                                 const GPtrArray *matrices)
{
    g_return_if_fail(CLA_IS_RUN_CONTROLLER(self));

    ClaViewModel *model = &self->state.models[view];

    g_return_if_fail(self->state.phase == CLA_PHASE_IDLE && model->paths != NULL);

    keep_matrices(model, matrices);
    if (!model->run)
        model->run = cla_run_snapshot(model->analysis->run);
    cla_backend_diagnose(self->backend, model->run, model->matrices, *model->paths,
                         failure->attempt);
    begin(self, view, cla_row_key(failure->attempt));
}

void cla_run_controller_skip(ClaRunController *self)
{
    g_return_if_fail(CLA_IS_RUN_CONTROLLER(self));

    cla_stall_watch_skip(cla_backend_get_watch(self->backend));
}

void cla_run_controller_stop(ClaRunController *self)
{
    g_return_if_fail(CLA_IS_RUN_CONTROLLER(self));

    cla_backend_stop(self->backend);
}

guint cla_run_controller_begin_opening(ClaRunController *self)
{
    g_return_val_if_fail(CLA_IS_RUN_CONTROLLER(self), 0);

    set_status(self, g_strdup(_("Reading…")), -1);
    g_signal_emit_by_name(self, "progress");
    return ++self->state.generation;
}

void cla_run_controller_end_opening(ClaRunController *self, ClaView view, ClaAnalysis *analysis,
                                    char *const *paths)
{
    g_return_if_fail(CLA_IS_RUN_CONTROLLER(self));

    set_status(self, NULL, -1);
    g_signal_emit_by_name(self, "progress");
    if (!analysis)
        return;
    clear_view(self, view);
    self->state.models[view].paths = g_strdupv((char **) paths);
    cla_run_controller_set_analysis(self, view, analysis);
}

void cla_run_controller_forget_file(ClaRunController *self, const char *path)
{
    g_return_if_fail(CLA_IS_RUN_CONTROLLER(self));

    for (ClaViewModel *model = self->state.models; model < self->state.models + CLA_VIEWS; model++)
        if (model->paths && cla_text_listed(model->paths, path))
            g_clear_pointer(&model->paths, g_strfreev);
    if (self->backend)
        g_signal_emit_by_name(self, "changed");
}

ClaRunController *cla_run_controller_new(char *const *icd_paths)
{
    ClaRunController *self = g_object_new(cla_run_controller_get_type(), NULL);

    self->state.icd_paths = g_strdupv((char **) icd_paths);
    return self;
}

void cla_run_controller_close(ClaRunController *self)
{
    g_return_if_fail(CLA_IS_RUN_CONTROLLER(self));

    g_clear_pointer(&self->backend, cla_backend_free);
    g_clear_handle_id(&self->stall_source, g_source_remove);
    g_clear_handle_id(&self->refresh_source, g_source_remove);
    self->state.phase = CLA_PHASE_CLOSED;
}

static void finalize(GObject *object)
{
    ClaRunState *state = &CLA_RUN_CONTROLLER(object)->state;

    cla_run_controller_close(CLA_RUN_CONTROLLER(object));
    g_strfreev(state->icd_paths);
    g_clear_pointer(&state->discovery, cla_record_unref);
    cla_record_unref(state->found);
    g_strfreev(state->pending);
    g_clear_pointer(&state->system, cla_record_unref);
    g_clear_error(&state->discovery_error);
    for (ClaView view = 0; view < CLA_VIEWS; view++)
        empty_view(&state->models[view]);
    g_free(state->status);
    g_free(state->diagnosed);
    g_clear_error(&state->run_error);
    G_OBJECT_CLASS(cla_run_controller_parent_class)->finalize(object);
}

static void cla_run_controller_class_init(ClaRunControllerClass *class)
{
    static const char *const plain[] = {"changed",   "sdks-found", "system-changed", "progress",
                                        "contended", "run-began",  "run-ended"};
    GType type = G_TYPE_FROM_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = finalize;
    for (guint i = 0; i < G_N_ELEMENTS(plain); i++)
        g_signal_new(plain[i], type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("job-began", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_POINTER);
    g_signal_new("notice", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_STRING);
    g_signal_new("view-changed", type, G_SIGNAL_RUN_LAST | G_SIGNAL_DETAILED, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void cla_run_controller_init(ClaRunController *self)
{
    const ClaBackendListener listener = {on_discovering, on_discovered, on_progress,
                                         on_run_changed, on_run_ended,  on_notice};

    self->state.phase = CLA_PHASE_IDLE;
    self->state.found = cla_system_new();
    self->backend = cla_backend_new(&listener, FALSE, self);
}
