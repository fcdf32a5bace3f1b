#include "app/widgets/failure-list.h"

#include "app/widgets/failure-view.h"
#include "app/widgets/widgets.h"

#include <glib/gi18n.h>

/* On a view: what it shows. */
#define IDENTITY_KEY "identity"

/* More at once would hold up the main loop. */
#define TOASTS_KEY "failure-toasts"
#define BATCH 6

struct _ClaFailureList {
    AdwBin parent;
    GtkBox *views;
    GtkWidget *more;
    ClaAnalysis *analysis;
    guint most;
};

G_DEFINE_FINAL_TYPE(ClaFailureList, cla_failure_list, ADW_TYPE_BIN)

static const char *const headings[] = {
    [CLA_CAUSE_OWN_KERNEL] = N_("Probably Mistakes in Your Kernels"),
    [CLA_CAUSE_EVERYDAY] = N_("Faults in Everyday Use"),
    [CLA_CAUSE_DIFFERENCE] = N_("Outputs That Differ"),
    [CLA_CAUSE_EDGE_CASE] = N_("Only in Edge Cases"),
    [CLA_CAUSE_ACCURACY] = N_("Only in Accuracy"),
};

/* Makes what follows *@last show @identity: the view of @item, or else a heading. */
static void place(ClaFailureList *self, GtkWidget **last, const char *identity,
                  const ClaListedCause *item)
{
    GtkWidget *view = *last ? gtk_widget_get_next_sibling(*last)
                            : gtk_widget_get_first_child(GTK_WIDGET(self->views));
    GtkWidget *stale = view;

    while (view && !g_str_equal(identity, g_object_get_data(G_OBJECT(view), IDENTITY_KEY)))
        view = gtk_widget_get_next_sibling(view);
    if (!view) {
        view = item ? cla_failure_view_new(item) : cla_widgets_paragraph(identity, "title-4");
        g_object_set_data_full(G_OBJECT(view), IDENTITY_KEY, g_strdup(identity), g_free);
        gtk_box_insert_child_after(self->views, view, *last);
    } else if (view != stale) {
        gtk_box_reorder_child_after(self->views, view, *last);
    }
    *last = view;
}

static char *identify(const ClaListedCause *item)
{
    return g_strdup_printf(
        "%p %p %u %u %s", (gconstpointer) item->row->attempt, (gconstpointer) item->row->diagnosis,
        item->cause ? item->cause->others->len : 0, item->echoes->len, item->row->detail);
}

static void update(ClaFailureList *self)
{
    g_autoptr(GArray) list = self->analysis ? cla_cause_list_new(self->analysis) : NULL;
    guint count = list ? list->len : 0;
    guint counts[CLA_CAUSE_CLASSES] = {0};
    ClaCauseClass headed = CLA_CAUSE_CLASSES;
    GtkWidget *last = NULL;

    for (guint i = 0; i < count; i++)
        counts[cla_cause_class_of(g_array_index(list, ClaListedCause, i).row)]++;
    for (guint i = 0; i < MIN(count, self->most); i++) {
        const ClaListedCause *item = &g_array_index(list, ClaListedCause, i);
        ClaCauseClass class = cla_cause_class_of(item->row);
        g_autofree char *heading = g_strdup_printf("%s (%u)", _(headings[class]), counts[class]);
        g_autofree char *identity = identify(item);

        if (class != headed && counts[CLA_CAUSE_EVERYDAY] < count)
            place(self, &last, heading, NULL);
        headed = class;
        place(self, &last, identity, item);
    }
    cla_widgets_remove_from(self->views, last
                                             ? gtk_widget_get_next_sibling(last)
                                             : gtk_widget_get_first_child(GTK_WIDGET(self->views)));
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

    if (!analysis) {
        GtkWidget *scroller = adw_bin_get_child(ADW_BIN(self));

        gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(scroller)),
                                 0);
        self->most = BATCH;
    }
    cla_analysis_set(&self->analysis, analysis);
    update(self);
}

void cla_failure_list_set_head(ClaFailureList *self, GtkWidget *head)
{
    g_return_if_fail(CLA_IS_FAILURE_LIST(self));

    gtk_box_prepend(GTK_BOX(gtk_widget_get_parent(GTK_WIDGET(self->views))), head);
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
        gtk_box_append(list->views, cla_failure_view_new(&(ClaListedCause){
                                        row, cause && cause->row == row ? cause : NULL, NULL}));
    else
        cla_failure_list_set(list, analysis);
    /* The window shows how the action goes, and can stop it. */
    CLA_OBSERVE(window, "acting", gtk_window_close, dialog);
    g_object_set_data(dialog, TOASTS_KEY, gtk_builder_get_object(builder, "toasts"));
    cla_widgets_present(dialog, window);
}

GtkWidget *cla_failure_dialog_find_front(gpointer widget)
{
    g_autoptr(GList) windows = gtk_window_list_toplevels();

    for (const GList *item = windows; item; item = item->next) {
        GtkWidget *toasts = g_object_get_data(item->data, TOASTS_KEY);

        if (toasts && gtk_widget_get_visible(item->data) &&
            gtk_window_get_transient_for(item->data) == GTK_WINDOW(gtk_widget_get_root(widget)))
            return toasts;
    }
    return widget;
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
