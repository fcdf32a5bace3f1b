#include "app/window.h"

#include "analysis/overlay.h"
#include "app/compatibility/compatibility-page.h"
#include "app/footer.h"
#include "app/overview/overview-page.h"
#include "app/setup/setup-dialog.h"
#include "app/stress/stress-page.h"
#include "app/widgets/failure-list.h"
#include "app/widgets/widgets.h"
#include "base/text.h"

#include <glib/gi18n.h>

#define DIALOG_SIDE 700
#define MAX_MENU_CHARACTERS 50

/* Below this width, the header bar's buttons are icons. */
#define NARROW_WIDTH 640

struct _ClaWindow {
    AdwApplicationWindow parent;
    ClaWindowParts parts;
    ClaExamination *examination;
    ClaOverviewPage *overview;
    ClaCompatibilityPage *compatibility;
    ClaStressPage *stress;
    GtkWidget *start_buttons[CLA_VIEWS];
    GtkWidget *stop_button;
    GtkWidget *set_up_button;
    GtkWidget *export_button;
    GtkWidget *title;
    GtkWidget *bar;
    GMenu *only_menu;
    ClaFooter *footer;
    ClaSetupDialog *set_up; /* NULL until it is first needed */
};

G_DEFINE_FINAL_TYPE(ClaWindow, cla_window, ADW_TYPE_APPLICATION_WINDOW)

const ClaWindowParts *cla_window_get_parts(gpointer window)
{
    while (!CLA_IS_WINDOW(window))
        window = gtk_window_get_transient_for(window);
    return &CLA_WINDOW(window)->parts;
}

ClaView cla_window_get_view(ClaWindow *self)
{
    const char *page = adw_view_stack_get_visible_child_name(self->parts.pages);
    ClaView view = CLA_VIEWS - 1;

    while (view > 0 && g_strcmp0(page, cla_views[view].name) != 0)
        view--;
    return view;
}

static gboolean shows_measurement(ClaWindow *self)
{
    gpointer page = adw_view_stack_get_visible_child(self->parts.pages);

    return page == self->overview || page == self->parts.results;
}

void cla_window_show_view(ClaWindow *self, ClaView view)
{
    g_return_if_fail(CLA_IS_WINDOW(self));

    if (view != CLA_VIEW_RESULTS || !shows_measurement(self))
        adw_view_stack_set_visible_child_name(self->parts.pages, cla_views[view].first_page);
}

static void show_figure(ClaWindow *self, const ClaRow *row)
{
    adw_view_stack_set_visible_child(self->parts.pages, GTK_WIDGET(self->parts.results));
    if (row)
        cla_results_page_select(self->parts.results, row);
}

void cla_window_show_analysis(ClaWindow *self, ClaView view, const ClaAnalysis *analysis)
{
    if (view == CLA_VIEW_RESULTS && analysis->overviews->len == 0 &&
        !cla_overlay_spans_hardware(analysis->folds))
        show_figure(self, NULL);
    else
        cla_window_show_view(self, view);
}

const ClaViewModel *cla_window_get_model(ClaWindow *self)
{
    g_return_val_if_fail(CLA_IS_WINDOW(self), NULL);

    return &self->parts.state->models[cla_window_get_view(self)];
}

ClaAnalysis *cla_window_get_shown_analysis(ClaWindow *self)
{
    g_return_val_if_fail(CLA_IS_WINDOW(self), NULL);

    if (cla_window_get_view(self) == CLA_VIEW_RESULTS && !shows_measurement(self))
        return NULL;
    return cla_window_get_model(self)->analysis;
}

/* The one whose run the header bar starts. Tuning has a button on its page. */
static ClaView find_started_view(ClaWindow *self)
{
    ClaView view = cla_window_get_view(self);

    return cla_views[view].button ? view : CLA_VIEW_RESULTS;
}

static gboolean present_set_up(gpointer data)
{
    ClaWindow *self = data;

    if (self->parts.state->phase == CLA_PHASE_CLOSED ||
        gtk_widget_get_visible(GTK_WIDGET(self->set_up)))
        return G_SOURCE_REMOVE;
    gtk_window_set_default_size(GTK_WINDOW(self->set_up), DIALOG_SIDE, DIALOG_SIDE);
    cla_widgets_present(self->set_up, self);
    return G_SOURCE_REMOVE;
}

void cla_window_show_set_up(ClaWindow *self, const char *page)
{
    g_return_if_fail(CLA_IS_WINDOW(self));

    if (!self->set_up)
        self->set_up = cla_setup_dialog_new(self->parts.setup);
    cla_setup_dialog_prepare(self->set_up, find_started_view(self), page);
    /* Building it and laying it out are together too much for one turn of the main loop. */
    g_idle_add_full(G_PRIORITY_DEFAULT, present_set_up, g_object_ref(self), g_object_unref);
}

GtkWindow *cla_window_get_front(ClaWindow *self)
{
    g_return_val_if_fail(CLA_IS_WINDOW(self), NULL);

    if (self->set_up && gtk_widget_get_visible(GTK_WIDGET(self->set_up)))
        return GTK_WINDOW(self->set_up);
    return GTK_WINDOW(self);
}

gboolean cla_window_can_start(ClaWindow *self, ClaView view)
{
    g_return_val_if_fail(CLA_IS_WINDOW(self), FALSE);

    return self->parts.state->phase == CLA_PHASE_IDLE &&
           cla_setup_get_preview(self->parts.setup, view)->plan;
}

static void show_footer(ClaWindow *self)
{
    gboolean shows_runs = cla_window_get_view(self) != CLA_VIEW_RESULTS || shows_measurement(self);

    cla_footer_show(self->footer, self->parts.state, shows_runs ? cla_window_get_model(self) : NULL,
                    cla_setup_get_preview(self->parts.setup, find_started_view(self)));
}

/* The buttons that start and stop share one place, and the keyboard's focus stays at that. It also
 * comes there if a disabled button has lost it, or it would fall into the answers and scroll them.
 */
static void show_button(ClaWindow *self, GtkWidget *shown)
{
    GtkWidget *focus = gtk_root_get_focus(GTK_ROOT(self));
    gboolean lost = !focus && !gtk_widget_get_visible(shown);

    gtk_widget_set_visible(shown, TRUE);
    if (lost)
        gtk_widget_grab_focus(shown);
    for (ClaView view = 0; view <= CLA_VIEWS; view++) {
        GtkWidget *button = view < CLA_VIEWS ? self->start_buttons[view] : self->stop_button;

        if (!button || button == shown)
            continue;
        if (focus && (focus == button || gtk_widget_is_ancestor(focus, button)))
            gtk_widget_grab_focus(shown);
        gtk_widget_set_visible(button, FALSE);
    }
}

/* Brings the controls into line with the phase, the page and the choices. */
static void update(ClaWindow *self)
{
    const ClaRunState *state = self->parts.state;

    if (!state || state->phase == CLA_PHASE_CLOSED)
        return;

    gboolean idle = state->phase == CLA_PHASE_IDLE;

    gtk_widget_set_sensitive(self->export_button,
                             cla_window_get_shown_analysis(self) ||
                                 cla_history_page_get_trend(self->parts.history));
    show_footer(self);
    g_signal_emit_by_name(self, "changed");
    show_button(self, idle ? self->start_buttons[find_started_view(self)] : self->stop_button);
}

static void on_view_changed(ClaWindow *self, ClaView view)
{
    const ClaAnalysis *analysis = self->parts.state->models[view].analysis;
    GtkWidget *page = adw_view_stack_get_child_by_name(self->parts.pages, cla_views[view].name);

    adw_view_stack_page_set_needs_attention(
        adw_view_stack_get_page(self->parts.pages, page),
        cla_document_has_problem(self->parts.state->models[view].answers));
    /* A view model is emptied only with a change of phase, or to be filled again. */
    if (analysis)
        update(self);
}

static void offer_contexts(ClaWindow *self)
{
    const ClaSystem *system = self->parts.state->system;

    g_menu_remove_all(self->only_menu);
    for (guint i = 0; system && system->contexts->len > 1 && i < system->contexts->len; i++) {
        const ClaContext *context = system->contexts->pdata[i];
        g_autofree char *name = cla_system_name_context(system, context);
        g_autofree char *brief = cla_text_shorten(name, MAX_MENU_CHARACTERS);
        g_autoptr(GString) label = g_string_new(NULL);

        g_string_printf(label, _("Run Only on %s"), brief);
        /* A single one would mark a mnemonic. */
        g_string_replace(label, "_", "__", 0);

        g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
        g_menu_item_set_action_and_target(item, "win.run-only", "s", context->id);
        g_menu_append_item(self->only_menu, item);
    }
}

static void on_refused(ClaWindow *self, const char *heading, const GError *error)
{
    cla_widgets_alert(cla_window_get_front(self), heading, error);
}

static void warn_of_other_instance(ClaWindow *self)
{
    AdwToast *toast =
        cla_widgets_toast(self->parts.toasts, "%s",
                          _("Another Clarena is at work. Each disturbs the other’s figures."));

    adw_toast_set_timeout(toast, 0);
}

static void on_run_ended(ClaWindow *self)
{
    const ClaRunState *state = self->parts.state;
    const ClaRow *diagnosed =
        cla_analysis_find_failure(cla_window_get_model(self)->analysis, state->diagnosed);

    if (diagnosed && !state->stopped && cla_window_get_view(self) == CLA_VIEW_RESULTS)
        cla_failure_dialog_show(self, cla_window_get_model(self)->analysis, diagnosed);
    if (state->run_error)
        cla_widgets_alert(self,
                          state->models[state->view].run ? _("Something Went Wrong in the Run")
                                                         : _("Could Not Start the Run"),
                          state->run_error);
}

ClaWindow *cla_window_new(GtkApplication *application, ClaRunController *controller)
{
    ClaWindow *self = g_object_new(cla_window_get_type(), "application", application, NULL);

    self->parts.controller = g_object_ref(controller);
    self->parts.state = cla_run_controller_get_state(controller);
    self->parts.setup = cla_setup_new(controller);
    self->examination = cla_examination_new(controller);
    cla_overview_page_observe(self->overview, self->parts.setup, self->examination);
    cla_results_page_observe(self->parts.results, self->parts.setup);
    cla_compatibility_page_observe(self->compatibility, self->parts.setup);
    cla_stress_page_observe(self->stress, self->parts.setup);
    cla_devices_page_observe(self->parts.devices, self->parts.setup, self->examination);
    cla_history_page_observe(self->parts.history, controller);
    for (ClaInputKind kind = 0; kind < CLA_INPUT_KINDS; kind++)
        CLA_OBSERVE(cla_setup_get_inputs(self->parts.setup, kind), "refused", on_refused, self);
    CLA_OBSERVE(self->parts.setup, "changed", update, self);
    CLA_OBSERVE(self->parts.history, "changed", update, self);
    CLA_OBSERVE(controller, "system-changed", offer_contexts, self);
    CLA_OBSERVE(controller, "changed", update, self);
    CLA_OBSERVE(controller, "view-changed", on_view_changed, self);
    CLA_OBSERVE(controller, "progress", show_footer, self);
    CLA_OBSERVE(controller, "contended", warn_of_other_instance, self);
    CLA_OBSERVE(controller, "run-ended", on_run_ended, self);
    return self;
}

static void fit_button(GtkWidget *button, const char *icon, const char *label, const char *name)
{
    g_object_set(button, icon ? "icon-name" : "label", icon ? icon : label, "tooltip-text",
                 icon ? name : NULL, NULL);
    cla_widgets_name(button, name);
    cla_widgets_name_buttons(button);
}

static void fit_width(ClaWindow *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    int width = 0;

    if (gtk_widget_get_realized(widget))
        width = gdk_surface_get_width(gtk_native_get_surface(GTK_NATIVE(self)));
    else
        gtk_window_get_default_size(GTK_WINDOW(self), &width, &(int){0});

    gboolean narrow = width < NARROW_WIDTH;

    if (narrow == gtk_widget_has_css_class(widget, "narrow"))
        return;
    (narrow ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(widget, "narrow");
    g_object_set(self->title, "title", narrow ? "" : "Clarena", NULL);
    fit_button(self->set_up_button, narrow ? "emblem-system-symbolic" : NULL, _("Set _Up…"),
               _("Set Up"));
    fit_button(self->export_button, narrow ? "send-to-symbolic" : NULL, _("S_hare"), _("Share"));
}

static void realize(GtkWidget *widget)
{
    fit_width(CLA_WINDOW(widget));
    GTK_WIDGET_CLASS(cla_window_parent_class)->realize(widget);
    CLA_OBSERVE(gtk_native_get_surface(GTK_NATIVE(widget)), "notify::width", fit_width, widget);
}

/* A task may keep the object alive for longer. */
static void unrealize(GtkWidget *widget)
{
    const ClaWindowParts *parts = &CLA_WINDOW(widget)->parts;

    cla_examination_close(CLA_WINDOW(widget)->examination);
    cla_run_controller_close(parts->controller);
    for (ClaInputKind kind = 0; kind < CLA_INPUT_KINDS; kind++)
        cla_inputs_close(cla_setup_get_inputs(parts->setup, kind));
    GTK_WIDGET_CLASS(cla_window_parent_class)->unrealize(widget);
}

static void finalize(GObject *object)
{
    g_object_unref(CLA_WINDOW(object)->examination);
    g_object_unref(CLA_WINDOW(object)->parts.setup);
    g_object_unref(CLA_WINDOW(object)->parts.controller);
    G_OBJECT_CLASS(cla_window_parent_class)->finalize(object);
}

#define BIND_PART(name)                                                                            \
    gtk_widget_class_bind_template_child_full(widget_class, #name, FALSE,                          \
                                              offsetof(ClaWindow, parts.name))

static void cla_window_class_init(ClaWindowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = finalize;
    widget_class->realize = realize;
    widget_class->unrealize = unrealize;
    cla_widgets_add_changed_signal(class);
    g_signal_new("acting", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
    gtk_widget_class_set_template_from_resource(widget_class, CLA_UI_RESOURCE("window.ui"));
    BIND_PART(toasts);
    BIND_PART(pages);
    BIND_PART(results);
    BIND_PART(devices);
    BIND_PART(history);
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, overview);
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, compatibility);
    for (ClaView view = 0; view < CLA_VIEWS; view++)
        if (cla_views[view].button)
            gtk_widget_class_bind_template_child_full(widget_class, cla_views[view].button, FALSE,
                                                      offsetof(ClaWindow, start_buttons[view]));
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, set_up_button);
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, title);
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, bar);
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, stop_button);
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, export_button);
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, stress);
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, only_menu);
    gtk_widget_class_bind_template_child(widget_class, ClaWindow, footer);
    gtk_widget_class_bind_template_callback(widget_class, show_figure);
    gtk_widget_class_bind_template_callback(widget_class, update);
}

static void cla_window_init(ClaWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    /* A split button does not pass its drop-down's tooltip on to screen readers. */
    cla_widgets_name(gtk_widget_get_first_child(
                         gtk_widget_get_last_child(self->start_buttons[CLA_VIEW_RESULTS])),
                     _("Presets and Contexts"));
    cla_widgets_name_buttons(GTK_WIDGET(self));
    cla_widgets_pack_switcher(self->bar);
    cla_widgets_mute_hidden_pages(GTK_WIDGET(self->parts.pages));
}
