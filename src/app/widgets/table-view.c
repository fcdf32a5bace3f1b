#include "app/widgets/table-view.h"

#include "app/widgets/cell-view.h"
#include "app/widgets/failure-list.h"
#include "app/widgets/widgets.h"
#include "base/text.h"
#include "present/text/caption.h"

#include <glib/gi18n.h>

#define TITLE_CHARACTERS 30
#define MAX_NAME_WIDTH 340 /* in the first column */
#define MAX_TEXT_WIDTH 210
#define CELL_PADDING 18
#define EDGE_PADDING 9

struct _ClaTableView {
    GtkBox parent;
    ClaCellView *cells;
    GtkWidget *footer;
    GtkLabel *notes;
    GtkWidget *nothing;
    ClaTable *table;
    ClaAnalysis *analysis;
    gboolean stale; /* it has changed out of sight, where the cells are not worth making */
};

G_DEFINE_FINAL_TYPE(ClaTableView, cla_table_view, GTK_TYPE_BOX)

static const ClaTableEntry *find_entry(const ClaTableView *self, GtkWidget *cell)
{
    guint line = 0;
    guint column = 0;

    cla_cell_view_locate(cell, &line, &column);
    return line + 1 < cla_table_count_lines(self->table) && column < self->table->columns
               ? cla_table_get(self->table, line + 1, column)
               : NULL;
}

static gboolean is_button(const ClaTableEntry *entry)
{
    return entry && entry->row && cla_status_is_misbehaviour(entry->row->status);
}

static void show_failure(GtkWidget *button, ClaTableView *self)
{
    const ClaTableEntry *entry = find_entry(self, gtk_widget_get_parent(button));

    if (is_button(entry))
        cla_failure_dialog_show(button, self->analysis, entry->row);
}

static gboolean read_out(GtkWidget *cell, G_GNUC_UNUSED int x, G_GNUC_UNUSED int y,
                         G_GNUC_UNUSED gboolean by_keyboard, GtkTooltip *tooltip,
                         ClaTableView *self)
{
    const ClaTableEntry *entry = find_entry(self, cell);
    GtkWidget *label = adw_bin_get_child(ADW_BIN(cell));
    g_autofree char *text = NULL;

    if (entry && entry->row && entry->row->context)
        text = cla_caption_read_out(self->analysis->run->system, entry->row);
    else if (entry && GTK_IS_LABEL(label) &&
             pango_layout_is_ellipsized(gtk_label_get_layout(GTK_LABEL(label))))
        text = g_strdup(entry->text);
    gtk_tooltip_set_text(tooltip, text);
    return text != NULL;
}

static GtkWidget *create_cell(G_GNUC_UNUSED guint column, gpointer self)
{
    GtkWidget *cell = g_object_new(ADW_TYPE_BIN, "has-tooltip", TRUE, NULL);

    g_signal_connect(cell, "query-tooltip", G_CALLBACK(read_out), self);
    return cell;
}

static GtkWidget *new_content(ClaTableView *self, gboolean button)
{
    GtkWidget *content =
        button ? g_object_new(GTK_TYPE_BUTTON, "halign", GTK_ALIGN_START, NULL)
               : g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "xalign", 0.0,
                              "selectable", TRUE, "can-focus", FALSE, NULL);

    if (button)
        g_signal_connect(content, "clicked", G_CALLBACK(show_failure), self);
    return content;
}

static void fill_cell(GtkWidget *cell, G_GNUC_UNUSED guint line, G_GNUC_UNUSED guint column,
                      gpointer self)
{
    const ClaTableEntry *entry = find_entry(self, cell);
    gboolean button = is_button(entry);
    GtkWidget *content = adw_bin_get_child(ADW_BIN(cell));

    if (!entry)
        return;
    if (!content || GTK_IS_BUTTON(content) != button) {
        content = new_content(self, button);
        adw_bin_set_child(ADW_BIN(cell), content);
    }
    cla_widgets_set_style(content, entry->style | CLA_STYLE_NUMBER);
    g_object_set(content, "label", entry->text, NULL);
}

static char *speak_line(guint line, gpointer data)
{
    const ClaTable *table = CLA_TABLE_VIEW(data)->table;
    GString *text = g_string_new(cla_table_get(table, line + 1, 0)->text);

    for (guint column = 1; column < table->columns; column++)
        if (*cla_table_get(table, line + 1, column)->text)
            g_string_append_printf(text, "; %s: %s", cla_table_get(table, 0, column)->text,
                                   cla_table_get(table, line + 1, column)->text);
    return g_string_free(text, FALSE);
}

static int measure(ClaTableView *self, const char *text, gboolean bold)
{
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), text);
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string(bold ? "Bold" : "");
    int width = 0;

    pango_layout_set_font_description(layout, font);
    pango_layout_get_pixel_size(layout, &width, NULL);
    return width;
}

/* In a narrow window, names leave room for a first figure. */
static int find_name_width(ClaTableView *self)
{
    int window = gtk_widget_get_width(GTK_WIDGET(gtk_widget_get_root(GTK_WIDGET(self))));

    return window > 0 ? MIN(MAX_NAME_WIDTH, 2 * window / 5) : MAX_NAME_WIDTH;
}

/* A long one takes a line for each of its parts, since any of them may tell it from the others. */
static char *fold_title(const char *text)
{
    g_auto(GStrv) lines =
        g_strsplit(text, " · ", g_utf8_strlen(text, -1) > TITLE_CHARACTERS ? 2 : 1);

    for (char **line = lines; *line; line++)
        cla_text_take(line, cla_text_shorten(*line, TITLE_CHARACTERS));
    return g_strjoinv("\n", lines);
}

/* A title is clipped, not ellipsized, so it always gets its room. */
static void fit_column(ClaTableView *self, guint column)
{
    g_autofree char *title = fold_title(cla_table_get(self->table, 0, column)->text);
    int most = column ? MAX_TEXT_WIDTH : find_name_width(self);
    int width = 0;
    glong longest = 0;

    for (guint line = 1; line < cla_table_count_lines(self->table) && width <= most; line++) {
        const ClaTableEntry *entry = cla_table_get(self->table, line, column);
        glong length = g_utf8_strlen(entry->text, -1);
        /* A much shorter text is not worth measuring. */
        int own =
            4 * length < 3 * longest
                ? 0
                : measure(self, entry->text, (entry->style & CLA_STYLE_STRONG) || is_button(entry));

        /* A name may be cut short, but a figure or a finding may not. */
        most = entry->row || (entry->style & CLA_STYLE_ALARM) ? G_MAXINT : most;
        longest = MAX(longest, length);
        width = MAX(width, own + (is_button(entry) ? EDGE_PADDING : 0));
    }

    int heading = measure(self, title, TRUE);

    cla_cell_view_set_column(self->cells, column, title,
                             MAX(MIN(width, most), heading) + CELL_PADDING +
                                 (column ? 0 : EDGE_PADDING));
}

static void update(ClaTableView *self)
{
    if (!self->stale || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;

    g_autofree char *notes = g_strjoinv("\n", self->table->notes);
    guint lines = cla_table_count_lines(self->table) - 1;

    self->stale = FALSE;
    cla_cell_view_update(self->cells, lines, self->table->columns);
    for (guint column = 0; column < self->table->columns; column++)
        fit_column(self, column);
    gtk_label_set_text(self->notes, notes);
    gtk_widget_set_visible(self->footer, *notes != '\0');
    gtk_widget_set_visible(self->nothing, lines == 0);
}

void cla_table_view_set(ClaTableView *self, ClaTable *table, ClaAnalysis *analysis)
{
    g_clear_pointer(&self->table, cla_table_free);
    self->table = table;
    self->stale = TRUE;
    cla_analysis_set(&self->analysis, analysis);
    update(self);
}

static void finalize(GObject *object)
{
    g_clear_pointer(&CLA_TABLE_VIEW(object)->table, cla_table_free);
    cla_analysis_set(&CLA_TABLE_VIEW(object)->analysis, NULL);
    G_OBJECT_CLASS(cla_table_view_parent_class)->finalize(object);
}

static void cla_table_view_class_init(ClaTableViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = finalize;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                CLA_UI_RESOURCE("widgets/table-view.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaTableView, footer);
    gtk_widget_class_bind_template_child(widget_class, ClaTableView, notes);
    gtk_widget_class_bind_template_child(widget_class, ClaTableView, nothing);
    gtk_widget_class_bind_template_callback(widget_class, update);
}

static void cla_table_view_init(ClaTableView *self)
{
    static const ClaCellMaker maker = {create_cell, fill_cell, speak_line};

    gtk_widget_init_template(GTK_WIDGET(self));
    self->cells = cla_cell_view_new(&maker, self, _("Table"));
    gtk_overlay_set_child(GTK_OVERLAY(gtk_widget_get_parent(self->nothing)),
                          GTK_WIDGET(self->cells));
}
