#include "app/verdicts.h"

#include "app/widgets.h"
#include "core/text.h"

#include <glib/gi18n.h>

#define COLUMN_KEY "column"
#define NAMES_WIDTH 210
#define CONTEXT_WIDTH 160
#define TITLE_CHARACTERS 18

/* A factory's column is 0 for the lines' names, and otherwise the matrix's, counted from 1. */
struct _ClaVerdicts {
    AdwBin parent;
    GtkColumnView *view;
    GtkStringList *names;
    GHashTable *items; /* the GtkListItem objects that are bound, to their columns */
    const ClaCompatibility *matrix;
    char *line; /* of the cell that was picked; NULL if none was */
    char *context;
};

G_DEFINE_FINAL_TYPE(ClaVerdicts, cla_verdicts, ADW_TYPE_BIN)

static const ClaRow *column_row(const ClaVerdicts *self, guint column)
{
    return self->matrix->columns->pdata[column];
}

const ClaCell *cla_verdicts_get_selected(ClaVerdicts *self, const ClaLine **line)
{
    for (guint i = 0; self->matrix && i < self->matrix->lines->len; i++) {
        *line = &g_array_index(self->matrix->lines, ClaLine, i);
        for (guint j = 0; j < self->matrix->columns->len; j++)
            if (self->line ? g_str_equal((*line)->name, self->line) &&
                                 g_str_equal(column_row(self, j)->attempt->context, self->context)
                           : cla_status_is_misbehaviour((*line)->cells[j].status))
                return &(*line)->cells[j];
    }
    return NULL;
}

static const ClaLine *find_line(const ClaVerdicts *self, GtkListItem *item)
{
    guint position = gtk_list_item_get_position(item);

    return self->matrix && position < self->matrix->lines->len
               ? &g_array_index(self->matrix->lines, ClaLine, position)
               : NULL;
}

static void show_cell(GtkWidget *button, const ClaLine *line, const ClaCell *cell,
                      const ClaCell *selected)
{
    gboolean failed = cla_status_is_misbehaviour(cell->status);
    gboolean passed = cell->status == CLA_STATUS_OK;
    GtkWidget *icon = gtk_widget_get_first_child(gtk_button_get_child(GTK_BUTTON(button)));
    g_autofree char *word =
        cla_cell_describe(cell, passed ? _("passed") : cla_status_label(cell->status));

    gtk_widget_set_visible(button, cell->decisive != NULL);
    if (!cell->decisive)
        return;

    g_autofree char *name =
        g_strdup_printf("%s, %s: %s", line->name, cla_row_label(cell->decisive), word);
    gtk_image_set_from_icon_name(GTK_IMAGE(icon), failed   ? "dialog-warning-symbolic"
                                                  : passed ? "object-select-symbolic"
                                                           : "list-remove-symbolic");
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_next_sibling(icon)), word);
    gtk_widget_set_css_classes(gtk_widget_get_parent(icon), (const char *[]){failed   ? "error"
                                                                             : passed ? "success"
                                                                                      : "dim-label",
                                                                             NULL});
    gtk_widget_set_css_classes(
        button, (const char *[]){"flat", "verdict", cell == selected ? "picked" : NULL, NULL});
    cla_widgets_name(button, name);
    gtk_widget_set_tooltip_text(button, cell->decisive->attempt->context);
}

static void show_item(ClaVerdicts *self, GtkListItem *item, guint column, const ClaCell *selected)
{
    const ClaLine *line = find_line(self, item);
    GtkWidget *child = gtk_list_item_get_child(item);

    if (!line || column > self->matrix->columns->len)
        return;
    if (column > 0) {
        show_cell(child, line, &line->cells[column - 1], selected);
        return;
    }

    g_autofree char *tooltip =
        g_strjoin("\n", line->name, *line->summary ? line->summary : NULL, NULL);
    gtk_label_set_text(GTK_LABEL(child), line->name);
    gtk_widget_set_tooltip_text(child, tooltip);
}

static void show_items(ClaVerdicts *self)
{
    const ClaLine *line = NULL;
    const ClaCell *selected = cla_verdicts_get_selected(self, &line);
    GHashTableIter iter;
    gpointer item = NULL;
    gpointer column = NULL;

    g_hash_table_iter_init(&iter, self->items);
    while (g_hash_table_iter_next(&iter, &item, &column))
        show_item(self, item, GPOINTER_TO_UINT(column), selected);
}

static void pick(GtkWidget *button, GtkListItem *item)
{
    ClaVerdicts *self = CLA_VERDICTS(gtk_widget_get_ancestor(button, cla_verdicts_get_type()));
    guint column = GPOINTER_TO_UINT(g_hash_table_lookup(self->items, item));

    cla_text_set(&self->line, find_line(self, item)->name);
    cla_text_set(&self->context, column_row(self, column - 1)->attempt->context);
    show_items(self);
    g_signal_emit_by_name(self, "changed");
}

static void set_up_item(GObject *factory, GtkListItem *item)
{
    GtkWidget *child = cla_widgets_label("", NULL);

    gtk_label_set_ellipsize(GTK_LABEL(child), PANGO_ELLIPSIZE_MIDDLE);
    if (g_object_get_data(factory, COLUMN_KEY)) {
        GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);

        gtk_box_append(GTK_BOX(box), gtk_image_new());
        gtk_box_append(GTK_BOX(box), child);
        child = g_object_new(GTK_TYPE_BUTTON, "child", box, NULL);
        g_signal_connect(child, "clicked", G_CALLBACK(pick), item);
    }
    gtk_list_item_set_activatable(item, FALSE);
    gtk_list_item_set_child(item, child);
}

static void bind_item(GObject *factory, GtkListItem *item, ClaVerdicts *self)
{
    gpointer column = g_object_get_data(factory, COLUMN_KEY);
    const ClaLine *line = NULL;

    g_hash_table_insert(self->items, item, column);
    show_item(self, item, GPOINTER_TO_UINT(column), cla_verdicts_get_selected(self, &line));
}

static void unbind_item(G_GNUC_UNUSED GObject *factory, GtkListItem *item, ClaVerdicts *self)
{
    g_hash_table_remove(self->items, item);
}

static void add_column(ClaVerdicts *self, guint number)
{
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();

    g_object_set_data(G_OBJECT(factory), COLUMN_KEY, GUINT_TO_POINTER(number));
    g_signal_connect(factory, "setup", G_CALLBACK(set_up_item), NULL);
    g_signal_connect(factory, "bind", G_CALLBACK(bind_item), self);
    g_signal_connect(factory, "unbind", G_CALLBACK(unbind_item), self);

    g_autoptr(GtkColumnViewColumn) column = gtk_column_view_column_new(_("Name"), factory);
    g_object_set(column, "resizable", TRUE, "expand", TRUE, "fixed-width",
                 number ? CONTEXT_WIDTH : NAMES_WIDTH, NULL);
    gtk_column_view_append_column(self->view, column);
}

/* A column's title is clipped, not ellipsized. */
static char *shorten(const char *text)
{
    g_autofree char *start =
        g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), TITLE_CHARACTERS));

    return g_strconcat(start, g_str_equal(start, text) ? NULL : "…", NULL);
}

/* Labels are unique only on one piece of hardware. */
static char *name_column(const ClaRow *row)
{
    g_autofree char *label = shorten(cla_row_label(row));
    g_autofree char *hardware = shorten(row->context ? row->context->hardware_name : "");

    return g_strjoin("\n", label, hardware, NULL);
}

static void update_columns(ClaVerdicts *self)
{
    GListModel *columns = gtk_column_view_get_columns(self->view);
    guint wanted = self->matrix ? self->matrix->columns->len : 0;

    while (g_list_model_get_n_items(columns) <= wanted)
        add_column(self, g_list_model_get_n_items(columns));
    for (guint i = g_list_model_get_n_items(columns) - 1; i > 0; i--) {
        g_autoptr(GtkColumnViewColumn) column = g_list_model_get_item(columns, i);
        g_autofree char *title = i <= wanted ? name_column(column_row(self, i - 1)) : NULL;

        gtk_column_view_column_set_title(column, title);
        gtk_column_view_column_set_visible(column, title != NULL);
    }
}

void cla_verdicts_set_matrix(ClaVerdicts *self, const ClaCompatibility *matrix)
{
    guint listed = g_list_model_get_n_items(G_LIST_MODEL(self->names));
    guint wanted = matrix ? matrix->lines->len : 0;

    self->matrix = matrix;
    if (!matrix)
        g_clear_pointer(&self->line, g_free);
    update_columns(self);
    /* The items find their lines by position, so only the list's length matters. */
    if (wanted < listed)
        gtk_string_list_splice(self->names, wanted, listed - wanted, NULL);
    for (; listed < wanted; listed++)
        gtk_string_list_append(self->names, "");
    show_items(self);
}

static void finalize(GObject *object)
{
    ClaVerdicts *self = CLA_VERDICTS(object);

    g_hash_table_unref(self->items);
    g_free(self->line);
    g_free(self->context);
    G_OBJECT_CLASS(cla_verdicts_parent_class)->finalize(object);
}

static void cla_verdicts_class_init(ClaVerdictsClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    cla_widgets_add_changed_signal(class);
}

static void cla_verdicts_init(ClaVerdicts *self)
{
    self->items = g_hash_table_new(NULL, NULL);
    self->names = gtk_string_list_new(NULL);
    self->view = GTK_COLUMN_VIEW(
        gtk_column_view_new(GTK_SELECTION_MODEL(gtk_no_selection_new(G_LIST_MODEL(self->names)))));
    gtk_column_view_set_reorderable(self->view, FALSE);
    gtk_widget_add_css_class(GTK_WIDGET(self->view), "verdicts");
    cla_widgets_name(self->view, _("Verdicts"));
    adw_bin_set_child(ADW_BIN(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->view,
                                                  "min-content-height", 150, NULL));
}
