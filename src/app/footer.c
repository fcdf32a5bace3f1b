#include "app/footer.h"

#include "app/widgets/widgets.h"
#include "base/text.h"

#include <glib/gi18n.h>

struct _ClaFooter {
    GtkBox parent;
    GtkProgressBar *bar;
    GtkLabel *status;
    GtkWidget *skip;
};

G_DEFINE_FINAL_TYPE(ClaFooter, cla_footer, GTK_TYPE_BOX)

static char *describe_stall(const ClaRunState *state)
{
    g_autofree char *silent = cla_text_duration(state->stall.seconds);
    g_autofree char *allowed = cla_text_duration(state->stall.allowed);
    const ClaContext *context = state->stall.remote ? state->stall.remote : state->busy;
    g_autofree char *label = context ? cla_context_label_with_host(context) : NULL;

    return g_strdup_printf(_("%s has not answered for %s. It is given %s."),
                           label ? label : _("An SDK"), silent, allowed);
}

void cla_footer_show(ClaFooter *self, const ClaRunState *state, const ClaPreview *preview)
{
    g_return_if_fail(CLA_IS_FOOTER(self));

    g_autofree char *stall = state->stall.seconds > 0 ? describe_stall(state) : NULL;
    gboolean blocked = state->phase == CLA_PHASE_IDLE && !preview->plan && *preview->text;
    const char *text = state->status && !blocked ? state->status : preview->text;

    if (stall)
        text = stall;
    cla_widgets_set_line(self->status, text);
    if (stall || blocked)
        gtk_widget_add_css_class(GTK_WIDGET(self->status), "warning");
    else
        gtk_widget_remove_css_class(GTK_WIDGET(self->status), "warning");
    gtk_progress_bar_set_fraction(self->bar, MAX(state->fraction, 0));
    gtk_widget_set_visible(GTK_WIDGET(self->bar), state->status && state->fraction >= 0);
    gtk_widget_set_visible(self->skip, state->stall.skippable);
    gtk_widget_set_visible(GTK_WIDGET(self), *text != '\0');
}

static void cla_footer_class_init(ClaFooterClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    gtk_widget_class_set_template_from_resource(widget_class, CLA_UI_RESOURCE("footer.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaFooter, bar);
    gtk_widget_class_bind_template_child(widget_class, ClaFooter, status);
    gtk_widget_class_bind_template_child(widget_class, ClaFooter, skip);
}

static void cla_footer_init(ClaFooter *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
