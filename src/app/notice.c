#include "app/notice.h"

#include "app/setup/context-list.h"
#include "app/setup/input-list.h"
#include "app/widgets/widgets.h"
#include "base/text.h"

#include <glib/gi18n.h>

struct _ClaNotice {
    AdwBin parent;
    AdwStatusPage *page;
    GtkWidget *choices;
    ClaContextList *contexts;
    ClaInputList *inputs;
    GtkLabel *preview;
    GtkButton *start;
    GtkWidget *again;
    GtkWidget *cause;
    ClaSetup *setup;
    ClaView view;
};

G_DEFINE_FINAL_TYPE(ClaNotice, cla_notice, ADW_TYPE_BIN)

static void fill(AdwStatusPage *page, const char *icon, const char *title, const char *text)
{
    g_autofree char *clean = cla_text_clean(text);
    g_autofree char *markup = g_markup_escape_text(clean, -1);

    g_object_set(page, "icon-name", icon, "title", title, "description", markup, NULL);
}

static void update(ClaNotice *self)
{
    if (!self->setup || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;

    const ClaRunState *state = cla_run_controller_get_state(cla_setup_get_controller(self->setup));
    const ClaPreview *preview = cla_setup_get_preview(self->setup, self->view);
    const char *text = cla_views[self->view].text;
    gboolean busy = state->phase == CLA_PHASE_RUNNING && state->view == self->view;
    gboolean finds_none = state->system && state->system->contexts->len == 0;

    if (state->discovery_error)
        fill(self->page, "dialog-error-symbolic", _("Could Not Look for SDKs"),
             state->discovery_error->message);
    else if (!state->system)
        fill(self->page, "system-search-symbolic", _("Looking for SDKs…"),
             _("Each is asked for its devices in a process of its own."));
    else if (finds_none)
        fill(self->page, "computer-fail-symbolic", _("No OpenCL Device"),
             _("The Devices page finds the cause, and gives the cure."));
    else if (busy)
        fill(self->page, cla_views[self->view].icon, _(cla_views[self->view].busy),
             _("The first results come once the kernels are compiled."));
    else
        fill(self->page, cla_views[self->view].icon, _(cla_views[self->view].title),
             text ? _(text) : "");
    g_object_set(self->preview, "label", preview->text, "visible", *preview->text != '\0',
                 "css-classes", (const char *[]){preview->plan ? NULL : "warning", NULL}, NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->start), *preview->text != '\0');
    gtk_widget_set_visible(self->again, state->discovery_error || finds_none);
    gtk_widget_set_visible(self->cause, finds_none);
    gtk_widget_set_visible(self->choices, !busy);
}

void cla_notice_observe(ClaNotice *self, ClaSetup *setup, ClaView view)
{
    g_return_if_fail(CLA_IS_NOTICE(self));

    g_autofree char *action = g_strconcat("win.", cla_views[view].action, NULL);

    self->setup = g_object_ref(setup);
    self->view = view;
    gtk_button_set_label(self->start, _(cla_views[view].verb));
    gtk_actionable_set_action_name(GTK_ACTIONABLE(self->start), action);
    cla_context_list_set_view(self->contexts, view);
    cla_context_list_observe(self->contexts, cla_setup_get_controller(setup));
    if (cla_views[view].takes_options)
        cla_input_list_observe(self->inputs,
                               cla_setup_get_inputs(setup, cla_views[view].takes_kernels
                                                               ? CLA_INPUT_KERNEL
                                                               : CLA_INPUT_MATRIX));
    CLA_OBSERVE(setup, "changed", update, self);
    CLA_OBSERVE(cla_setup_get_controller(setup), "changed", update, self);
}

void cla_notice_append(ClaNotice *self, GtkWidget *widget)
{
    g_return_if_fail(CLA_IS_NOTICE(self));

    g_object_bind_property(self->start, "visible", widget, "visible", G_BINDING_DEFAULT);
    gtk_box_append(GTK_BOX(gtk_widget_get_parent(GTK_WIDGET(self->start))), widget);
}

static void dispose(GObject *object)
{
    g_clear_object(&CLA_NOTICE(object)->setup);
    G_OBJECT_CLASS(cla_notice_parent_class)->dispose(object);
}

static void cla_notice_class_init(ClaNoticeClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = dispose;
    gtk_widget_class_set_template_from_resource(widget_class, CLA_UI_RESOURCE("notice.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaNotice, page);
    gtk_widget_class_bind_template_child(widget_class, ClaNotice, choices);
    gtk_widget_class_bind_template_child(widget_class, ClaNotice, contexts);
    gtk_widget_class_bind_template_child(widget_class, ClaNotice, inputs);
    gtk_widget_class_bind_template_child(widget_class, ClaNotice, preview);
    gtk_widget_class_bind_template_child(widget_class, ClaNotice, start);
    gtk_widget_class_bind_template_child(widget_class, ClaNotice, again);
    gtk_widget_class_bind_template_child(widget_class, ClaNotice, cause);
    gtk_widget_class_bind_template_callback(widget_class, update);
}

static void cla_notice_init(ClaNotice *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
