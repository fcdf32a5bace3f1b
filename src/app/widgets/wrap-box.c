#include "app/widgets/wrap-box.h"

#include "app/widgets/widgets.h"

#define GAP 6

struct _ClaWrapBox {
    GtkWidget parent;
};

G_DEFINE_FINAL_TYPE(ClaWrapBox, cla_wrap_box, GTK_TYPE_WIDGET)

typedef struct {
    GtkWidget *child;
    int width;
    gboolean expands;
} Place;

/* Fills @line from @child on, and returns the child that begins the next line. */
static GtkWidget *fill_line(GArray *line, GtkWidget *child, int room)
{
    int left = room + GAP;
    int expanding = 0;

    g_array_set_size(line, 0);
    for (; child; child = gtk_widget_get_next_sibling(child)) {
        Place place = {child, 0, gtk_widget_compute_expand(child, GTK_ORIENTATION_HORIZONTAL)};
        int least = 0;

        if (!gtk_widget_should_layout(child))
            continue;
        gtk_widget_measure(child, GTK_ORIENTATION_HORIZONTAL, -1, &least, &place.width, NULL, NULL);
        place.width = MAX(MIN(place.width, room), least);
        if (line->len > 0 && place.width + GAP > left)
            break;
        left -= place.width + GAP;
        expanding += place.expands;
        g_array_append_val(line, place);
    }
    for (guint i = 0; i < line->len; i++)
        if (g_array_index(line, Place, i).expands) {
            int share = MAX(left, 0) / MAX(expanding, 1);

            g_array_index(line, Place, i).width += share;
            left -= share;
            expanding--;
        }
    return child;
}

static int measure_line(const GArray *line)
{
    int most = 0;

    for (guint i = 0; i < line->len; i++) {
        const Place *place = &g_array_index(line, Place, i);
        int height = 0;

        gtk_widget_measure(place->child, GTK_ORIENTATION_VERTICAL, place->width, NULL, &height,
                           NULL, NULL);
        most = MAX(most, height);
    }
    return most;
}

/* Returns the height that it takes. */
static int lay_out(GtkWidget *widget, int room, gboolean allocates)
{
    g_autoptr(GArray) line = g_array_new(FALSE, FALSE, sizeof(Place));
    GtkAllocation area = {0};

    for (GtkWidget *next = gtk_widget_get_first_child(widget); next;) {
        next = fill_line(line, next, room);
        area.x = 0;
        area.height = measure_line(line);
        for (guint i = 0; allocates && i < line->len; i++) {
            area.width = g_array_index(line, Place, i).width;
            gtk_widget_size_allocate(g_array_index(line, Place, i).child, &area, -1);
            area.x += area.width + GAP;
        }
        area.y += area.height + GAP;
    }
    return MAX(area.y - GAP, 0);
}

static void measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                    int *natural, G_GNUC_UNUSED int *minimum_baseline,
                    G_GNUC_UNUSED int *natural_baseline)
{
    int widest = 0;
    int whole = 0;

    CLA_FOR_EACH_CHILD (child, widget) {
        int least = 0;
        int width = 0;

        if (!gtk_widget_should_layout(child))
            continue;
        gtk_widget_measure(child, GTK_ORIENTATION_HORIZONTAL, -1, &least, &width, NULL, NULL);
        widest = MAX(widest, least);
        whole += width + (whole ? GAP : 0);
    }
    if (orientation == GTK_ORIENTATION_VERTICAL)
        widest = whole = lay_out(widget, for_size < 0 ? whole : for_size, FALSE);
    *minimum = widest;
    *natural = whole;
}

static void size_allocate(GtkWidget *widget, int width, G_GNUC_UNUSED int height,
                          G_GNUC_UNUSED int baseline)
{
    lay_out(widget, width, TRUE);
}

static GtkSizeRequestMode get_request_mode(G_GNUC_UNUSED GtkWidget *widget)
{
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void dispose(GObject *object)
{
    for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(object)));)
        gtk_widget_unparent(child);
    G_OBJECT_CLASS(cla_wrap_box_parent_class)->dispose(object);
}

static void cla_wrap_box_class_init(ClaWrapBoxClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = dispose;
    widget_class->measure = measure;
    widget_class->size_allocate = size_allocate;
    widget_class->get_request_mode = get_request_mode;
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void cla_wrap_box_init(G_GNUC_UNUSED ClaWrapBox *self)
{
}
