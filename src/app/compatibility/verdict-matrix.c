#include "app/compatibility/verdict-matrix.h"

#include "analysis/cause-list.h"
#include "app/widgets/cell-view.h"
#include "app/widgets/widgets.h"
#include "base/text.h"
#include "present/text/caption.h"

#include <glib/gi18n.h>

#define NAMES_WIDTH 150
#define CONTEXT_WIDTH 180
#define TITLE_CHARACTERS 18

/* A cell's column is 0 for the lines' names, and otherwise the matrix's, counted from 1. */
struct _ClaVerdictMatrix {
    AdwBin parent;
    ClaCellView *view;
    const ClaCompatibility *matrix;
    char *line; /* of the cell that was picked; NULL if none was */
    char *context;
};

G_DEFINE_FINAL_TYPE(ClaVerdictMatrix, cla_verdict_matrix, ADW_TYPE_BIN)

static const ClaRow *column_row(const ClaVerdictMatrix *self, guint column)
{
    return self->matrix->columns->pdata[column];
}

const ClaCompatibilityCell *cla_verdict_matrix_get_selected(ClaVerdictMatrix *self,
                                                            const ClaCompatibilityLine **line)
{
    g_return_val_if_fail(CLA_IS_VERDICT_MATRIX(self), NULL);

    for (guint i = 0; self->matrix && self->line && i < self->matrix->lines->len; i++) {
        *line = &g_array_index(self->matrix->lines, ClaCompatibilityLine, i);
        for (guint j = 0; j < self->matrix->columns->len; j++)
            if (g_str_equal((*line)->name, self->line) &&
                g_str_equal(column_row(self, j)->attempt->context, self->context))
                return &(*line)->cells[j];
    }
    return NULL;
}

/* A cell may hold many checks, of which the gravest result speaks for it. */
static char *describe_cell(const ClaCompatibilityCell *cell)
{
    const char *word = cla_row_status_label(cell->decisive, _("passed"));
    guint alike = 0;
    guint others = 0;
    guint untried = 0;

    if (cell->rows->len == 1)
        return cla_compatibility_cell_describe(cell, word);
    for (guint i = 0; i < cell->rows->len; i++) {
        const ClaRow *row = cell->rows->pdata[i];

        untried += row->status == CLA_STATUS_UNSUPPORTED || row->status == CLA_STATUS_SKIPPED;
        if (g_str_equal(cla_row_status_label(row, _("passed")), word))
            alike++;
        else
            others += cla_status_is_misbehaviour(row->status);
    }
    if (untried > 0 && alike + untried == cell->rows->len && cla_row_has_passed(cell->decisive))
        return g_strdup_printf(_("%u passed, %u not tried"), alike, untried);
    if (others > 0)
        return g_strdup_printf(
            ngettext("%u of %u: %s; %u more fails", "%u of %u: %s; %u more fail", others), alike,
            cell->rows->len, word, others);
    return g_strdup_printf(_("%u of %u: %s"), alike, cell->rows->len, word);
}

static void show_cell(GtkWidget *button, const ClaCompatibilityLine *line,
                      const ClaCompatibilityCell *cell, const ClaCompatibilityCell *selected)
{
    gboolean failed = cla_compatibility_cell_is_amiss(cell);
    gboolean passed = cell->decisive && cla_row_has_passed(cell->decisive);
    GtkWidget *icon = gtk_widget_get_first_child(gtk_button_get_child(GTK_BUTTON(button)));

    gtk_widget_set_visible(button, cell->decisive != NULL);
    if (!cell->decisive)
        return;

    g_autofree char *word = describe_cell(cell);
    g_autofree char *name =
        g_strdup_printf("%s, %s: %s", line->name, cla_row_label(cell->decisive), word);
    g_autofree char *meaning = cla_caption_status(cell->decisive);
    const char *icon_name = passed ? "object-select-symbolic" : "list-remove-symbolic";
    const char *style = passed ? "success" : "dim-label";
    const char *alarm =
        cla_cause_class_of(cell->decisive) > CLA_CAUSE_EVERYDAY ? "warning" : "error";

    gtk_image_set_from_icon_name(GTK_IMAGE(icon), failed ? "dialog-warning-symbolic" : icon_name);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_next_sibling(icon)), word);
    gtk_widget_set_css_classes(gtk_widget_get_parent(icon),
                               (const char *[]){failed ? alarm : style, NULL});
    gtk_widget_set_css_classes(
        button, (const char *[]){"flat", "verdict", cell == selected ? "picked" : NULL, NULL});
    cla_widgets_name(button, name);
    gtk_widget_set_tooltip_text(button, meaning);
}

static void fill_cell(GtkWidget *cell, guint index, guint column, gpointer data)
{
    ClaVerdictMatrix *self = data;
    const ClaCompatibilityLine *line =
        &g_array_index(self->matrix->lines, ClaCompatibilityLine, index);
    const ClaCompatibilityLine *selected_line = NULL;

    if (column > 0) {
        show_cell(cell, line, &line->cells[column - 1],
                  cla_verdict_matrix_get_selected(self, &selected_line));
        return;
    }

    g_autofree char *tooltip = g_strjoin(
        "\n", line->name, *line->summary ? cla_text_translate(line->summary) : NULL, NULL);

    gtk_label_set_text(GTK_LABEL(cell), line->name);
    gtk_widget_set_tooltip_text(cell, tooltip);
}

static char *speak_line(guint index, gpointer self)
{
    return g_strdup(
        g_array_index(CLA_VERDICT_MATRIX(self)->matrix->lines, ClaCompatibilityLine, index).name);
}

static void pick(GtkWidget *button, ClaVerdictMatrix *self)
{
    guint line = 0;
    guint column = 0;

    cla_cell_view_locate(button, &line, &column);
    cla_text_set(&self->line, g_array_index(self->matrix->lines, ClaCompatibilityLine, line).name);
    cla_text_set(&self->context, column_row(self, column - 1)->attempt->context);
    cla_verdict_matrix_set(self, self->matrix);
    g_signal_emit_by_name(self, "changed");
}

static GtkWidget *create_cell(guint column, gpointer self)
{
    GtkWidget *label = cla_widgets_label("", NULL);

    gtk_label_set_ellipsize(GTK_LABEL(label),
                            column ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_MIDDLE);
    if (column == 0)
        return label;

    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", box, NULL);

    gtk_box_append(GTK_BOX(box), gtk_image_new());
    gtk_box_append(GTK_BOX(box), label);
    g_signal_connect(button, "clicked", G_CALLBACK(pick), self);
    return button;
}

/* Labels are unique only on one piece of hardware. A title is clipped, not ellipsized. */
static char *name_column(const ClaRow *row)
{
    g_autofree char *label = cla_text_shorten(cla_row_label(row), TITLE_CHARACTERS);
    g_autofree char *hardware =
        cla_text_shorten(row->context ? row->context->hardware_name : "", TITLE_CHARACTERS);

    return g_strjoin("\n", label, hardware, NULL);
}

void cla_verdict_matrix_set(ClaVerdictMatrix *self, const ClaCompatibility *matrix)
{
    guint contexts = matrix ? matrix->columns->len : 0;

    self->matrix = matrix;
    if (!matrix)
        g_clear_pointer(&self->line, g_free);
    cla_cell_view_update(self->view, matrix ? matrix->lines->len : 0, contexts + 1);
    cla_cell_view_set_column(self->view, 0, _("Name"), NAMES_WIDTH);
    for (guint i = 0; i < contexts; i++) {
        g_autofree char *title = name_column(column_row(self, i));

        cla_cell_view_set_column(self->view, i + 1, title, CONTEXT_WIDTH);
    }
}

static void finalize(GObject *object)
{
    ClaVerdictMatrix *self = CLA_VERDICT_MATRIX(object);

    g_free(self->line);
    g_free(self->context);
    G_OBJECT_CLASS(cla_verdict_matrix_parent_class)->finalize(object);
}

static void cla_verdict_matrix_class_init(ClaVerdictMatrixClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    cla_widgets_add_changed_signal(class);
}

static void cla_verdict_matrix_init(ClaVerdictMatrix *self)
{
    static const ClaCellMaker maker = {create_cell, fill_cell, speak_line};

    self->view = cla_cell_view_new(&maker, self, _("Verdicts"));
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->view));
}
