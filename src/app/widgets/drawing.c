#include "app/widgets/drawing.h"

#include "app/widgets/widgets.h"

ClaCanvas cla_drawing_canvas(gpointer area, cairo_t *cr, const ClaSystem *system)
{
    GtkWidget *widget = GTK_WIDGET(area);

    return (ClaCanvas){
        .cr = cr,
        .width = gtk_widget_get_width(widget),
        .height = gtk_widget_get_height(widget),
        .dark = adw_style_manager_get_dark(adw_style_manager_get_default()),
        .font = pango_context_get_font_description(gtk_widget_get_pango_context(widget)),
        .system = system,
    };
}
