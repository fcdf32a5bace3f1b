#include "app/widgets/read-outs.h"

#include "app/widgets/widgets.h"

static GtkWidget *find_tile(GtkWidget *box, guint index)
{
    CLA_FOR_EACH_CHILD (tile, box)
        if (index-- == 0)
            return tile;
    return NULL;
}

static GtkWidget *add_tile(GtkWidget *box)
{
    GtkBox *tile = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand",
                                TRUE, "accessible-role", GTK_ACCESSIBLE_ROLE_GROUP, NULL);

    gtk_box_append(tile, cla_widgets_label("", "dim-label"));
    gtk_box_append(tile, cla_widgets_label("", "figure"));
    gtk_widget_set_parent(GTK_WIDGET(tile), box);
    return GTK_WIDGET(tile);
}

void cla_read_outs_set(GtkWidget *box, guint index, const char *title, const char *value,
                       gboolean alarms)
{
    g_return_if_fail(GTK_IS_WIDGET(box));

    GtkWidget *tile = find_tile(box, index);
    g_autofree char *name = g_strdup_printf("%s: %s", title, value);

    tile = tile ? tile : add_tile(box);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_first_child(tile)), title);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(tile)), value);
    gtk_widget_set_css_classes(
        tile, (const char *[]){"card", "read-out", "numeric", alarms ? "error" : NULL, NULL});
    cla_widgets_name(tile, name);
}

void cla_read_outs_truncate(GtkWidget *box, guint first)
{
    g_return_if_fail(GTK_IS_WIDGET(box));

    for (GtkWidget *tile; (tile = find_tile(box, first));)
        gtk_widget_unparent(tile);
}
