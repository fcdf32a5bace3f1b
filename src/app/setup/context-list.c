#include "app/setup/context-list.h"

#include "app/settings.h"
#include "app/setup/choices.h"
#include "app/widgets/drawing.h"
#include "app/widgets/widgets.h"
#include "base/text.h"
#include "present/text/install-hints.h"

#include <glib/gi18n.h>

typedef struct {
    const ClaContext *context;
    GtkCheckButton *check;
    GtkWidget *swatch;
} Entry;

struct _ClaContextList {
    GtkBox parent;
    const ClaRunState *state;
    ClaSystem *system;
    GArray *entries;
    gboolean for_stress;
};

G_DEFINE_FINAL_TYPE(ClaContextList, cla_context_list, GTK_TYPE_BOX)

#define FOR_EACH_ENTRY(entry, self)                                                                \
    for (const Entry *entry = (Entry *) (self)->entries->data;                                     \
         entry < (Entry *) (self)->entries->data + (self)->entries->len; entry++)

static void draw_swatch(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    ClaContextList *self = data;
    ClaCanvas canvas = cla_drawing_canvas(area, cr, self->system);

    FOR_EACH_ENTRY (entry, self) {
        if (entry->swatch == GTK_WIDGET(area)) {
            cla_canvas_use_colour(&canvas, entry->context, 1);
            cla_canvas_marker(&canvas, entry->context, width / 2.0, height / 2.0, TRUE);
        }
    }
}

static gboolean is_ticked(const ClaContextList *self, const ClaContext *context)
{
    return self->for_stress ? cla_choices_stress_context(self->system, context)
                            : cla_choices_have_context(context);
}

static void on_toggled(ClaContextList *self, GtkCheckButton *check)
{
    gboolean ticked = gtk_check_button_get_active(check);

    FOR_EACH_ENTRY (entry, self) {
        if (entry->check == check && self->for_stress)
            cla_choices_set_stressed(self->system, entry->context, ticked);
        else if (entry->check == check)
            cla_choices_set_context(entry->context, ticked);
    }
}

static void show_choices(ClaContextList *self)
{
    FOR_EACH_ENTRY (entry, self)
        gtk_check_button_set_active(entry->check, is_ticked(self, entry->context));
}

void cla_context_list_set_view(ClaContextList *self, ClaView view)
{
    g_return_if_fail(CLA_IS_CONTEXT_LIST(self));

    self->for_stress = cla_views[view].takes_duration;
    show_choices(self);
}

static GtkWidget *new_line(const char *text, const char *style)
{
    GtkWidget *label = cla_widgets_label(text, style);

    gtk_label_set_ellipsize(GTK_LABEL(label), PANGO_ELLIPSIZE_MIDDLE);
    gtk_widget_set_hexpand(label, TRUE);
    return label;
}

static void add_heading(ClaContextList *self, const char *text)
{
    GtkWidget *label = new_line(text, "heading");

    gtk_widget_set_margin_top(label, gtk_widget_get_first_child(GTK_WIDGET(self)) ? 12 : 0);
    gtk_widget_set_margin_bottom(label, 3);
    gtk_widget_set_tooltip_text(label, text);
    gtk_box_append(GTK_BOX(self), label);
}

static void add_context(ClaContextList *self, const ClaContext *context)
{
    const ClaSdk *sdk = cla_system_sdk(self->system, context->sdk);
    const char *advice = *sdk->detail ? cla_text_translate(sdk->detail) : NULL;
    g_autofree char *tooltip =
        g_strjoin("\n", context->id, context->device, context->platform_version,
                  sdk->registered ? advice : _("No .icd file names this SDK."), NULL);
    g_autofree char *name = cla_context_label_with_host(context);
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    Entry entry = {
        context,
        g_object_new(GTK_TYPE_CHECK_BUTTON, "child", content, "tooltip-text", tooltip, "hexpand",
                     TRUE, "active", is_ticked(self, context), NULL),
        g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", 20, "accessible-role",
                     GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL),
    };

    g_array_append_val(self->entries, entry);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(entry.swatch), draw_swatch, self, NULL);
    cla_widgets_name(entry.check, name);
    g_signal_connect_swapped(entry.check, "toggled", G_CALLBACK(on_toggled), self);
    gtk_box_append(GTK_BOX(content), entry.swatch);
    gtk_box_append(GTK_BOX(content), new_line(context->label, NULL));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(entry.check));
}

static void add_remark(ClaContextList *self, const char *id, const char *remark, const char *style)
{
    g_autofree char *text = g_strdup_printf("%s: %s", id, remark);
    GtkWidget *label = cla_widgets_paragraph(text, style);

    gtk_widget_add_css_class(label, "caption");
    gtk_widget_set_margin_bottom(label, 3);
    gtk_widget_set_tooltip_text(label, text);
    gtk_label_set_ellipsize(GTK_LABEL(label), PANGO_ELLIPSIZE_END);
    gtk_label_set_lines(GTK_LABEL(label), 4);
    gtk_box_append(GTK_BOX(self), label);
}

static void show_found(ClaContextList *self)
{
    const ClaSystem *system = self->state->found;
    char *const *pending = self->state->pending;
    const char *hardware = "";
    gboolean headed = FALSE;

    cla_widgets_empty(GTK_BOX(self));
    g_array_set_size(self->entries, 0);
    cla_record_set(&self->system, system);
    for (guint i = 0; i < system->contexts->len; i++) {
        const ClaContext *context = system->contexts->pdata[i];

        if (!g_str_equal(context->hardware, hardware)) {
            g_autofree char *type = g_ascii_strup(cla_device_type_names[context->device_type], -1);
            g_autofree char *heading =
                g_strjoin(" · ", context->hardware_name,
                          context->device_type <= CLA_DEVICE_GPU ? type : NULL, NULL);

            add_heading(self, heading);
            hardware = context->hardware;
        }
        add_context(self, context);
    }
    for (guint i = 0; i < system->unserved->len; i++) {
        const ClaGpu *gpu = system->unserved->pdata[i];
        g_autofree char *hint = cla_install_hints_for_gpu(system, gpu);
        GtkWidget *label = cla_widgets_paragraph(hint, "warning");

        add_heading(self, _("GPU without an SDK"));
        gtk_widget_add_css_class(label, "caption");
        gtk_box_append(GTK_BOX(self), label);
    }
    for (guint i = 0; i < system->remotes->len; i++) {
        const ClaRemote *remote = system->remotes->pdata[i];

        if (!*remote->problem)
            continue;
        add_heading(self, remote->name);
        add_remark(self, _("Not usable"), remote->problem, "warning");
    }
    if (pending && *pending)
        add_heading(self, _("Still asking"));
    for (; pending && *pending; pending++)
        add_remark(self, *pending, _("No answer yet."), "dim-label");
    for (guint i = 0; i < system->sdks->len; i++) {
        const ClaSdk *sdk = system->sdks->pdata[i];

        if (sdk->status == CLA_STATUS_OK)
            continue;
        if (!headed)
            add_heading(self, _("Other SDKs, not usable here"));
        headed = TRUE;
        add_remark(self, sdk->id, cla_text_translate(sdk->detail),
                   cla_status_is_misbehaviour(sdk->status) ? "error" : "dim-label");
    }
    gtk_widget_set_visible(GTK_WIDGET(self), gtk_widget_get_first_child(GTK_WIDGET(self)) != NULL);
}

void cla_context_list_observe(ClaContextList *self, ClaRunController *controller)
{
    g_return_if_fail(CLA_IS_CONTEXT_LIST(self));

    self->state = cla_run_controller_get_state(controller);
    show_found(self);
    CLA_OBSERVE(controller, "sdks-found", show_found, self);
    CLA_OBSERVE(cla_settings_get_default(), "changed", show_choices, self);
}

static void dispose(GObject *object)
{
    g_array_set_size(CLA_CONTEXT_LIST(object)->entries, 0);
    G_OBJECT_CLASS(cla_context_list_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    ClaContextList *self = CLA_CONTEXT_LIST(object);

    cla_record_unref(self->system);
    g_array_unref(self->entries);
    G_OBJECT_CLASS(cla_context_list_parent_class)->finalize(object);
}

static void cla_context_list_class_init(ClaContextListClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    G_OBJECT_CLASS(class)->dispose = dispose;
}

static void cla_context_list_init(ClaContextList *self)
{
    self->system = cla_system_new();
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
    gtk_widget_add_css_class(GTK_WIDGET(self), "card");
    gtk_widget_add_css_class(GTK_WIDGET(self), "padded");
    self->entries = g_array_new(FALSE, FALSE, sizeof(Entry));
}
