#include "app/overview/card-view.h"

#include "app/widgets/drawing.h"
#include "app/widgets/widgets.h"
#include "present/text/caption.h"

#define LEAST_WIDTH 200
#define NATURAL_WIDTH 900

/* Its children are a button for each place, in their order, which lie over the drawing. */
struct _ClaCardView {
    GtkWidget parent;
    ClaDocument *document;
    const ClaCard *card;
    ClaCardPart part;
};

G_DEFINE_FINAL_TYPE(ClaCardView, cla_card_view, GTK_TYPE_WIDGET)

/* On a button: the ClaRow that it opens, or NULL for all results. */
#define ROW_KEY "row"

static int find_line_height(GtkWidget *widget)
{
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, "0");
    int height = 0;

    pango_layout_get_pixel_size(layout, NULL, &height);
    return height;
}

static GArray *lay_out(GtkWidget *widget, int width)
{
    const ClaCardView *self = CLA_CARD_VIEW(widget);

    if (!self->card)
        return g_array_new(FALSE, FALSE, sizeof(ClaCardPlace));
    return cla_card_lay_out(self->card, self->part, width, find_line_height(widget));
}

static GtkSizeRequestMode get_request_mode(G_GNUC_UNUSED GtkWidget *widget)
{
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void measure(GtkWidget *widget, GtkOrientation orientation, int width, int *least,
                    int *natural, int *least_baseline, int *natural_baseline)
{
    *least_baseline = *natural_baseline = -1;
    if (orientation == GTK_ORIENTATION_HORIZONTAL) {
        *least = LEAST_WIDTH;
        *natural = NATURAL_WIDTH;
        return;
    }

    g_autoptr(GArray) places = lay_out(widget, width < 0 ? G_MAXSHORT : width);
    *least = *natural = (int) cla_card_places_height(places);
}

static void allocate(GtkWidget *widget, int width, G_GNUC_UNUSED int height,
                     G_GNUC_UNUSED int baseline)
{
    g_autoptr(GArray) places = lay_out(widget, width);
    GtkWidget *button = gtk_widget_get_first_child(widget);

    for (guint i = 0; i < places->len; i++, button = gtk_widget_get_next_sibling(button)) {
        cairo_rectangle_t area = g_array_index(places, ClaCardPlace, i).area;

        /* GTK wants every child measured before it is placed. */
        gtk_widget_measure(button, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
        gtk_widget_size_allocate(
            button,
            &(GtkAllocation){(int) area.x, (int) area.y, (int) area.width, (int) area.height}, -1);
    }
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    const ClaCardView *self = CLA_CARD_VIEW(widget);
    float width = (float) gtk_widget_get_width(widget);
    float height = (float) gtk_widget_get_height(widget);
    ClaCanvas canvas = cla_drawing_canvas(
        widget, gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, 0, width, height)),
        self->document->analysis->run->system);

    if (self->card)
        cla_card_draw(&canvas, self->card, self->part, find_line_height(widget));
    cairo_destroy(canvas.cr);
    GTK_WIDGET_CLASS(cla_card_view_parent_class)->snapshot(widget, snapshot);
}

static void on_clicked(ClaCardView *self, GObject *button)
{
    g_signal_emit_by_name(self, "show-figure", g_object_get_data(button, ROW_KEY));
}

static GtkWidget *add_button(ClaCardView *self)
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "has-frame", FALSE, NULL);

    gtk_widget_set_parent(button, GTK_WIDGET(self));
    CLA_OBSERVE(button, "clicked", on_clicked, self);
    return button;
}

/* All that is drawn of @line, for those who cannot see it. */
static char *speak(const ClaCardView *self, const ClaCardLine *line)
{
    gboolean tile = self->part == CLA_CARD_TILES;
    g_autofree char *share = cla_card_describe_share(self->card, line);
    GString *text = g_string_new(line->name);

    for (guint i = 0; i < line->entries->len; i++) {
        const ClaCardEntry *entry = cla_card_entry(line, i);

        if (!*entry->text || (tile && i != line->best))
            continue;
        g_string_append_printf(text, "; %s: %s", self->card->headings[i], entry->text);
        if (*entry->remark)
            g_string_append_printf(text, ", %s", entry->remark);
    }
    if (tile && *share)
        g_string_append_printf(text, ", %s", share);
    return g_string_free(text, FALSE);
}

static void fill_button(const ClaCardView *self, GtkWidget *button, const ClaCardLine *line)
{
    const ClaRow *row = cla_card_entry(line, line->best)->row;
    g_autofree char *name = speak(self, line);
    g_autofree char *read_out =
        row ? cla_caption_read_out(self->document->analysis->run->system, row) : NULL;

    cla_widgets_name(button, name);
    gtk_widget_set_tooltip_text(button, read_out);
    g_object_set_data(G_OBJECT(button), ROW_KEY, (gpointer) row);
}

static void remove_from(GtkWidget *button)
{
    while (button) {
        GtkWidget *next = gtk_widget_get_next_sibling(button);

        gtk_widget_unparent(button);
        button = next;
    }
}

void cla_card_view_set(ClaCardView *self, ClaDocument *document, const ClaCard *card,
                       ClaCardPart part)
{
    g_return_if_fail(CLA_IS_CARD_VIEW(self));

    GtkWidget *widget = GTK_WIDGET(self);
    GtkWidget *button = gtk_widget_get_first_child(widget);

    cla_document_set(&self->document, document);
    self->card = card;
    self->part = part;

    g_autoptr(GArray) places = lay_out(widget, NATURAL_WIDTH);
    for (guint i = 0; i < places->len; i++, button = gtk_widget_get_next_sibling(button)) {
        button = button ? button : add_button(self);
        fill_button(self, button, g_array_index(places, ClaCardPlace, i).line);
    }
    remove_from(button);
    gtk_widget_set_visible(widget, places->len > 0);
    gtk_widget_queue_resize(widget);
}

static void dispose(GObject *object)
{
    CLA_CARD_VIEW(object)->card = NULL;
    remove_from(gtk_widget_get_first_child(GTK_WIDGET(object)));
    cla_document_set(&CLA_CARD_VIEW(object)->document, NULL);
    G_OBJECT_CLASS(cla_card_view_parent_class)->dispose(object);
}

static void cla_card_view_class_init(ClaCardViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = dispose;
    widget_class->get_request_mode = get_request_mode;
    widget_class->measure = measure;
    widget_class->size_allocate = allocate;
    widget_class->snapshot = snapshot;
    gtk_widget_class_set_css_name(widget_class, "cardview");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
    g_signal_new("show-figure", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void cla_card_view_init(ClaCardView *self)
{
    gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
}
