#include "app/tables.h"

#include "app/failures.h"
#include "app/widgets.h"
#include "core/formats.h"
#include "core/text.h"

#include <glib/gi18n.h>

#define NAME_CHARACTERS 28

static GtkGrid *new_grid(void)
{
    return g_object_new(GTK_TYPE_GRID, "column-spacing", 24, "row-spacing", 4, "halign",
                        GTK_ALIGN_START, NULL);
}

static void attach(GtkGrid *grid, guint column, guint line, const char *text, const char *style)
{
    GtkWidget *label = cla_widgets_label(text, style);

    gtk_widget_add_css_class(label, "numeric");
    if (g_utf8_strlen(text, -1) > NAME_CHARACTERS) {
        g_object_set(label, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "width-chars", NAME_CHARACTERS,
                     "max-width-chars", NAME_CHARACTERS, "tooltip-text", text, NULL);
    }
    gtk_grid_attach(grid, label, (int) column, (int) line, 1, 1);
}

static void show_failure(GtkWidget *button, const ClaRow *row)
{
    cla_failures_show(button, &row, 1);
}

static void attach_row(GtkGrid *grid, guint column, guint line, const ClaRow *row, gboolean best)
{
    if (row->status == CLA_STATUS_OK) {
        g_autofree char *figure = cla_text_figure(row->value);
        g_autofree char *flags =
            cla_name_join_bits(cla_flag_names, row->flags & ~CLA_FLAG_CLOCK_MISMATCH, " ");
        g_autofree char *text = g_strdup_printf("%s ±%.0f%% %s", figure, 50 * row->spread, flags);

        attach(grid, column, line, g_strchomp(text), best ? "best" : NULL);
    } else if (cla_status_is_misbehaviour(row->status)) {
        GtkWidget *button = gtk_button_new_with_label(cla_status_label(row->status));

        gtk_widget_set_css_classes(button, (const char *[]){"error", "cell-link", NULL});
        gtk_widget_set_halign(button, GTK_ALIGN_START);
        g_signal_connect(button, "clicked", G_CALLBACK(show_failure), (gpointer) row);
        gtk_grid_attach(grid, button, (int) column, (int) line, 1, 1);
    } else {
        attach(grid, column, line, cla_status_label(row->status), "dim-label");
    }
}

static void add_note(GStrv *notes, const char *subject, const char *text)
{
    g_autofree char *note = g_strdup_printf("%s: %s", subject, text);

    if (*text && !cla_text_listed(*notes, note))
        cla_text_append(notes, note);
}

static GtkWidget *new_notes(const ClaTopic *topic)
{
    g_auto(GStrv) notes = g_new0(char *, 1);

    for (guint i = 0; i < topic->rows->len; i++) {
        const ClaRow *row = topic->rows->pdata[i];

        for (guint bit = 0; cla_flag_names[bit]; bit++)
            if (row->flags & (1U << bit))
                add_note(&notes,
                         1U << bit == CLA_FLAG_CLOCK_MISMATCH ? row->context->label
                                                              : cla_flag_names[bit],
                         cla_flag_explanation(1U << bit));
        add_note(&notes, row->context->label, row->detail);
    }

    g_autofree char *text = g_strjoinv("\n", notes);
    return cla_widgets_paragraph(text, "dim-label");
}

static GtkWidget *keeping(ClaOutcome *outcome, gpointer widget)
{
    g_object_set_data_full(widget, "outcome", g_rc_box_acquire(outcome),
                           (GDestroyNotify) cla_outcome_unref);
    return widget;
}

GtkWidget *cla_tables_new_sweep(ClaOutcome *outcome, const ClaTopic *topic)
{
    g_autoptr(GPtrArray) contexts = cla_topic_contexts(topic);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 12);
    GtkGrid *grid = new_grid();
    gint64 size = -1;
    guint line = 1;

    attach(grid, 0, 0, topic->benchmark->size_label, "heading");
    for (guint i = 0; i < contexts->len; i++) {
        g_autofree char *name = cla_canvas_name(outcome->run->system, contexts->pdata[i]);

        attach(grid, i + 1, 0, name, "heading");
        attach(grid, i + 1, 1, topic->benchmark->unit, "dim-label");
    }
    for (guint i = 0; i < topic->standings->len; i++) {
        const ClaStanding *standing = topic->standings->pdata[i];
        g_autofree char *label = cla_text_size(standing->size);

        if (standing->size != size)
            attach(grid, 0, ++line, standing->size ? label : "", NULL);
        size = standing->size;
        for (guint j = 0; j < standing->rows->len; j++) {
            const ClaRow *row = standing->rows->pdata[j];
            guint column = 0;

            g_ptr_array_find(contexts, row->context, &column);
            attach_row(grid, column + 1, line, row, row == standing->best && !standing->close);
        }
    }
    gtk_box_append(GTK_BOX(box), GTK_WIDGET(grid));
    gtk_box_append(GTK_BOX(box), new_notes(topic));
    return keeping(outcome, box);
}

static void attach_format(GtkGrid *grid, guint line, const ClaRow *row, gboolean wins)
{
    g_autofree char *winner = g_strdup_printf(_("%s wins"), row->benchmark->format);
    g_autofree char *value = cla_text_figure(row->value);
    g_autofree char *bandwidth = cla_text_figure(row->bandwidth);
    g_autofree char *conversion = cla_text_seconds(row->attempt->conversion_seconds);

    attach(grid, 1, line, wins ? winner : row->benchmark->format, wins ? "best" : NULL);
    attach(grid, 2, line, value, NULL);
    attach(grid, 3, line, bandwidth, NULL);
    attach(grid, 4, line, conversion, NULL);
}

GtkWidget *cla_tables_new_formats(ClaOutcome *outcome)
{
    const char *headings[] = {_("Matrix and context"), _("Format"), "GFLOP/s", _("Effective GB/s"),
                              _("Conversion")};
    GtkGrid *grid = new_grid();
    guint line = 0;

    for (guint i = 0; i < G_N_ELEMENTS(headings); i++)
        attach(grid, i, 0, headings[i], "heading");
    for (guint i = 0; i < outcome->rankings->len; i++) {
        const GPtrArray *rows = ((ClaFormatRanking *) outcome->rankings->pdata[i])->rows;
        const ClaRow *first = rows->pdata[0];
        const ClaJob *job = first->attempt->job;
        g_autofree char *size = cla_text_size(first->attempt->size);
        g_autofree char *matrix =
            g_strjoin(", ", job->case_name, cla_precision_names[job->precision], size, NULL);
        g_autofree char *name = cla_canvas_name(outcome->run->system, first->context);

        gtk_grid_attach(grid, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL), 0, (int) ++line,
                        G_N_ELEMENTS(headings), 1);
        attach(grid, 0, line + 1, matrix, NULL);
        attach(grid, 0, line + 2, name, "dim-label");
        for (guint j = 0; j < rows->len; j++)
            attach_format(grid, ++line, rows->pdata[j], j == 0);
    }
    return keeping(outcome, grid);
}
