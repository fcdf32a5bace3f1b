#include "app/widgets/failure-list.h"

#include "app/widgets/failure-view.h"
#include "app/widgets/widgets.h"

/* On a view: what it shows. */
#define IDENTITY_KEY "identity"

/* More at once would hold up the main loop. */
#define BATCH 6

struct _ClaFailureList {
    AdwBin parent;
    GtkBox *views;
    GtkWidget *more;
    ClaAnalysis *analysis;
    guint most;
};

G_DEFINE_FINAL_TYPE(ClaFailureList, cla_failure_list, ADW_TYPE_BIN)

static char *identify(const ClaRow *row, const ClaCause *cause)
{
    return g_strdup_printf("%p %p %u", (gconstpointer) row->attempt, (gconstpointer) row->diagnosis,
                           cause ? cause->others->len : 0);
}

static void update(ClaFailureList *self)
{
    guint causes = self->analysis ? self->analysis->causes->len : 0;
    guint count = self->analysis ? causes + self->analysis->differences->len : 0;
    GtkWidget *view = gtk_widget_get_first_child(GTK_WIDGET(self->views));
    GtkWidget *last = NULL;

    for (guint i = 0; i < MIN(count, self->most); i++) {
        const ClaCause *cause = i < causes ? self->analysis->causes->pdata[i] : NULL;
        const ClaRow *row = cause ? cause->row : self->analysis->differences->pdata[i - causes];
        g_autofree char *identity = identify(row, cause);

        if (!view || !g_str_equal(identity, g_object_get_data(G_OBJECT(view), IDENTITY_KEY))) {
            if (view)
                gtk_box_remove(self->views, view);
            view = cla_failure_view_new(row, cause);
            g_object_set_data_full(G_OBJECT(view), IDENTITY_KEY, g_steal_pointer(&identity),
                                   g_free);
            gtk_box_insert_child_after(self->views, view, last);
        }
        last = view;
        view = gtk_widget_get_next_sibling(view);
    }
    cla_widgets_remove_from(self->views, view);
    gtk_widget_set_visible(self->more, count > self->most);
}

static void show_more(ClaFailureList *self)
{
    self->most += BATCH;
    update(self);
}

void cla_failure_list_set(ClaFailureList *self, ClaAnalysis *analysis)
{
    g_return_if_fail(CLA_IS_FAILURE_LIST(self));

    if (!analysis)
        self->most = BATCH;
    cla_analysis_set(&self->analysis, analysis);
    update(self);
}

void cla_failure_dialog_show(gpointer widget, ClaAnalysis *analysis, const ClaRow *row)
{
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource(CLA_UI_RESOURCE("widgets/failure-dialog.ui"));
    ClaFailureList *list = CLA_FAILURE_LIST(gtk_builder_get_object(builder, "list"));
    GObject *dialog = gtk_builder_get_object(builder, "dialog");
    GtkRoot *window = gtk_widget_get_root(widget);
    const ClaCause *cause = row ? cla_causes_look_up(analysis->causes, row) : NULL;

    if (row)
        gtk_box_append(list->views,
                       cla_failure_view_new(row, cause && cause->row == row ? cause : NULL));
    else
        cla_failure_list_set(list, analysis);
    /* The window shows how the action goes, and can stop it. */
    CLA_OBSERVE(window, "acting", gtk_window_close, dialog);
    cla_widgets_present(dialog, window);
}

static void finalize(GObject *object)
{
    cla_analysis_set(&CLA_FAILURE_LIST(object)->analysis, NULL);
    G_OBJECT_CLASS(cla_failure_list_parent_class)->finalize(object);
}

static void cla_failure_list_class_init(ClaFailureListClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = finalize;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                CLA_UI_RESOURCE("widgets/failure-list.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaFailureList, views);
    gtk_widget_class_bind_template_child(widget_class, ClaFailureList, more);
    gtk_widget_class_bind_template_callback(widget_class, show_more);
}

static void cla_failure_list_init(ClaFailureList *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->most = BATCH;
}
