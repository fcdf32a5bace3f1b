#include "app/added-sdks.h"
#include "app/widgets/widgets.h"
#include "app/window-private.h"
#include "engine/sweep.h"
#include "present/text/install-hints.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE(ClaWindow, cla_window, ADW_TYPE_APPLICATION_WINDOW)

ClaRunKind cla_window_get_kind(ClaWindow *self)
{
    gpointer page = adw_view_stack_get_visible_child(self->pages);

    if (page == self->devices && cla_devices_page_shows_tuning(self->devices))
        return CLA_RUN_TUNE;
    return page == self->compatibility ? CLA_RUN_CHECK : CLA_RUN_MEASURE;
}

ClaViewModel *cla_window_get_sheet(ClaWindow *self)
{
    return &self->sheets[cla_window_get_kind(self)];
}

static void enable(ClaWindow *self, const char *action, gboolean enabled)
{
    g_simple_action_set_enabled(
        G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), action)), enabled);
}

/* Fills @plan from the sidebar. Returns why it cannot be run, or NULL. */
static const char *find_obstacle(ClaWindow *self, ClaPlan *plan)
{
    g_autoptr(GPtrArray) matrices = g_ptr_array_new();

    if (!self->system || self->system->contexts->len == 0)
        return "";

    const char *obstacle = cla_sidebar_fill_plan(self->sidebar, plan, matrices);

    if (obstacle || plan->kind != CLA_RUN_MEASURE || self->phase == CLA_PHASE_RUNNING)
        return obstacle;

    g_autoptr(GPtrArray) sweeps = cla_sweeps_new(plan, self->system);

    return sweeps->len > 0 ? NULL : _("These benchmarks need fp32 or fp64");
}

static gboolean can_start(ClaWindow *self, ClaRunKind kind)
{
    g_autoptr(ClaPlan) plan = cla_plan_new();

    plan->kind = kind;
    return self->phase == CLA_PHASE_IDLE && !find_obstacle(self, plan);
}

static gboolean shows_runs(ClaWindow *self)
{
    return cla_window_get_kind(self) != CLA_RUN_MEASURE ||
           adw_view_stack_get_visible_child(self->pages) == GTK_WIDGET(self->results);
}

static void update_sheet_controls(ClaWindow *self)
{
    const ClaViewModel *sheet = cla_window_get_sheet(self);
    const ClaAnalysis *analysis = shows_runs(self) ? sheet->analysis : NULL;
    gboolean single = analysis && analysis->runs->len == 1;
    gboolean charted = analysis && analysis->groups->len > 0;

    gtk_widget_set_sensitive(self->export_button, analysis != NULL);
    enable(self, "export", analysis != NULL);
    enable(self, "export-html", analysis != NULL);
    enable(self, "copy-markdown", analysis != NULL);
    enable(self, "export-run", single && sheet->paths);
    enable(self, "export-charts", charted);
    enable(self, "export-benchmark", charted && cla_window_get_kind(self) == CLA_RUN_MEASURE);
    enable(self, "save-report", single);
    /* A run from a file may name any library, on any machine. */
    enable(self, "diagnose", self->phase == CLA_PHASE_IDLE && sheet->run && sheet->paths);
    cla_context_list_show_states(cla_sidebar_get_contexts(self->sidebar), sheet->analysis,
                                 self->activity.busy);
}

void cla_window_update(ClaWindow *self)
{
    if (!self->backend)
        return;
    if (self->rescan_due && self->phase == CLA_PHASE_IDLE) {
        self->rescan_due = FALSE;
        cla_window_rescan(self);
        return;
    }

    g_autoptr(ClaPlan) plan = cla_plan_new();
    ClaRunKind kind = plan->kind = cla_window_get_kind(self);
    const char *obstacle = find_obstacle(self, plan);
    gboolean running = self->phase == CLA_PHASE_RUNNING;
    gboolean idle = self->phase == CLA_PHASE_IDLE;

    gtk_label_set_text(self->hint, obstacle ? obstacle : cla_plan_label(plan));
    gtk_widget_set_visible(GTK_WIDGET(self->hint), !obstacle || *obstacle);
    gtk_widget_set_css_classes(GTK_WIDGET(self->hint),
                               (const char *[]){"footer", obstacle ? "warning" : NULL, NULL});
    enable(self, "run", can_start(self, CLA_RUN_MEASURE));
    enable(self, "check", can_start(self, CLA_RUN_CHECK));
    enable(self, "tune", can_start(self, CLA_RUN_TUNE));
    enable(self, "reset-tuning", idle);
    enable(self, "stop", !idle);
    enable(self, "rescan", idle);
    enable(self, "add-sdk", idle);
    enable(self, "clear-cache", idle);
    enable(self, "open", !running);
    enable(self, "add-matrix", !running);
    enable(self, "add-kernel", !running);
    gtk_widget_set_visible(self->run_button, idle && kind == CLA_RUN_MEASURE);
    gtk_widget_set_visible(self->check_button, idle && kind == CLA_RUN_CHECK);
    gtk_widget_set_visible(self->tune_button, idle && kind == CLA_RUN_TUNE);
    gtk_widget_set_visible(self->stop_button, !idle);
    cla_sidebar_show_choices(self->sidebar, kind);
    cla_sidebar_set_locked(self->sidebar, running);
    cla_devices_page_choose(self->devices, plan);
    update_sheet_controls(self);
}

void cla_window_show_tuning(ClaWindow *self)
{
    if (self->system)
        cla_tuning_view_show(cla_devices_page_get_tuning(self->devices), self->system,
                             self->sheets[CLA_RUN_TUNE].analysis);
}

void cla_window_show_analysis(ClaWindow *self, ClaRunKind kind, ClaAnalysis *analysis)
{
    cla_analysis_set(&self->sheets[kind].analysis, analysis);
    if (kind == CLA_RUN_CHECK)
        cla_compatibility_page_show_analysis(self->compatibility, analysis);
    else if (kind == CLA_RUN_TUNE)
        cla_window_show_tuning(self);
    else
        cla_results_page_show_outcome(self->results, analysis);
    update_sheet_controls(self);
}

void cla_window_show_notice(ClaWindow *self, ClaRunKind kind, const char *icon, const char *title,
                            const char *text)
{
    if (self->sheets[kind].analysis)
        return;
    if (kind == CLA_RUN_CHECK)
        cla_compatibility_page_show_notice(self->compatibility, icon, title, text);
    else if (kind == CLA_RUN_MEASURE)
        cla_results_page_show_notice(self->results, icon, title, text);
}

static void show_on_both(ClaWindow *self, const char *icon, const char *title, const char *text)
{
    cla_window_show_notice(self, CLA_RUN_MEASURE, icon, title, text);
    cla_window_show_notice(self, CLA_RUN_CHECK, icon, title, text);
}

static void show_ready(ClaWindow *self)
{
    cla_window_show_notice(
        self, CLA_RUN_CHECK, "view-grid-symbolic", _("Ready to Check"),
        _("Press Check to run every benchmark at awkward sizes, and probes for faults "
          "that drivers really have. Each failure is then diagnosed."));
    cla_window_show_notice(self, CLA_RUN_MEASURE, CLA_APP_ID, _("Ready to Measure"),
                           _("Press Run to put each SDK through the same verified kernels."));
}

static void empty_sheet(ClaViewModel *sheet)
{
    g_clear_pointer(&sheet->analysis, cla_analysis_unref);
    g_clear_pointer(&sheet->paths, g_strfreev);
    g_clear_pointer(&sheet->run, cla_record_unref);
    g_clear_pointer(&sheet->matrices, g_ptr_array_unref);
}

void cla_window_clear_sheet(ClaWindow *self, ClaRunKind kind)
{
    empty_sheet(&self->sheets[kind]);
    if (kind == CLA_RUN_TUNE)
        cla_window_show_tuning(self);
    else if (self->system && self->system->contexts->len > 0)
        show_ready(self);
    else
        cla_window_show_notice(self, kind, CLA_APP_ID, "", "");
}

static void show_no_device(ClaWindow *self)
{
    g_autoptr(GString) text =
        g_string_new(_("Install an SDK, then choose Look for SDKs Again from the menu.\n"));

    for (guint i = 0; i < CLA_INSTALL_HINTS; i++)
        g_string_append_printf(text, _("\nFor %s: %s"), cla_install_hardware(i),
                               cla_install_package(i));
    show_on_both(self, "system-software-install-symbolic", _("No OpenCL Device"), text->str);
}

static void show_everywhere(ClaWindow *self, const char *icon, const char *title, const char *text)
{
    show_on_both(self, icon, title, text);
    cla_devices_page_show_notice(self->devices, icon, title, text);
}

void cla_window_show_footer(ClaWindow *self, const char *text, double fraction)
{
    gtk_label_set_text(self->status, text ? text : "");
    gtk_progress_bar_set_fraction(self->bar, MAX(fraction, 0));
    gtk_widget_set_visible(GTK_WIDGET(self->bar), fraction >= 0);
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
        cla_devices_page_show(self->devices, system);
    }
    if (!system)
        show_everywhere(self, "dialog-error-symbolic", _("Could Not Look for SDKs"),
                        error->message);
    else if (system->contexts->len == 0)
        show_no_device(self);
    else
        show_ready(self);
    self->phase = CLA_PHASE_IDLE;
    cla_window_update(self);
}

void cla_window_rescan(ClaWindow *self)
{
    g_autoptr(ClaPlan) plan = cla_plan_new();
    g_auto(GStrv) paths = g_strdupv(self->icd_paths);

    show_everywhere(self, "system-search-symbolic", _("Looking for SDKs…"),
                    _("Each is asked for its devices in a process of its own."));
    g_clear_pointer(&self->system, cla_record_unref);
    empty_sheet(&self->sheets[CLA_RUN_TUNE]);
    cla_added_sdks_append(&paths);
    cla_backend_discover(self->backend, paths, plan);
    self->phase = CLA_PHASE_DISCOVERING;
    cla_window_update(self);
}

GtkWindow *cla_window_new(GtkApplication *application, char *const *icd_paths)
{
    ClaWindow *self = g_object_new(cla_window_get_type(), "application", application, NULL);

    self->icd_paths = g_strdupv((char **) icd_paths);
    cla_window_join_desktop(self);
    cla_window_rescan(self);
    return GTK_WINDOW(self);
}

/* A task may keep the object alive for longer. */
static void unrealize(GtkWidget *widget)
{
    ClaWindow *self = CLA_WINDOW(widget);

    g_clear_pointer(&self->backend, cla_backend_free);
    cla_window_clear_activity(self);
    GTK_WIDGET_CLASS(cla_window_parent_class)->unrealize(widget);
}

static void finalize(GObject *object)
{
    ClaWindow *self = CLA_WINDOW(object);

    g_strfreev(self->icd_paths);
    g_free(self->failure);
    g_clear_pointer(&self->system, cla_record_unref);
    for (guint i = 0; i < G_N_ELEMENTS(self->sheets); i++)
        empty_sheet(&self->sheets[i]);
    G_OBJECT_CLASS(cla_window_parent_class)->finalize(object);
}

static void cla_window_class_init(ClaWindowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = finalize;
    widget_class->unrealize = unrealize;
    g_signal_new("acting", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
    g_type_ensure(cla_compatibility_page_get_type());
    g_type_ensure(cla_devices_page_get_type());
    g_type_ensure(cla_history_page_get_type());
    g_type_ensure(cla_results_page_get_type());
    g_type_ensure(cla_sidebar_get_type());
    gtk_widget_class_set_template_from_resource(widget_class, CLA_UI_RESOURCE("window.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, run_button);
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, check_button);
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, tune_button);
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, stop_button);
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, export_button);
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, hint);
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, sidebar);
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, toasts);
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, pages);
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, results);
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, compatibility);
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, devices);
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, history);
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, footer);
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, bar);
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, status);
    gtk_widget_class_bind_template_callback(widget_class, cla_window_update);
    gtk_widget_class_bind_template_callback(widget_class, cla_window_open_stored);
    gtk_widget_class_bind_template_callback(widget_class, cla_window_rename);
    gtk_widget_class_bind_template_callback(widget_class, cla_window_forget_file);
}

static void cla_window_init(ClaWindow *self)
{
    ClaBackendListener listener = {.discovering = on_discovering, .discovered = on_discovered};

    cla_window_add_actions(self);
    cla_window_add_export_actions(self);
    gtk_widget_init_template(GTK_WIDGET(self));
    /* A split button does not pass its drop-down's tooltip on to screen readers. */
    cla_widgets_name(gtk_widget_get_first_child(gtk_widget_get_last_child(self->run_button)),
                     _("Preset"));
    cla_widgets_mute_hidden_pages(GTK_WIDGET(self->pages));
    cla_window_listen(&listener);
    self->backend = cla_backend_new(&listener, self);
}
