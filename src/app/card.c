#include "app/card.h"

#include "app/widgets.h"
#include "chart/bars.h"
#include "core/text.h"

#include <glib/gi18n.h>

#define BAR_SPACING 3

struct _ClaCard {
    GtkFlowBoxChild parent;
    GtkLabel *title;
    GtkDrawingArea *chart;
    GtkLabel *caption;
    ClaOutcome *outcome;
    const ClaTopic *topic;
    char *spoken; /* what the chart shows, in words */
};

G_DEFINE_FINAL_TYPE(ClaCard, cla_card, GTK_TYPE_FLOW_BOX_CHILD)

static void draw(GtkDrawingArea *area, cairo_t *cr, G_GNUC_UNUSED int width,
                 G_GNUC_UNUSED int height, gpointer data)
{
    ClaCard *self = data;
    ClaCanvas canvas = cla_widgets_canvas(area, cr, self->outcome->run->system);

    cla_bars_draw(&canvas, self->topic);
}

/* "GB/s · at 16Mi · too close to call" */
static char *compose_caption(const ClaTopic *topic)
{
    GString *text = g_string_new(topic->benchmark->unit);
    gboolean close = FALSE;
    gint64 last_size = 0;
    guint flags = 0;

    for (guint i = 0; i < topic->headlines->len; i++) {
        const ClaStanding *standing = topic->headlines->pdata[i];
        g_autofree char *size = cla_text_size(standing->size);

        if (standing->size != last_size)
            g_string_append_printf(text, i == 0 ? _(" at %s") : ", %s", size);
        last_size = standing->size;
        close |= standing->close;
        for (guint j = 0; j < standing->rows->len; j++) {
            const ClaRow *row = standing->rows->pdata[j];

            flags |= row->attempt->size == standing->size ? row->flags : 0;
        }
    }
    if (topic->benchmark->per_second > 0)
        g_string_append_printf(text, " · %s", _("lower is better"));
    if (close)
        g_string_append_printf(text, " · %s", _("too close to call"));

    g_autofree char *names =
        cla_name_join_bits(cla_flag_names, flags & ~CLA_FLAG_CLOCK_MISMATCH, " · ");
    if (*names)
        g_string_append_printf(text, " · %s", names);
    return g_string_free(text, FALSE);
}

static char *speak(const ClaSystem *system, const ClaTopic *topic)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < topic->headlines->len; i++) {
        const ClaStanding *standing = topic->headlines->pdata[i];

        for (guint j = 0; j < standing->rows->len; j++) {
            const ClaRow *row = standing->rows->pdata[j];
            g_autofree char *name = cla_canvas_name(system, row->context);
            g_autofree char *caption = cla_bars_caption(standing, row);

            g_string_append_printf(text, "%s%s: %s", text->len ? "; " : "", name, caption);
        }
    }
    return g_string_free(text, FALSE);
}

static void set_line(GtkLabel *label, const char *text)
{
    if (!g_str_equal(gtk_label_get_text(label), text)) {
        gtk_label_set_text(label, text);
        gtk_widget_set_tooltip_text(GTK_WIDGET(label), text);
    }
}

void cla_card_set_topic(ClaCard *self, ClaOutcome *outcome, const ClaTopic *topic)
{
    g_autofree char *title = cla_topic_title(topic);
    g_autofree char *caption = compose_caption(topic);
    g_autofree char *spoken = speak(outcome->run->system, topic);

    cla_outcome_set(&self->outcome, outcome);
    self->topic = topic;
    set_line(self->title, title);
    set_line(self->caption, caption);
    /* Drawing takes time from the cores that are being measured. */
    if (g_strcmp0(self->spoken, spoken) == 0)
        return;

    g_autoptr(PangoLayout) line = gtk_widget_create_pango_layout(GTK_WIDGET(self), "0");
    int height = 0;

    pango_layout_get_pixel_size(line, NULL, &height);
    gtk_drawing_area_set_content_height(self->chart,
                                        (int) cla_bars_count(topic) * (height + BAR_SPACING));
    gtk_widget_queue_draw(GTK_WIDGET(self->chart));
    cla_widgets_name(self, title);
    cla_widgets_name(self->chart, spoken);
    cla_text_take(&self->spoken, g_steal_pointer(&spoken));
}

const ClaTopic *cla_card_get_topic(ClaCard *self)
{
    return self->topic;
}

static void finalize(GObject *object)
{
    cla_outcome_set(&CLA_CARD(object)->outcome, NULL);
    g_free(CLA_CARD(object)->spoken);
    G_OBJECT_CLASS(cla_card_parent_class)->finalize(object);
}

static void cla_card_class_init(ClaCardClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = finalize;
    gtk_widget_class_set_template_from_resource(widget_class, CLA_UI_RESOURCE("card.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaCard, title);
    gtk_widget_class_bind_template_child(widget_class, ClaCard, chart);
    gtk_widget_class_bind_template_child(widget_class, ClaCard, caption);
}

static void cla_card_init(ClaCard *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_drawing_area_set_draw_func(self->chart, draw, self, NULL);
}
