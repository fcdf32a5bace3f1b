#include "app/failures.h"
#include "app/widgets.h"
#include "app/window-private.h"
#include "core/install.h"
#include "core/text.h"
#include "engine/sweep.h"

#include <glib/gi18n.h>

/* Results that arrive together are shown together. */
#define REFRESH_MILLISECONDS 50

G_DEFINE_FINAL_TYPE(ClaWindow, cla_window, ADW_TYPE_APPLICATION_WINDOW)

ClaAim cla_window_get_aim(ClaWindow *self)
{
    gpointer page = adw_view_stack_get_visible_child(self->pages);

    return page == self->compatibility ? CLA_AIM_CHECK
           : page == self->devices     ? CLA_AIM_TUNE
                                       : CLA_AIM_MEASURE;
}

static void enable(ClaWindow *self, const char *action, gboolean enabled)
{
    g_simple_action_set_enabled(
        G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), action)), enabled);
}

/* Why the sidebar's choices cannot be run, or NULL. */
static const char *find_obstacle(ClaWindow *self)
{
    g_autoptr(ClaPlan) plan = cla_plan_new();
    g_autoptr(GPtrArray) matrices = g_ptr_array_new();

    if (!self->system || self->system->contexts->len == 0)
        return "";
    plan->aim = cla_window_get_aim(self);

    const char *obstacle = cla_sidebar_fill_plan(self->sidebar, plan, matrices);
    if (plan->aim != CLA_AIM_MEASURE)
        return obstacle;

    g_autoptr(GPtrArray) sweeps = cla_sweeps_new(plan, self->system);
    return obstacle || sweeps->len > 0 ? obstacle : _("These benchmarks need fp32 or fp64");
}

void cla_window_update(ClaWindow *self)
{
    if (!self->backend)
        return;

    const char *presets[] = {_("Quick preset"), _("Standard preset"), _("Thorough preset")};
    const char *obstacle = find_obstacle(self);
    gboolean running = self->phase == CLA_PHASE_RUNNING;
    gboolean idle = self->phase == CLA_PHASE_IDLE;
    ClaAim aim = cla_window_get_aim(self);

    gtk_label_set_text(self->hint, obstacle                 ? obstacle
                                   : aim != CLA_AIM_MEASURE ? ""
                                                            : presets[cla_sidebar_get_preset()]);
    enable(self, "run", idle && !obstacle && aim == CLA_AIM_MEASURE);
    enable(self, "check", idle && !obstacle && aim == CLA_AIM_CHECK);
    enable(self, "tune", idle && !obstacle && aim == CLA_AIM_TUNE);
    enable(self, "reset-tuning", idle);
    enable(self, "stop", !idle);
    enable(self, "rescan", idle);
    enable(self, "diagnose", idle);
    enable(self, "clear-cache", idle);
    enable(self, "add-matrix", !running);
    enable(self, "add-kernel", !running);
    enable(self, "export", self->sheets[aim].outcome != NULL);
    gtk_widget_set_visible(self->run_button, idle && aim == CLA_AIM_MEASURE);
    gtk_widget_set_visible(self->check_button, idle && aim == CLA_AIM_CHECK);
    gtk_widget_set_visible(self->tune_button, idle && aim == CLA_AIM_TUNE);
    gtk_widget_set_visible(self->stop_button, !idle);
    cla_sidebar_show_choices(self->sidebar, aim);
    cla_sidebar_set_locked(self->sidebar, running);
    cla_context_list_show_states(cla_sidebar_get_contexts(self->sidebar), self->sheets[aim].outcome,
                                 self->busy);
}

static void enter(ClaWindow *self, ClaPhase phase)
{
    self->phase = phase;
    cla_window_update(self);
}

void cla_window_show_devices(ClaWindow *self)
{
    if (self->system && self->system->contexts->len > 0)
        cla_devices_show(self->devices, self->system, self->sheets[CLA_AIM_TUNE].outcome);
}

static gboolean refresh(gpointer data)
{
    ClaWindow *self = data;
    ClaSheet *sheet = &self->sheets[self->aim];

    self->refresh_source = 0;
    if (sheet->run && sheet->run->attempts->len > sheet->shown) {
        g_autoptr(ClaOutcome) outcome = cla_outcome_new(sheet->run);

        cla_outcome_set(&sheet->outcome, outcome);
        sheet->shown = sheet->run->attempts->len;
        if (self->aim == CLA_AIM_CHECK)
            cla_compatibility_page_show_outcome(self->compatibility, outcome);
        else if (self->aim == CLA_AIM_TUNE)
            cla_window_show_devices(self);
        else
            cla_results_show_outcome(self->results, outcome);
    }
    enable(self, "export", self->sheets[cla_window_get_aim(self)].outcome != NULL);
    cla_context_list_show_states(cla_sidebar_get_contexts(self->sidebar),
                                 self->sheets[cla_window_get_aim(self)].outcome, self->busy);
    return G_SOURCE_REMOVE;
}

static void refresh_soon(ClaWindow *self)
{
    if (!self->refresh_source)
        self->refresh_source = g_timeout_add(REFRESH_MILLISECONDS, refresh, self);
}

static void clear_sheet(ClaSheet *sheet)
{
    g_clear_pointer(&sheet->run, cla_record_unref);
    g_clear_pointer(&sheet->outcome, cla_outcome_unref);
    g_clear_pointer(&sheet->matrices, g_ptr_array_unref);
    g_clear_pointer(&sheet->path, g_free);
    sheet->shown = 0;
}

static void show_notice(ClaWindow *self, ClaAim aim, const char *icon, const char *title,
                        const char *text)
{
    if (aim == CLA_AIM_CHECK)
        cla_compatibility_page_show_notice(self->compatibility, icon, title, text);
    else if (aim == CLA_AIM_TUNE)
        cla_devices_show_notice(self->devices, icon, title, text);
    else
        cla_results_show_notice(self->results, icon, title, text);
}

static void show_everywhere(ClaWindow *self, const char *icon, const char *title, const char *text)
{
    for (ClaAim aim = 0; aim < G_N_ELEMENTS(self->sheets); aim++)
        show_notice(self, aim, icon, title, text);
}

static void show_ready(ClaWindow *self, ClaAim aim)
{
    if (aim == CLA_AIM_TUNE)
        cla_window_show_devices(self);
    else if (aim == CLA_AIM_CHECK)
        show_notice(self, aim, "view-grid-symbolic", _("Ready to Check"),
                    _("Press Check to run every benchmark at awkward sizes, and probes for faults "
                      "that drivers really have. Each failure is then diagnosed."));
    else
        show_notice(self, aim, CLA_APP_ID, _("Ready to Measure"),
                    _("Press Run to put each SDK through the same verified kernels."));
}

static void show_no_device(ClaWindow *self)
{
    g_autoptr(GString) text =
        g_string_new(_("Install an SDK, then choose Look for SDKs Again from the menu.\n"));

    for (guint i = 0; i < CLA_INSTALL_HINTS; i++)
        g_string_append_printf(text, _("\nFor %s: %s"), cla_install_hardware(i),
                               cla_install_package(i));
    show_everywhere(self, "system-software-install-symbolic", _("No OpenCL Device"), text->str);
}

/* @text may be NULL for none. */
static void show_footer(ClaWindow *self, const char *text, gboolean with_bar)
{
    gtk_label_set_text(self->status, text ? text : "");
    gtk_widget_set_visible(GTK_WIDGET(self->bar), with_bar);
    gtk_widget_set_visible(self->footer, text != NULL);
}

static void on_discovering(const ClaSystem *system, char *const *pending, gpointer data)
{
    cla_sidebar_set_system(CLA_WINDOW(data)->sidebar, system, pending);
}

static void on_discovered(const ClaSystem *system, const GError *error, gpointer data)
{
    ClaWindow *self = data;

    if (system) {
        self->system = cla_record_ref(system);
        cla_sidebar_set_system(self->sidebar, system, NULL);
        for (ClaAim aim = 0; aim < G_N_ELEMENTS(self->sheets); aim++)
            show_ready(self, aim);
    }
    if (!system)
        show_everywhere(self, "dialog-error-symbolic", _("Could Not Look for SDKs"),
                        error->message);
    else if (system->contexts->len == 0)
        show_no_device(self);
    enter(self, CLA_PHASE_IDLE);
}

static void on_progress(const ClaProgress *progress, gpointer data)
{
    ClaWindow *self = data;
    g_autofree char *job = cla_job_describe(progress->job);
    g_autofree char *left = cla_text_estimate(progress->seconds_left);
    g_autofree char *text =
        progress->diagnosing
            ? g_strdup_printf(_("Diagnosing · %s · %s"), progress->context->label, job)
            : g_strdup_printf(_("%s left · %s · %s"), left, progress->context->label, job);

    self->busy = progress->context;
    gtk_progress_bar_set_fraction(self->bar, progress->fraction);
    show_footer(self, text, !progress->diagnosing);
    refresh_soon(self);
}

static void on_run_changed(const ClaRun *run, gpointer data)
{
    ClaWindow *self = data;

    cla_record_set(&self->sheets[self->aim].run, run);
    refresh_soon(self);
}

const ClaRow *cla_window_find_failure(ClaWindow *self, ClaAim aim)
{
    const ClaOutcome *outcome = self->sheets[aim].outcome;

    for (guint i = 0; outcome && i < outcome->failures->len; i++) {
        const ClaRow *row = outcome->failures->pdata[i];
        g_autofree char *key = cla_row_key(row->attempt);

        if (g_strcmp0(key, self->failure) == 0)
            return row;
    }
    return NULL;
}

static void on_run_ended(const ClaRun *run, const char *path, gboolean stopped, const GError *error,
                         gpointer data)
{
    ClaWindow *self = data;
    g_autofree char *shown = cla_text_line(path ? path : "");
    g_autofree char *status = g_strdup_printf(stopped ? _("Stopped. What was measured is in %s")
                                                      : _("Finished. The run is in %s"),
                                              shown);

    if (!run || run->attempts->len == 0)
        show_ready(self, self->aim);
    show_footer(self, path ? status : NULL, FALSE);
    cla_text_set(&self->sheets[self->aim].path, path);
    self->busy = NULL;
    g_clear_handle_id(&self->refresh_source, g_source_remove);
    refresh(self);
    enter(self, CLA_PHASE_IDLE);

    const ClaRow *diagnosed = self->diagnosing ? cla_window_find_failure(self, self->aim) : NULL;
    if (diagnosed && !stopped && self->aim == CLA_AIM_MEASURE &&
        cla_window_get_aim(self) == self->aim)
        cla_failures_show(self, &diagnosed, 1);
    self->diagnosing = FALSE;
    if (error)
        cla_widgets_alert(self, run ? _("The Run Is Incomplete") : _("Could Not Start the Run"),
                          error);
}

void cla_window_rescan(ClaWindow *self)
{
    g_autoptr(ClaPlan) plan = cla_plan_new();

    show_everywhere(self, "system-search-symbolic", _("Looking for SDKs…"),
                    _("Each is asked for its devices in a process of its own."));
    show_footer(self, NULL, FALSE);
    g_clear_pointer(&self->system, cla_record_unref);
    for (guint i = 0; i < G_N_ELEMENTS(self->sheets); i++)
        clear_sheet(&self->sheets[i]);
    cla_backend_discover(self->backend, self->icd_paths, plan);
    enter(self, CLA_PHASE_DISCOVERING);
}

void cla_window_start(ClaWindow *self, const ClaPlan *plan, const GPtrArray *matrices)
{
    ClaSheet *sheet = &self->sheets[plan->aim];

    self->aim = plan->aim;
    clear_sheet(sheet);
    sheet->matrices = cla_matrices_keep(matrices);
    if (plan->aim == CLA_AIM_TUNE)
        cla_window_show_devices(self);
    else
        show_notice(self, plan->aim, CLA_APP_ID,
                    plan->aim == CLA_AIM_CHECK ? _("Checking…") : _("Measuring…"),
                    _("The first results come once the kernels are compiled."));
    cla_backend_run(self->backend, plan, matrices, NULL);
    enter(self, CLA_PHASE_RUNNING);
}

GtkWindow *cla_window_new(GtkApplication *application, char *const *icd_paths)
{
    ClaWindow *self = g_object_new(cla_window_get_type(), "application", application, NULL);

    self->icd_paths = g_strdupv((char **) icd_paths);
    cla_window_rescan(self);
    return GTK_WINDOW(self);
}

static void dispose(GObject *object)
{
    ClaWindow *self = CLA_WINDOW(object);

    g_clear_pointer(&self->backend, cla_backend_free);
    g_clear_handle_id(&self->refresh_source, g_source_remove);
    g_clear_pointer(&self->icd_paths, g_strfreev);
    g_clear_pointer(&self->failure, g_free);
    g_clear_pointer(&self->system, cla_record_unref);
    for (guint i = 0; i < G_N_ELEMENTS(self->sheets); i++)
        clear_sheet(&self->sheets[i]);
    G_OBJECT_CLASS(cla_window_parent_class)->dispose(object);
}

static void cla_window_class_init(ClaWindowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = dispose;
    g_type_ensure(cla_sidebar_get_type());
    g_type_ensure(cla_results_get_type());
    g_type_ensure(cla_compatibility_page_get_type());
    g_type_ensure(cla_devices_get_type());
    g_signal_new("acting", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
    gtk_widget_class_set_template_from_resource(widget_class, CLA_UI_RESOURCE("window.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, run_button);
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, check_button);
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, stop_button);
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, hint);
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, sidebar);
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, toasts);
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, pages);
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, results);
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, compatibility);
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, footer);
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, bar);
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, status);
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, tune_button);
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, devices);
    gtk_widget_class_bind_template_callback(widget_class, cla_window_update);
}

static void cla_window_init(ClaWindow *self)
{
    static const ClaBackendListener listener = {on_discovering, on_discovered, on_progress,
                                                on_run_changed, on_run_ended};

    cla_window_add_actions(self);
    gtk_widget_init_template(GTK_WIDGET(self));
    /* A split button does not pass its drop-down's tooltip on to screen readers. */
    cla_widgets_name(gtk_widget_get_first_child(gtk_widget_get_last_child(self->run_button)),
                     _("Preset"));
    self->backend = cla_backend_new(&listener, self);
}
