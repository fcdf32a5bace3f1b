#include "app/help/help-window.h"

#include "app/help/manual.h"
#include "app/widgets/widgets.h"
#include "base/name-table.h"
#include "base/text.h"

#define WINDOW_KEY "help-window"

/* A whole page at once would hold up the main loop. */
#define BATCH 16

/* A cell that is no longer than this does not wrap. */
#define SHORT_CELL 14

struct _ClaHelpWindow {
    AdwWindow parent;
    GtkDropDown *pages;
    GtkScrolledWindow *scroller;
    GtkBox *content;
    GArray *blocks;
    guint shown; /* of those */
    GtkGrid *table;
    char *anchor;      /* to scroll to, once the page is whole */
    GtkWidget *target; /* which has it */
    guint tick;
};

G_DEFINE_FINAL_TYPE(ClaHelpWindow, cla_help_window, ADW_TYPE_WINDOW)

static void show_page(ClaHelpWindow *self);

static gboolean follow_link(ClaHelpWindow *self, const char *uri)
{
    g_auto(GStrv) parts = g_strsplit(uri, "#", 2);
    int page = cla_name_lookup(cla_manual_pages, *parts);

    if (page < 0 && **parts)
        return FALSE;
    if (page >= 0)
        gtk_drop_down_set_selected(self->pages, page);
    show_page(self);
    cla_text_set(&self->anchor, parts[1]);
    return TRUE;
}

static GtkWidget *new_label(ClaHelpWindow *self, const ClaManualBlock *block)
{
    static const char *const styles[] = {
        [CLA_MANUAL_PARAGRAPH] = "body",  [CLA_MANUAL_TITLE] = "title-1",
        [CLA_MANUAL_HEADING] = "title-3", [CLA_MANUAL_ITEM] = "item",
        [CLA_MANUAL_CODE] = "code",       [CLA_MANUAL_COLUMN] = "heading",
        [CLA_MANUAL_CELL] = "body"};
    GtkWidget *label = cla_widgets_paragraph("", styles[block->kind]);

    gtk_label_set_markup(GTK_LABEL(label), block->markup);
    gtk_label_set_yalign(GTK_LABEL(label), 0);
    gtk_label_set_selectable(GTK_LABEL(label), block->kind == CLA_MANUAL_CODE);
    CLA_OBSERVE(label, "activate-link", follow_link, self);
    return label;
}

static GtkWidget *new_scroller(GtkWidget *child)
{
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", child, "vscrollbar-policy",
                        GTK_POLICY_NEVER, "css-classes", (const char *[]){"card", NULL}, NULL);
}

static void add_cell(ClaHelpWindow *self, const ClaManualBlock *block, GtkWidget *label)
{
    glong length = g_utf8_strlen(gtk_label_get_text(GTK_LABEL(label)), -1);

    if (block->line == 0 && block->column == 0) {
        self->table = g_object_new(GTK_TYPE_GRID, "row-spacing", 9, "column-spacing", 12,
                                   "css-classes", (const char *[]){"card", "padded", NULL}, NULL);
        gtk_box_append(self->content, GTK_WIDGET(self->table));
    }
    gtk_label_set_width_chars(GTK_LABEL(label), (int) MIN(length, SHORT_CELL) / 2);
    gtk_grid_attach(self->table, label, (int) block->column, (int) block->line, 1, 1);
}

static void add_block(ClaHelpWindow *self, const ClaManualBlock *block)
{
    GtkWidget *label = new_label(self, block);

    if (block->anchor && g_strcmp0(block->anchor, self->anchor) == 0)
        self->target = label;
    if (block->kind >= CLA_MANUAL_COLUMN) {
        add_cell(self, block, label);
    } else if (block->kind == CLA_MANUAL_CODE) {
        gtk_label_set_wrap(GTK_LABEL(label), FALSE);
        gtk_box_append(self->content, new_scroller(label));
    } else {
        gtk_box_append(self->content, label);
    }
}

static gboolean add_batch(GtkWidget *widget, G_GNUC_UNUSED GdkFrameClock *clock,
                          G_GNUC_UNUSED gpointer data)
{
    ClaHelpWindow *self = CLA_HELP_WINDOW(widget);
    guint end = MIN(self->shown + BATCH, self->blocks->len);
    graphene_rect_t place;

    if (self->shown == 0)
        cla_widgets_empty(self->content);
    if (self->shown < end) {
        while (self->shown < end)
            add_block(self, &g_array_index(self->blocks, ClaManualBlock, self->shown++));
        return G_SOURCE_CONTINUE;
    }
    if (self->target && gtk_widget_compute_bounds(self->target, GTK_WIDGET(self->content), &place))
        gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller),
                                 place.origin.y);
    self->tick = 0;
    return G_SOURCE_REMOVE;
}

static void show_page(ClaHelpWindow *self)
{
    g_clear_pointer(&self->blocks, g_array_unref);
    g_clear_pointer(&self->anchor, g_free);
    self->blocks = cla_manual_read(cla_manual_pages[gtk_drop_down_get_selected(self->pages)]);
    self->shown = 0;
    self->target = NULL;
    gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
    if (!self->tick)
        self->tick = gtk_widget_add_tick_callback(GTK_WIDGET(self), add_batch, NULL, NULL);
}

void cla_help_window_show(GtkWindow *parent)
{
    if (!g_object_get_data(G_OBJECT(parent), WINDOW_KEY))
        g_object_set_data(G_OBJECT(parent), WINDOW_KEY,
                          g_object_new(cla_help_window_get_type(), NULL));
    cla_widgets_present(g_object_get_data(G_OBJECT(parent), WINDOW_KEY), parent);
}

static void finalize(GObject *object)
{
    g_array_unref(CLA_HELP_WINDOW(object)->blocks);
    g_free(CLA_HELP_WINDOW(object)->anchor);
    G_OBJECT_CLASS(cla_help_window_parent_class)->finalize(object);
}

static void cla_help_window_class_init(ClaHelpWindowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = finalize;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                CLA_UI_RESOURCE("help/help-window.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaHelpWindow, pages);
    gtk_widget_class_bind_template_child(widget_class, ClaHelpWindow, scroller);
    gtk_widget_class_bind_template_child(widget_class, ClaHelpWindow, content);
    gtk_widget_class_bind_template_callback(widget_class, show_page);
}

static void cla_help_window_init(ClaHelpWindow *self)
{
    g_auto(GStrv) titles = NULL;

    gtk_widget_init_template(GTK_WIDGET(self));
    for (const char *const *page = cla_manual_pages; *page; page++) {
        g_autofree char *title = cla_manual_read_title(*page);

        cla_text_append(&titles, title);
    }
    cla_widgets_offer(self->pages, titles, 0);
    show_page(self);
}
