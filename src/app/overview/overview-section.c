#include "app/overview/overview-section.h"

#include "app/overview/answer-row.h"
#include "app/overview/card-view.h"
#include "app/widgets/widgets.h"

struct _ClaOverviewSection {
    GtkBox parent;
    GtkWidget *head;
    GtkLabel *title;
    GtkLabel *facts;
    GtkBox *verdict;
    ClaCardView *tiles;
    GtkBox *findings;
    ClaCardView *bars;
};

G_DEFINE_FINAL_TYPE(ClaOverviewSection, cla_overview_section, GTK_TYPE_BOX)

static void show_figure(ClaOverviewSection *self, const ClaRow *row)
{
    g_signal_emit_by_name(self, "show-figure", row);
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
    gtk_widget_set_visible(GTK_WIDGET(self), card || section->findings->len > 0);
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
