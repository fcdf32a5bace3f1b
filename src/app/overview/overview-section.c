#include "app/overview/overview-section.h"

#include "app/widgets/drawing.h"
#include "app/widgets/failure-list.h"
#include "app/widgets/severity-icon.h"
#include "app/widgets/widgets.h"
#include "present/chart/overall-bars.h"
#include "present/text/caption.h"

#include <glib/gi18n.h>

#define BAR_PITCH 26

/* On a button: the ClaFinding or the ClaTableEntry that it is for. */
#define SUBJECT_KEY "subject"

struct _ClaOverviewSection {
    GtkBox parent;
    GtkLabel *title;
    GtkListBox *list;
    GtkWidget *figures;
    GtkDrawingArea *bars;
    GtkGrid *grid;
    GtkLabel *notes;
    /* What is shown points into the first. */
    ClaDocument *document;
    const ClaOverview *overview; /* NULL if it has no bars */
    const ClaTable *table;       /* or NULL */
};

G_DEFINE_FINAL_TYPE(ClaOverviewSection, cla_overview_section, GTK_TYPE_BOX)

static void draw(GtkDrawingArea *area, cairo_t *cr, G_GNUC_UNUSED int width,
                 G_GNUC_UNUSED int height, gpointer data)
{
    const ClaOverviewSection *self = data;
    ClaCanvas canvas = cla_drawing_canvas(area, cr, self->document->analysis->run->system);

    if (self->overview)
        cla_overall_bars_draw(&canvas, self->overview);
}

static void act_on_answer(GObject *button, ClaOverviewSection *self)
{
    const ClaFinding *answer = g_object_get_data(button, SUBJECT_KEY);

    if (answer->advice && answer->cure)
        cla_widgets_offer_command(
            self, _("How to Use It"),
            _("Started with this command, a program sees no other SDK and no other device."),
            answer->cure);
    else if (answer->action == CLA_ACTION_SHOW_FIGURE)
        g_signal_emit_by_name(self, "show-figure", answer->row);
    else
        cla_failure_dialog_show(self, self->document->analysis, answer->row);
}

static void act_on_line(GObject *button, ClaOverviewSection *self)
{
    g_signal_emit_by_name(self, "show-figure",
                          ((const ClaTableEntry *) g_object_get_data(button, SUBJECT_KEY))->row);
}

static GtkWidget *new_answer_row(ClaOverviewSection *self)
{
    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "spacing", 12, "css-classes",
                                  (const char *[]){"answer", NULL}, NULL);
    GtkWidget *text = cla_widgets_paragraph("", NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "valign", GTK_ALIGN_CENTER, NULL);

    gtk_widget_set_hexpand(text, TRUE);
    g_signal_connect(button, "clicked", G_CALLBACK(act_on_answer), self);
    gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_IMAGE, "accessible-role",
                                              GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
    gtk_box_append(GTK_BOX(box), text);
    gtk_box_append(GTK_BOX(box), button);
    return g_object_new(GTK_TYPE_LIST_BOX_ROW, "activatable", FALSE, "focusable", FALSE, "child",
                        box, NULL);
}

static void fill_answer_row(GtkListBoxRow *row, ClaFinding *answer)
{
    static const char *const actions[] = {
        [CLA_ACTION_SHOW_FIGURE] = N_("Details"), [CLA_ACTION_SHOW_FAILURES] = N_("Report…")};
    GtkWidget *icon = gtk_widget_get_first_child(gtk_list_box_row_get_child(row));
    GtkWidget *text = gtk_widget_get_next_sibling(icon);
    GtkWidget *button = gtk_widget_get_next_sibling(text);
    const char *action =
        answer->advice && answer->cure ? N_("How to Use It") : actions[answer->action];

    cla_severity_icon_set(GTK_IMAGE(icon), answer);
    g_object_set(text, "label", answer->text, "css-classes",
                 (const char *[]){answer->advice ? "heading" : NULL, NULL}, NULL);
    g_object_set(button, "label", action ? _(action) : "", "visible", action != NULL, NULL);
    g_object_set_data(G_OBJECT(button), SUBJECT_KEY, answer);
}

static void show_answers(ClaOverviewSection *self, GArray *answers)
{
    int count = (int) answers->len;

    for (int i = 0; i < count; i++) {
        if (!gtk_list_box_get_row_at_index(self->list, i))
            gtk_list_box_append(self->list, new_answer_row(self));
        fill_answer_row(gtk_list_box_get_row_at_index(self->list, i),
                        &g_array_index(answers, ClaFinding, i));
    }
    cla_widgets_truncate(self->list, count);
    gtk_widget_set_visible(GTK_WIDGET(self->list), count > 0);
}

static GtkWidget *new_cell(ClaOverviewSection *self, gboolean opens)
{
    GtkWidget *label = cla_widgets_label("", NULL);

    if (!opens)
        return label;

    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", label, "has-frame", FALSE,
                                     "tooltip-text", _("Show its results"), NULL);
    g_signal_connect(button, "clicked", G_CALLBACK(act_on_line), self);
    return button;
}

static void show_entry(ClaOverviewSection *self, guint line, guint column)
{
    const ClaTableEntry *entry = cla_table_get(self->table, line, column);
    gboolean opens = column == 0 && entry->row;
    GtkWidget *cell = gtk_grid_get_child_at(self->grid, (int) column, (int) line);

    if (!cell || GTK_IS_BUTTON(cell) != opens) {
        if (cell)
            gtk_grid_remove(self->grid, cell);
        cell = new_cell(self, opens);
        gtk_widget_set_hexpand(cell, column > 0);
        gtk_grid_attach(self->grid, cell, (int) column, (int) line, 1, 1);
    }

    GtkWidget *label = opens ? gtk_button_get_child(GTK_BUTTON(cell)) : cell;
    gtk_label_set_text(GTK_LABEL(label), entry->text);
    cla_widgets_set_style(label, line ? entry->style | CLA_STYLE_NUMBER
                                      : CLA_STYLE_STRONG | CLA_STYLE_DIM);
    g_object_set_data(G_OBJECT(cell), SUBJECT_KEY, (gpointer) entry);
    if (opens) {
        cla_widgets_name(cell, entry->text);
        return;
    }

    g_autofree char *read_out =
        entry->row && entry->row->context
            ? cla_caption_read_out(self->document->analysis->run->system, entry->row)
            : NULL;
    gtk_widget_set_tooltip_text(cell, read_out);
}

static void show_table(ClaOverviewSection *self)
{
    guint lines = cla_table_count_lines(self->table);
    g_autofree char *notes = g_strjoinv("\n", self->table->notes);

    while (gtk_grid_get_child_at(self->grid, 0, (int) lines))
        gtk_grid_remove_row(self->grid, (int) lines);
    while (gtk_grid_get_child_at(self->grid, (int) self->table->columns, 0))
        gtk_grid_remove_column(self->grid, (int) self->table->columns);
    for (guint line = 0; line < lines; line++)
        for (guint column = 0; column < self->table->columns; column++)
            show_entry(self, line, column);
    g_object_set(self->notes, "label", notes, "visible", *notes != '\0', NULL);
}

void cla_overview_section_set(ClaOverviewSection *self, ClaDocument *document,
                              const ClaSection *section)
{
    g_return_if_fail(CLA_IS_OVERVIEW_SECTION(self));

    cla_document_set(&self->document, document);
    self->overview = NULL;
    self->table = NULL;
    for (guint i = 0; i < section->blocks->len; i++) {
        const ClaBlock *block = &g_array_index(section->blocks, ClaBlock, i);

        if (block->kind == CLA_BLOCK_OVERALL)
            self->overview = block->subject;
        else if (block->kind == CLA_BLOCK_TABLE)
            self->table = block->table;
    }
    g_object_set(self->title, "label", section->title, "visible", *section->title != '\0', NULL);
    show_answers(self, section->findings);
    gtk_widget_set_visible(self->figures, self->table != NULL);
    if (self->table)
        show_table(self);
    gtk_widget_set_visible(GTK_WIDGET(self->bars), self->overview != NULL);
    if (self->overview)
        gtk_drawing_area_set_content_height(self->bars,
                                            BAR_PITCH * (int) self->overview->scores->len);
    gtk_widget_queue_draw(GTK_WIDGET(self->bars));
}

static void finalize(GObject *object)
{
    cla_document_set(&CLA_OVERVIEW_SECTION(object)->document, NULL);
    G_OBJECT_CLASS(cla_overview_section_parent_class)->finalize(object);
}

static void cla_overview_section_class_init(ClaOverviewSectionClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = finalize;
    g_signal_new("show-figure", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 1, G_TYPE_POINTER);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                CLA_UI_RESOURCE("overview/overview-section.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaOverviewSection, title);
    gtk_widget_class_bind_template_child(widget_class, ClaOverviewSection, list);
    gtk_widget_class_bind_template_child(widget_class, ClaOverviewSection, figures);
    gtk_widget_class_bind_template_child(widget_class, ClaOverviewSection, bars);
    gtk_widget_class_bind_template_child(widget_class, ClaOverviewSection, grid);
    gtk_widget_class_bind_template_child(widget_class, ClaOverviewSection, notes);
}

static void cla_overview_section_init(ClaOverviewSection *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_drawing_area_set_draw_func(self->bars, draw, self, NULL);
}
