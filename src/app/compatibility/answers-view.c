#include "app/compatibility/answers-view.h"

#include "app/widgets/finding-list.h"
#include "app/widgets/read-outs.h"
#include "app/widgets/widgets.h"
#include "app/widgets/wrap-box.h"
#include "engine/events.h"
#include "engine/hunt/hunt.h"
#include "present/document/outline.h"

#include <glib/gi18n.h>

struct _ClaAnswersView {
    GtkBox parent;
    GtkWidget *counts;
    GtkBox *sections;
    const ClaViewModel *model;
    GHashTable *passed; /* for the id of each context of a hunt, how many kernels have */
};

G_DEFINE_FINAL_TYPE(ClaAnswersView, cla_answers_view, GTK_TYPE_BOX)

static void note_passes(ClaAnswersView *self, const char *context, const ClaJob *job, gint64 count)
{
    if (g_str_equal(job->benchmark, CLA_BENCHMARK_GENERATED) &&
        g_str_equal(job->case_name, CLA_HUNT_PASSED))
        g_hash_table_insert(self->passed, g_strdup(context), GUINT_TO_POINTER(count));
}

static void show_counts(ClaAnswersView *self)
{
    const ClaAnalysis *analysis = self->model->analysis;
    const ClaRun *run = analysis ? analysis->run : self->model->run;
    guint causes = analysis ? analysis->causes->len : 0;
    guint passed = 0;
    GHashTableIter iter;
    gpointer count = NULL;

    gtk_widget_set_visible(self->counts, run && run->plan->duration > 0);
    for (g_hash_table_iter_init(&iter, self->passed); g_hash_table_iter_next(&iter, NULL, &count);)
        passed += GPOINTER_TO_UINT(count);

    g_autofree char *kernels = g_strdup_printf("%'u", passed);
    g_autofree char *found = g_strdup_printf("%u", causes);

    cla_read_outs_set(self->counts, 0, _("Kernels that passed"), kernels, FALSE);
    cla_read_outs_set(self->counts, 1, _("Causes of failure"), found, causes > 0);
}

static void on_job_began(ClaAnswersView *self, const ClaProgress *progress)
{
    if (progress->job)
        note_passes(self, progress->context->id, progress->job, progress->job->size);
}

static GtkWidget *add_bar(GtkWidget *label, double share)
{
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 2));

    gtk_box_append(box, label);
    gtk_box_append(box, g_object_new(GTK_TYPE_PROGRESS_BAR, "fraction", share, "accessible-role",
                                     GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
    return GTK_WIDGET(box);
}

static GtkWidget *new_table(const ClaTable *table)
{
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 12, "row-spacing", 6,
                                 "css-classes", (const char *[]){"padded", "times", NULL}, NULL);

    for (guint line = 0; line < cla_table_count_lines(table); line++) {
        for (guint column = 0; column < table->columns; column++) {
            const ClaTableEntry *entry = cla_table_get(table, line, column);
            gboolean counts = (cla_table_get(table, 0, column)->style & CLA_STYLE_NUMBER) != 0;
            GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", entry->text, "xalign",
                                            (double) counts, "hexpand", TRUE, NULL);

            cla_widgets_set_style(label, line ? entry->style : CLA_STYLE_STRONG);
            gtk_grid_attach(grid, entry->share > 0 ? add_bar(label, entry->share) : label,
                            (int) column, (int) line, 1, 1);
        }
    }
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", grid, "vscrollbar-policy",
                        GTK_POLICY_NEVER, "overlay-scrolling", FALSE, "css-classes",
                        (const char *[]){"card", NULL}, NULL);
}

static void add_blocks(ClaAnswersView *self, const ClaSection *section)
{
    for (guint i = 0; i < section->blocks->len; i++) {
        const ClaBlock *block = &g_array_index(section->blocks, ClaBlock, i);

        if (block->kind == CLA_BLOCK_TABLE)
            gtk_box_append(self->sections, new_table(block->table));
        else if (block->kind == CLA_BLOCK_ITEM)
            gtk_box_append(self->sections, cla_widgets_paragraph(block->text, "dim-label"));
        for (guint j = 0; block->table && block->table->notes[j]; j++)
            gtk_box_append(self->sections,
                           cla_widgets_paragraph(block->table->notes[j], "dim-label"));
    }
}

/* The evidence of a run that is timed is its times. That of the others is their failures, which
 * have their own views. */
static void add_times(ClaAnswersView *self)
{
    if (!cla_plan_kind(self->model->analysis->run->plan)->timed)
        return;

    g_autoptr(ClaDocument) document =
        cla_document_of(self->model->analysis, CLA_DEPTH_EVIDENCE, NULL);

    for (guint i = 0; i < document->sections->len; i++)
        add_blocks(self, document->sections->pdata[i]);
}

static void add_findings(ClaAnswersView *self)
{
    g_autoptr(GPtrArray) findings = cla_document_list_findings(self->model->answers);

    /* The cause of a generated kernel's failure follows, in the same words. */
    for (guint i = findings->len; i-- > 0;) {
        const ClaRow *row = ((const ClaFinding *) findings->pdata[i])->row;

        if (row && g_bytes_get_size(row->attempt->job->source) > 0)
            g_ptr_array_remove_index(findings, i);
    }
    if (findings->len > 0)
        gtk_box_append(self->sections, cla_finding_list_new(findings, _("Findings")));
}

static void on_view_changed(ClaAnswersView *self)
{
    const ClaAnalysis *analysis = self->model->analysis;

    cla_widgets_empty(self->sections);
    if (!analysis) {
        g_hash_table_remove_all(self->passed);
        return;
    }
    for (guint i = 0; i < analysis->rows->len; i++) {
        const ClaAttempt *attempt = ((const ClaRow *) analysis->rows->pdata[i])->attempt;

        note_passes(self, attempt->context, attempt->job, attempt->size);
    }
    show_counts(self);
    add_findings(self);
    add_times(self);
}

GtkWidget *cla_answers_view_new(ClaRunController *controller)
{
    ClaAnswersView *self = g_object_new(cla_answers_view_get_type(), "orientation",
                                        GTK_ORIENTATION_VERTICAL, "spacing", 12, NULL);

    self->model = &cla_run_controller_get_state(controller)->models[CLA_VIEW_COMPATIBILITY];
    CLA_OBSERVE(controller, "view-changed::compatibility", on_view_changed, self);
    CLA_OBSERVE(controller, "job-began", on_job_began, self);
    CLA_OBSERVE(controller, "progress", show_counts, self);
    return GTK_WIDGET(self);
}

static void finalize(GObject *object)
{
    g_hash_table_unref(CLA_ANSWERS_VIEW(object)->passed);
    G_OBJECT_CLASS(cla_answers_view_parent_class)->finalize(object);
}

static void cla_answers_view_class_init(ClaAnswersViewClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void cla_answers_view_init(ClaAnswersView *self)
{
    self->passed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->counts = g_object_new(cla_wrap_box_get_type(), NULL);
    self->sections = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 12));
    gtk_box_append(GTK_BOX(self), self->counts);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->sections));
}
