#include "app/setup/matrix-row.h"

#include "app/widgets/drawing.h"
#include "app/widgets/widgets.h"
#include "base/text.h"
#include "present/chart/sparsity.h"

#include <glib/gi18n.h>

struct _ClaMatrixRow {
    GtkBox parent;
    GtkDrawingArea *picture;
    GtkLabel *title;
    GtkLabel *facts;
    GCancellable *reading;
    ClaMatrix *matrix;
};

G_DEFINE_FINAL_TYPE(ClaMatrixRow, cla_matrix_row, GTK_TYPE_BOX)

static void draw(GtkDrawingArea *area, cairo_t *cr, G_GNUC_UNUSED int width,
                 G_GNUC_UNUSED int height, gpointer data)
{
    ClaCanvas canvas = cla_drawing_canvas(area, cr, NULL);

    cla_sparsity_draw(&canvas, &CLA_MATRIX_ROW(data)->matrix->density);
}

static void remove_row(ClaMatrixRow *self)
{
    g_object_ref(self);
    gtk_box_remove(GTK_BOX(gtk_widget_get_parent(GTK_WIDGET(self))), GTK_WIDGET(self));
    g_signal_emit_by_name(self, "changed");
    g_object_unref(self);
}

static void show_matrix(ClaMatrixRow *self)
{
    const ClaMatrixInfo *info = self->matrix->info;
    g_autofree char *facts = g_strdup_printf(
        _("%'zu × %'zu\n%'zu entries\n%'zu to %'zu in a row, median %'zu"), (gsize) info->rows,
        (gsize) info->cols, (gsize) info->nnz, (gsize) info->shortest_row,
        (gsize) info->longest_row, (gsize) info->median_row);

    gtk_label_set_text(self->title, info->name);
    gtk_label_set_text(self->facts, facts);
    gtk_drawing_area_set_draw_func(self->picture, draw, self, NULL);
    g_signal_emit_by_name(self, "changed");
}

static void on_loaded(G_GNUC_UNUSED GObject *source, GAsyncResult *result, gpointer data)
{
    g_autoptr(GError) error = NULL;
    ClaMatrix *matrix = cla_matrix_load_finish(result, &error);

    /* Only the row's end cancels the reading. */
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    CLA_MATRIX_ROW(data)->matrix = matrix;
    if (matrix) {
        show_matrix(data);
    } else {
        cla_widgets_alert(data, _("Could Not Read the Matrix"), error);
        remove_row(data);
    }
}

GtkWidget *cla_matrix_row_new(const char *path)
{
    ClaMatrixRow *self = g_object_new(cla_matrix_row_get_type(), NULL);
    g_autofree char *shown = cla_text_line(path);
    g_autofree char *name = g_path_get_basename(shown);

    gtk_label_set_text(self->title, name);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->title), shown);
    cla_matrix_load_async(path, self->reading, on_loaded, self);
    return GTK_WIDGET(self);
}

ClaMatrix *cla_matrix_row_get_matrix(ClaMatrixRow *self)
{
    g_return_val_if_fail(CLA_IS_MATRIX_ROW(self), NULL);

    return self->matrix;
}

static void unroot(GtkWidget *widget)
{
    g_cancellable_cancel(CLA_MATRIX_ROW(widget)->reading);
    GTK_WIDGET_CLASS(cla_matrix_row_parent_class)->unroot(widget);
}

static void finalize(GObject *object)
{
    ClaMatrixRow *self = CLA_MATRIX_ROW(object);

    g_object_unref(self->reading);
    g_clear_pointer(&self->matrix, cla_matrix_unref);
    G_OBJECT_CLASS(cla_matrix_row_parent_class)->finalize(object);
}

static void cla_matrix_row_class_init(ClaMatrixRowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = finalize;
    widget_class->unroot = unroot;
    cla_widgets_add_changed_signal(class);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                CLA_UI_RESOURCE("setup/matrix-row.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaMatrixRow, picture);
    gtk_widget_class_bind_template_child(widget_class, ClaMatrixRow, title);
    gtk_widget_class_bind_template_child(widget_class, ClaMatrixRow, facts);
    gtk_widget_class_bind_template_callback(widget_class, remove_row);
}

static void cla_matrix_row_init(ClaMatrixRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->reading = g_cancellable_new();
}
