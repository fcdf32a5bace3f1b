#include "app/detail.h"

#include "app/failures.h"
#include "app/tables.h"
#include "app/widgets.h"
#include "chart/bars.h"
#include "chart/curves.h"
#include "core/text.h"

#include <glib/gi18n.h>

struct _ClaDetail {
    GtkBox parent;
    GtkLabel *title;
    GtkLabel *summary;
    GtkToggleButton *logarithmic;
    GtkToggleButton *chart_button;
    GtkToggleButton *formats_button;
    GtkStack *stack;
    GtkWidget *chart;
    GtkWidget *scroller;
    AdwBin *table;

    ClaOutcome *outcome;
    const ClaTopic *topic;
    GArray *spots;      /* of the last drawing; NULL until there is one of this topic */
    GHashTable *hidden; /* the ids of the contexts that are switched off in the legend */
};

G_DEFINE_FINAL_TYPE(ClaDetail, cla_detail, GTK_TYPE_BOX)

/* With one size for each context there is no curve to draw. */
static gboolean has_sweep(const ClaTopic *topic)
{
    return topic->standings->len > topic->headlines->len;
}

static void draw(GtkDrawingArea *area, cairo_t *cr, G_GNUC_UNUSED int width,
                 G_GNUC_UNUSED int height, gpointer data)
{
    ClaDetail *self = data;
    g_autofree char **hidden = (char **) g_hash_table_get_keys_as_array(self->hidden, NULL);

    if (!self->topic)
        return;

    ClaCanvas canvas = cla_widgets_canvas(area, cr, self->outcome->run->system);
    g_clear_pointer(&self->spots, g_array_unref);
    if (has_sweep(self->topic))
        self->spots = cla_curves_draw(&canvas, self->topic,
                                      gtk_toggle_button_get_active(self->logarithmic), hidden);
    else
        cla_bars_draw(&canvas, self->topic);
}

static char *describe_point(const ClaSystem *system, const ClaRow *row)
{
    g_autofree char *name = cla_canvas_name(system, row->context);
    g_autofree char *size = cla_text_size(row->attempt->size);
    g_autofree char *figure = cla_text_figure(row->value);
    g_autofree char *seconds = cla_text_seconds(row->seconds);
    GString *text = g_string_new(NULL);

    g_string_printf(text, _("%s at %s\n"), name, size);
    if (row->status == CLA_STATUS_OK)
        g_string_append_printf(text, _("%s %s ±%.0f%%, %s each"), figure, row->benchmark->unit,
                               50 * row->spread, seconds);
    else
        g_string_append_printf(text, _("%s. Click for details."), cla_status_label(row->status));
    for (guint bit = 0; cla_flag_names[bit]; bit++)
        if (row->flags & ~CLA_FLAG_CLOCK_MISMATCH & (1U << bit))
            g_string_append_printf(text, "\n%s", cla_flag_explanation(1U << bit));
    return g_string_free(text, FALSE);
}

static gboolean read_out(ClaDetail *self, int x, int y, G_GNUC_UNUSED gboolean by_keyboard,
                         GtkTooltip *tooltip)
{
    const ClaSpot *spot = self->spots ? cla_curves_find(self->spots, x, y) : NULL;

    if (!spot)
        return FALSE;

    g_autofree char *text = spot->row ? describe_point(self->outcome->run->system, spot->row)
                                      : g_strdup_printf(_("Show or hide %s"), spot->context->id);
    gtk_tooltip_set_text(tooltip, text);
    return TRUE;
}

static void on_click(ClaDetail *self, G_GNUC_UNUSED int presses, double x, double y)
{
    const ClaSpot *spot = self->spots ? cla_curves_find(self->spots, x, y) : NULL;

    if (spot && spot->row && cla_status_is_misbehaviour(spot->row->status)) {
        cla_failures_show(self, &spot->row, 1);
    } else if (spot && !spot->row) {
        if (!g_hash_table_remove(self->hidden, spot->context->id))
            g_hash_table_add(self->hidden, g_strdup(spot->context->id));
        gtk_widget_queue_draw(self->chart);
    }
}

static void update_view(ClaDetail *self)
{
    gboolean charted = gtk_toggle_button_get_active(self->chart_button);
    gboolean formats = gtk_toggle_button_get_active(self->formats_button);

    if (!self->topic)
        return;

    g_autofree char *topic_title = cla_topic_title(self->topic);
    g_autofree char *title = g_strdup_printf("%s (%s)", topic_title, self->topic->benchmark->unit);

    gtk_label_set_text(self->title, formats ? _("Sparse formats") : title);
    gtk_label_set_text(self->summary,
                       formats ? _("Bandwidth counts the bytes of CSR, whatever the format stores.")
                               : self->topic->benchmark->summary);
    gtk_widget_set_visible(GTK_WIDGET(self->logarithmic), charted && has_sweep(self->topic));
    gtk_stack_set_visible_child(self->stack, charted ? self->chart : self->scroller);
    gtk_widget_queue_draw(self->chart);
    adw_bin_set_child(self->table, charted   ? NULL
                                   : formats ? cla_tables_new_formats(self->outcome)
                                             : cla_tables_new_sweep(self->outcome, self->topic));
}

static gboolean shows_the_same(const ClaTopic *a, const ClaTopic *b)
{
    for (guint i = 0; i < MIN(a->rows->len, b->rows->len); i++)
        if (((ClaRow *) a->rows->pdata[i])->attempt != ((ClaRow *) b->rows->pdata[i])->attempt)
            return FALSE;
    return a->rows->len == b->rows->len;
}

void cla_detail_set_topic(ClaDetail *self, ClaOutcome *outcome, const ClaTopic *topic)
{
    gboolean has_formats = outcome->rankings->len > 0 && *topic->benchmark->format;

    gtk_widget_set_visible(GTK_WIDGET(self->formats_button), has_formats);
    /* Drawing takes time from the cores that are being measured. */
    if (self->topic && shows_the_same(self->topic, topic) && !has_formats)
        return;
    g_clear_pointer(&self->spots, g_array_unref);
    cla_outcome_set(&self->outcome, outcome);
    self->topic = topic;
    if (!has_formats && gtk_toggle_button_get_active(self->formats_button))
        gtk_toggle_button_set_active(self->chart_button, TRUE);
    update_view(self);
}

static void finalize(GObject *object)
{
    ClaDetail *self = CLA_DETAIL(object);

    cla_outcome_set(&self->outcome, NULL);
    g_clear_pointer(&self->spots, g_array_unref);
    g_hash_table_unref(self->hidden);
    G_OBJECT_CLASS(cla_detail_parent_class)->finalize(object);
}

static void cla_detail_class_init(ClaDetailClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = finalize;
    gtk_widget_class_set_template_from_resource(widget_class, CLA_UI_RESOURCE("detail.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaDetail, title);
    gtk_widget_class_bind_template_child(widget_class, ClaDetail, summary);
    gtk_widget_class_bind_template_child(widget_class, ClaDetail, logarithmic);
    gtk_widget_class_bind_template_child(widget_class, ClaDetail, chart_button);
    gtk_widget_class_bind_template_child(widget_class, ClaDetail, formats_button);
    gtk_widget_class_bind_template_child(widget_class, ClaDetail, stack);
    gtk_widget_class_bind_template_child(widget_class, ClaDetail, chart);
    gtk_widget_class_bind_template_child(widget_class, ClaDetail, scroller);
    gtk_widget_class_bind_template_child(widget_class, ClaDetail, table);
    gtk_widget_class_bind_template_callback(widget_class, update_view);
    gtk_widget_class_bind_template_callback(widget_class, read_out);
    gtk_widget_class_bind_template_callback(widget_class, on_click);
}

static void cla_detail_init(ClaDetail *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->hidden = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->chart), draw, self, NULL);
}
