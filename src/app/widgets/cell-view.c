#include "app/widgets/cell-view.h"

#include "app/widgets/widgets.h"

#define LINE_KEY "line"
#define COLUMN_KEY "column"

/* GTK makes widgets for about this many lines, which would hold up the main loop if they came all
 * at once. */
#define BUILT_LINES 256
#define CELLS_AT_ONCE 48

struct _ClaCellView {
    AdwBin parent;
    const ClaCellMaker *maker;
    gpointer data;
    GtkColumnView *view;
    GtkStringList *model; /* cells go by position, so only its length matters */
    GHashTable *items;    /* the GtkListItem objects that are bound */
    guint lines;
    guint columns;
    guint filling; /* the callback that adds some lines in each frame */
};

G_DEFINE_FINAL_TYPE(ClaCellView, cla_cell_view, ADW_TYPE_BIN)

void cla_cell_view_locate(GtkWidget *cell, guint *line, guint *column)
{
    *line = GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(cell), LINE_KEY));
    *column = GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(cell), COLUMN_KEY));
}

/* The widget of the line that holds @widget; or NULL. */
static GtkWidget *find_line(GtkWidget *widget)
{
    while (widget && !GTK_IS_LIST_VIEW(gtk_widget_get_parent(widget)))
        widget = gtk_widget_get_parent(widget);
    return widget;
}

static void fill_item(const ClaCellView *self, GtkListItem *item)
{
    GtkWidget *cell = gtk_list_item_get_child(item);
    guint line = 0;
    guint column = 0;

    g_object_set_data(G_OBJECT(cell), LINE_KEY, GUINT_TO_POINTER(gtk_list_item_get_position(item)));
    cla_cell_view_locate(cell, &line, &column);
    if (line >= self->lines || column >= self->columns)
        return;
    self->maker->fill(cell, line, column, self->data);
    if (column == 0 && find_line(cell)) {
        g_autofree char *name = self->maker->speak(line, self->data);

        cla_widgets_name(find_line(cell), name);
    }
}

static void set_up_item(GObject *factory, GtkListItem *item, ClaCellView *self)
{
    gpointer column = g_object_get_data(factory, COLUMN_KEY);
    GtkWidget *cell = self->maker->create(GPOINTER_TO_UINT(column), self->data);

    g_object_set_data(G_OBJECT(cell), COLUMN_KEY, column);
    gtk_list_item_set_activatable(item, FALSE);
    gtk_list_item_set_child(item, cell);
}

static void bind_item(ClaCellView *self, GtkListItem *item)
{
    g_hash_table_add(self->items, item);
    fill_item(self, item);
}

static void unbind_item(ClaCellView *self, GtkListItem *item)
{
    g_hash_table_remove(self->items, item);
}

static void add_column(ClaCellView *self, guint number)
{
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();

    g_object_set_data(G_OBJECT(factory), COLUMN_KEY, GUINT_TO_POINTER(number));
    g_signal_connect(factory, "setup", G_CALLBACK(set_up_item), self);
    g_signal_connect_swapped(factory, "bind", G_CALLBACK(bind_item), self);
    g_signal_connect_swapped(factory, "unbind", G_CALLBACK(unbind_item), self);

    g_autoptr(GtkColumnViewColumn) column = gtk_column_view_column_new(NULL, factory);

    gtk_column_view_column_set_resizable(column, TRUE);
    gtk_column_view_column_set_expand(column, TRUE);
    gtk_column_view_append_column(self->view, column);
}

static gboolean add_lines(GtkWidget *widget, G_GNUC_UNUSED GdkFrameClock *clock,
                          G_GNUC_UNUSED gpointer data)
{
    ClaCellView *self = CLA_CELL_VIEW(widget);
    guint listed = g_list_model_get_n_items(G_LIST_MODEL(self->model));
    guint count = self->lines - listed;

    if (count == 0 || !gtk_widget_get_mapped(widget)) {
        self->filling = 0;
        return G_SOURCE_REMOVE;
    }
    if (listed < BUILT_LINES)
        count = MIN(count, 1 + CELLS_AT_ONCE / self->columns);

    g_autofree const char **added = g_new0(const char *, count + 1);

    for (guint i = 0; i < count; i++)
        added[i] = "";
    gtk_string_list_splice(self->model, listed, 0, added);
    return G_SOURCE_CONTINUE;
}

static void start_filling(ClaCellView *self)
{
    if (!self->filling)
        self->filling = gtk_widget_add_tick_callback(GTK_WIDGET(self), add_lines, NULL, NULL);
}

void cla_cell_view_update(ClaCellView *self, guint lines, guint columns)
{
    g_return_if_fail(CLA_IS_CELL_VIEW(self));

    GListModel *made = gtk_column_view_get_columns(self->view);
    guint listed = g_list_model_get_n_items(G_LIST_MODEL(self->model));
    GHashTableIter iter;
    gpointer item = NULL;

    self->lines = lines;
    self->columns = columns;
    if (listed > lines)
        gtk_string_list_splice(self->model, lines, listed - lines, NULL);
    while (g_list_model_get_n_items(made) < columns)
        add_column(self, g_list_model_get_n_items(made));
    for (guint i = 0; i < g_list_model_get_n_items(made); i++) {
        g_autoptr(GtkColumnViewColumn) column = g_list_model_get_item(made, i);

        gtk_column_view_column_set_visible(column, i < columns);
    }
    g_hash_table_iter_init(&iter, self->items);
    while (g_hash_table_iter_next(&iter, &item, NULL))
        fill_item(self, item);
    start_filling(self);
}

void cla_cell_view_set_column(ClaCellView *self, guint column, const char *title, int width)
{
    g_return_if_fail(CLA_IS_CELL_VIEW(self));

    g_autoptr(GtkColumnViewColumn) shown =
        g_list_model_get_item(gtk_column_view_get_columns(self->view), column);

    g_object_set(shown, "title", title, "fixed-width", width, NULL);
}

ClaCellView *cla_cell_view_new(const ClaCellMaker *maker, gpointer data, const char *name)
{
    ClaCellView *self = g_object_new(cla_cell_view_get_type(), "vexpand", TRUE, NULL);

    self->maker = maker;
    self->data = data;
    cla_widgets_name(self->view, name);
    return self;
}

/* Tab would go through every line. It leaves after this one's buttons, and the arrow keys go on. */
static gboolean focus(GtkWidget *widget, GtkDirectionType direction)
{
    GtkWidget *line = gtk_widget_get_focus_child(widget)
                          ? find_line(gtk_root_get_focus(gtk_widget_get_root(widget)))
                          : NULL;

    if (line && direction == GTK_DIR_TAB_FORWARD)
        return gtk_widget_child_focus(line, direction);
    if (line && direction == GTK_DIR_TAB_BACKWARD)
        return FALSE;
    return GTK_WIDGET_CLASS(cla_cell_view_parent_class)->focus(widget, direction);
}

static void finalize(GObject *object)
{
    g_hash_table_unref(CLA_CELL_VIEW(object)->items);
    G_OBJECT_CLASS(cla_cell_view_parent_class)->finalize(object);
}

static void cla_cell_view_class_init(ClaCellViewClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    GTK_WIDGET_CLASS(class)->focus = focus;
}

static void cla_cell_view_init(ClaCellView *self)
{
    self->items = g_hash_table_new(NULL, NULL);
    self->model = gtk_string_list_new(NULL);
    g_signal_connect(self, "map", G_CALLBACK(start_filling), NULL);
    self->view = GTK_COLUMN_VIEW(
        gtk_column_view_new(GTK_SELECTION_MODEL(gtk_no_selection_new(G_LIST_MODEL(self->model)))));
    gtk_column_view_set_reorderable(self->view, FALSE);
    gtk_widget_add_css_class(GTK_WIDGET(self->view), "cells");
    adw_bin_set_child(ADW_BIN(self),
                      g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->view,
                                   "min-content-height", 110, "overlay-scrolling", FALSE, NULL));
}
