#include "app/overview/overview-section.h"

#include "app/overview/answer-row.h"
#include "app/overview/card-view.h"
#include "app/widgets/table-view.h"
#include "app/widgets/widgets.h"

#define TABLE_PITCH 30

struct _ClaOverviewSection {
    GtkBox parent;
    GtkWidget *head;
    GtkLabel *title;
    GtkLabel *facts;
    GtkBox *verdict;
    ClaCardView *tiles;
    GtkBox *findings;
    ClaCardView *bars;
    GtkWidget *table; /* or NULL */
};

G_DEFINE_FINAL_TYPE(ClaOverviewSection, cla_overview_section, GTK_TYPE_BOX)

static void show_figure(ClaOverviewSection *self, const ClaRow *row)
{
    g_signal_emit_by_name(self, "show-figure", row);
}

/* Few sections have a table that is no card, so its view is made only then. */
static void show_table(ClaOverviewSection *self, const ClaSection *section)
{
    if (self->table)
        gtk_box_remove(GTK_BOX(self), g_steal_pointer(&self->table));
    for (guint i = 0; !self->table && i < section->blocks->len; i++) {
        const ClaBlock *block = &g_array_index(section->blocks, ClaBlock, i);

        if (block->kind != CLA_BLOCK_TABLE)
            continue;

        guint lines = cla_table_count_lines(block->table) + g_strv_length(block->table->notes);
        self->table = g_object_new(cla_table_view_get_type(), "height-request",
                                   TABLE_PITCH * (int) (lines + 1), "vexpand", FALSE, NULL);
        cla_table_view_set(CLA_TABLE_VIEW(self->table), cla_table_abridge(block->table, G_MAXUINT),
                           section->analysis);
        gtk_box_append(GTK_BOX(self), self->table);
    }
}

void cla_overview_section_set(ClaOverviewSection *self, ClaDocument *document,
                              const ClaSection *section)
{
    g_return_if_fail(CLA_IS_OVERVIEW_SECTION(self));

    const ClaCard *card = cla_section_find_card(section);
    const char *facts = card ? card->facts : "";
    g_autoptr(GPtrArray) leading = g_ptr_array_new();
    g_autoptr(GPtrArray) others = g_ptr_array_new();

    for (guint i = 0; i < section->findings->len; i++) {
        ClaFinding *finding = &g_array_index(section->findings, ClaFinding, i);

        g_ptr_array_add(finding->leads ? leading : others, finding);
    }
    gtk_label_set_text(self->title, section->title);
    g_object_set(self->facts, "label", facts, "visible", *facts != '\0', NULL);
    gtk_widget_set_visible(self->head, *section->title != '\0');
    cla_answer_rows_fill(self->verdict, document, leading, self);
    cla_card_view_set(self->tiles, document, card, CLA_CARD_TILES);
    cla_answer_rows_fill(self->findings, document, others, self);
    cla_card_view_set(self->bars, document, card, CLA_CARD_BARS);
    show_table(self, section);
    gtk_widget_set_visible(GTK_WIDGET(self), card || self->table || section->findings->len > 0);
}

static void cla_overview_section_class_init(ClaOverviewSectionClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    g_signal_new("show-figure", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 1, G_TYPE_POINTER);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                CLA_UI_RESOURCE("overview/overview-section.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaOverviewSection, head);
    gtk_widget_class_bind_template_child(widget_class, ClaOverviewSection, title);
    gtk_widget_class_bind_template_child(widget_class, ClaOverviewSection, facts);
    gtk_widget_class_bind_template_child(widget_class, ClaOverviewSection, verdict);
    gtk_widget_class_bind_template_child(widget_class, ClaOverviewSection, tiles);
    gtk_widget_class_bind_template_child(widget_class, ClaOverviewSection, findings);
    gtk_widget_class_bind_template_child(widget_class, ClaOverviewSection, bars);
    gtk_widget_class_bind_template_callback(widget_class, show_figure);
}

static void cla_overview_section_init(ClaOverviewSection *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
