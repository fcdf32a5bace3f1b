#include "app/window.h"

#include "app/chooser.h"
#include "app/results.h"
#include "app/saving.h"
#include "app/sidebar.h"
#include "app/widgets.h"
#include "core/install.h"
#include "core/text.h"
#include "engine/sweep.h"

#include <glib/gi18n.h>

/* Results that arrive together are shown together. */
#define REFRESH_MILLISECONDS 20

typedef enum {
    PHASE_DISCOVERING,
    PHASE_IDLE,
    PHASE_RUNNING,
} Phase;

struct _ClaWindow {
    AdwApplicationWindow parent;
    AdwWindowTitle *heading;
    GtkWidget *run_button;
    GtkWidget *stop_button;
    ClaSidebar *sidebar;
    AdwToastOverlay *toasts;
    ClaResults *results;

    ClaBackend *backend;
    char **icd_paths;
    Phase phase;
    ClaSystem *system; /* NULL unless discovery has succeeded */
    ClaRun *run;       /* NULL until one has begun */
    const ClaContext *busy;
    guint refresh_source;
};

G_DEFINE_FINAL_TYPE(ClaWindow, cla_window, ADW_TYPE_APPLICATION_WINDOW)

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
    const char *obstacle = cla_sidebar_fill_plan(self->sidebar, plan, matrices);

    if (!self->system || self->system->contexts->len == 0)
        return "";

    g_autoptr(GPtrArray) sweeps = cla_sweeps_new(plan, self->system);
    return obstacle || sweeps->len > 0 ? obstacle : _("These benchmarks need fp32 or fp64");
}

static void update_controls(ClaWindow *self)
{
    const char *presets[] = {_("Quick preset"), _("Standard preset"), _("Thorough preset")};
    const char *obstacle = find_obstacle(self);
    gboolean running = self->phase == PHASE_RUNNING;

    adw_window_title_set_subtitle(self->heading,
                                  obstacle ? obstacle : presets[cla_sidebar_get_preset()]);
    enable(self, "run", self->phase == PHASE_IDLE && !obstacle);
    enable(self, "stop", self->phase != PHASE_IDLE);
    enable(self, "rescan", self->phase == PHASE_IDLE);
    enable(self, "add-matrix", !running);
    enable(self, "export", self->run && self->run->attempts->len > 0);
    gtk_widget_set_visible(self->run_button, self->phase == PHASE_IDLE);
    gtk_widget_set_visible(self->stop_button, self->phase != PHASE_IDLE);
    cla_sidebar_set_locked(self->sidebar, running);
}

static void enter(ClaWindow *self, Phase phase)
{
    self->phase = phase;
    update_controls(self);
}

static gboolean refresh(gpointer data)
{
    ClaWindow *self = data;
    g_autoptr(ClaOutcome) outcome = self->run ? cla_outcome_new(self->run) : NULL;

    self->refresh_source = 0;
    if (outcome && outcome->rows->len > 0) {
        cla_results_show_outcome(self->results, outcome);
        enable(self, "export", TRUE);
    }
    cla_context_list_show_states(cla_sidebar_get_contexts(self->sidebar), outcome, self->busy);
    return G_SOURCE_REMOVE;
}

static void refresh_soon(ClaWindow *self)
{
    if (!self->refresh_source)
        self->refresh_source = g_timeout_add(REFRESH_MILLISECONDS, refresh, self);
}

static void on_discovering(const ClaSystem *system, char *const *pending, gpointer data)
{
    cla_sidebar_set_system(CLA_WINDOW(data)->sidebar, system, pending);
}

static void show_ready(ClaWindow *self)
{
    cla_results_show_notice(self->results, CLA_APP_ID, _("Ready to Measure"),
                            _("Press Run to put each SDK through the same verified kernels."));
}

static void show_no_device(ClaWindow *self)
{
    g_autoptr(GString) text =
        g_string_new(_("Install an SDK, then choose Look for SDKs Again from the menu.\n"));

    for (guint i = 0; i < CLA_INSTALL_HINTS; i++)
        g_string_append_printf(text, _("\nFor %s: %s"), cla_install_hardware(i),
                               cla_install_package(i));
    cla_results_show_notice(self->results, "system-software-install-symbolic",
                            _("No OpenCL Device"), text->str);
}

static void on_discovered(const ClaSystem *system, const GError *error, gpointer data)
{
    ClaWindow *self = data;

    if (system) {
        self->system = cla_record_ref(system);
        cla_sidebar_set_system(self->sidebar, system, NULL);
        (system->contexts->len > 0 ? show_ready : show_no_device)(self);
    } else {
        cla_results_show_notice(self->results, "dialog-error-symbolic",
                                _("Could Not Look for SDKs"), error->message);
    }
    enter(self, PHASE_IDLE);
}

static void on_progress(const ClaProgress *progress, gpointer data)
{
    ClaWindow *self = data;

    self->busy = progress->context;
    cla_results_show_progress(self->results, progress);
    refresh_soon(self);
}

static void on_run_changed(const ClaRun *run, gpointer data)
{
    ClaWindow *self = data;

    if (!self->run) {
        self->run = cla_record_ref(run);
        cla_results_show_notice(self->results, CLA_APP_ID, _("Measuring…"),
                                _("The first figures come once the kernels are compiled."));
    }
    refresh_soon(self);
}

static void on_run_ended(const ClaRun *run, const char *path, gboolean stopped, const GError *error,
                         gpointer data)
{
    ClaWindow *self = data;

    if (!run || run->attempts->len == 0)
        show_ready(self);
    if (path) {
        g_autofree char *shown = cla_text_line(path);
        g_autofree char *status = g_strdup_printf(stopped ? _("Stopped. What was measured is in %s")
                                                          : _("Finished. The run is in %s"),
                                                  shown);

        cla_results_show_status(self->results, status);
    }
    if (error)
        cla_widgets_alert(self, run ? _("The Run Is Incomplete") : _("Could Not Start the Run"),
                          error);
    self->busy = NULL;
    g_clear_handle_id(&self->refresh_source, g_source_remove);
    refresh(self);
    enter(self, PHASE_IDLE);
}

#define ACTION(name)                                                                               \
    static void name(G_GNUC_UNUSED GSimpleAction *action, G_GNUC_UNUSED GVariant *value,           \
                     gpointer data)

ACTION(rescan)
{
    ClaWindow *self = data;

    g_clear_pointer(&self->system, cla_record_unref);
    g_clear_pointer(&self->run, cla_record_unref);
    cla_results_show_notice(self->results, "system-search-symbolic", _("Looking for SDKs…"),
                            _("Each is asked for its devices in a process of its own."));
    cla_backend_discover(self->backend, self->icd_paths, NULL, 0);
    enter(self, PHASE_DISCOVERING);
}

ACTION(start_run)
{
    ClaWindow *self = data;
    g_autoptr(ClaPlan) plan = cla_plan_new();
    g_autoptr(GPtrArray) matrices = g_ptr_array_new();

    cla_sidebar_fill_plan(self->sidebar, plan, matrices);
    g_clear_pointer(&self->run, cla_record_unref);
    cla_backend_run(self->backend, plan, matrices, NULL);
    enter(self, PHASE_RUNNING);
}

ACTION(stop)
{
    cla_backend_stop(CLA_WINDOW(data)->backend);
}

ACTION(choose_preset)
{
    int preset = cla_name_lookup(cla_preset_names, g_variant_get_string(value, NULL));

    if (preset >= 0 && CLA_WINDOW(data)->phase != PHASE_RUNNING) {
        g_simple_action_set_state(action, value);
        cla_sidebar_set_preset(CLA_WINDOW(data)->sidebar, preset);
    }
}

static void export_to(GtkWindow *window, const char *path)
{
    ClaWindow *self = CLA_WINDOW(window);

    if (self->run)
        cla_saving_export_csv(self->toasts, self->run, path);
}

ACTION(export_csv)
{
    g_autofree char *name = g_strdup_printf("clarena-%s.csv", CLA_WINDOW(data)->run->id);

    cla_chooser_save_csv(data, name, export_to);
}

static void add_matrix_from(GtkWindow *window, const char *path)
{
    cla_sidebar_add_matrix(CLA_WINDOW(window)->sidebar, path);
}

ACTION(add_matrix)
{
    cla_chooser_open_matrix(data, add_matrix_from);
}

static gboolean on_drop(ClaWindow *self, const GValue *value)
{
    if (self->phase == PHASE_RUNNING)
        return FALSE;
    for (const GSList *item = g_value_get_boxed(value); item; item = item->next) {
        g_autofree char *path = cla_chooser_path(item->data);

        cla_sidebar_add_matrix(self->sidebar, path);
    }
    return TRUE;
}

GtkWindow *cla_window_new(GtkApplication *application, char *const *icd_paths)
{
    ClaWindow *self = g_object_new(cla_window_get_type(), "application", application, NULL);

    self->icd_paths = g_strdupv((char **) icd_paths);
    rescan(NULL, NULL, self);
    return GTK_WINDOW(self);
}

static void dispose(GObject *object)
{
    ClaWindow *self = CLA_WINDOW(object);

    g_clear_pointer(&self->backend, cla_backend_free);
    g_clear_handle_id(&self->refresh_source, g_source_remove);
    g_clear_pointer(&self->icd_paths, g_strfreev);
    g_clear_pointer(&self->system, cla_record_unref);
    g_clear_pointer(&self->run, cla_record_unref);
    G_OBJECT_CLASS(cla_window_parent_class)->dispose(object);
}

static void cla_window_class_init(ClaWindowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = dispose;
    g_type_ensure(cla_sidebar_get_type());
    g_type_ensure(cla_results_get_type());
    gtk_widget_class_set_template_from_resource(widget_class, CLA_UI_RESOURCE("window.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, heading);
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, run_button);
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, stop_button);
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, sidebar);
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, toasts);
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, results);
    gtk_widget_class_bind_template_callback(widget_class, update_controls);
}

static void cla_window_init(ClaWindow *self)
{
    static const ClaBackendListener listener = {on_discovering, on_discovered, on_progress,
                                                on_run_changed, on_run_ended};
    g_autofree char *preset = g_strdup_printf("'%s'", cla_preset_names[cla_sidebar_get_preset()]);
    const GActionEntry actions[] = {
        {.name = "run", .activate = start_run},
        {.name = "stop", .activate = stop},
        {.name = "rescan", .activate = rescan},
        {.name = "export", .activate = export_csv},
        {.name = "add-matrix", .activate = add_matrix},
        {.name = "preset", .parameter_type = "s", .state = preset, .change_state = choose_preset},
    };
    GtkDropTarget *drops = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    gtk_widget_init_template(GTK_WIDGET(self));
    /* A split button does not pass its drop-down's tooltip on to screen readers. */
    cla_widgets_name(gtk_widget_get_first_child(gtk_widget_get_last_child(self->run_button)),
                     _("Preset"));
    g_signal_connect_swapped(drops, "drop", G_CALLBACK(on_drop), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drops));
    self->backend = cla_backend_new(&listener, self);
}
