#include "app/results/group-list.h"

#include "app/widgets/widgets.h"
#include "base/text.h"
#include "present/text/benchmark-entries.h"
#include "present/text/caption.h"

#include <glib/gi18n.h>

/* A row stands for the entry at its index. */
struct _ClaGroupList {
    AdwBin parent;
    GtkListBox *list;
    GtkDropDown *choices;
    char **offered;
    ClaAnalysis *analysis;
    GArray *entries; /* of ClaBenchmarkEntry; NULL without an analysis */
    const ClaResultGroup *selected;
    gboolean filling;
};

G_DEFINE_FINAL_TYPE(ClaGroupList, cla_group_list, ADW_TYPE_BIN)

static const ClaBenchmarkEntry *entry_of(ClaGroupList *self, GtkListBoxRow *row)
{
    guint index = row ? (guint) gtk_list_box_row_get_index(row) : G_MAXUINT;

    return self->entries && index < self->entries->len
               ? &g_array_index(self->entries, ClaBenchmarkEntry, index)
               : NULL;
}

const ClaResultGroup *cla_group_list_get_selected(ClaGroupList *self)
{
    g_return_val_if_fail(CLA_IS_GROUP_LIST(self), NULL);

    return self->selected;
}

static void head_row(GtkListBoxRow *row, GtkListBoxRow *before, gpointer self)
{
    const ClaBenchmarkEntry *entry = entry_of(self, row);
    const ClaBenchmarkEntry *previous = entry_of(self, before);
    const char *family = entry ? entry->usual->benchmark->family : NULL;
    GtkWidget *header = gtk_list_box_row_get_header(row);

    if (!family || (previous && g_str_equal(previous->usual->benchmark->family, family))) {
        gtk_list_box_row_set_header(row, NULL);
        return;
    }

    g_autofree char *title = cla_caption_family(family);
    if (!header || !g_str_equal(gtk_label_get_text(GTK_LABEL(header)), title))
        gtk_list_box_row_set_header(row, cla_widgets_label(title, "family"));
}

static GtkListBoxRow *add_row(ClaGroupList *self)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    GtkWidget *title = cla_widgets_paragraph("", NULL);
    GtkWidget *icon = gtk_image_new_from_icon_name("dialog-error-symbolic");
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);

    g_object_set(title, "hexpand", TRUE, "max-width-chars", 1, NULL);
    gtk_widget_add_css_class(icon, "error");
    gtk_widget_set_tooltip_text(icon, _("Misbehaved"));
    cla_widgets_name(icon, _("Misbehaved"));
    gtk_box_append(GTK_BOX(box), title);
    gtk_box_append(GTK_BOX(box), icon);
    gtk_box_append(GTK_BOX(box),
                   g_object_new(GTK_TYPE_LABEL, "css-classes",
                                (const char *[]){"caption", "numeric", "dim-label", NULL}, NULL));
    gtk_list_box_append(self->list, row);
    return GTK_LIST_BOX_ROW(row);
}

static void fill_row(GtkListBoxRow *row, const ClaBenchmarkEntry *entry)
{
    GtkWidget *title = gtk_widget_get_first_child(gtk_list_box_row_get_child(row));
    GtkWidget *icon = gtk_widget_get_next_sibling(title);
    GtkLabel *figure = GTK_LABEL(gtk_widget_get_next_sibling(icon));
    g_autofree char *name =
        g_strjoin(": ", entry->title, *entry->figure ? entry->figure : NULL, NULL);

    gtk_widget_set_visible(icon, entry->failed);
    if (g_str_equal(gtk_label_get_text(GTK_LABEL(title)), entry->title) &&
        g_str_equal(gtk_label_get_text(figure), entry->figure))
        return;
    gtk_label_set_text(GTK_LABEL(title), entry->title);
    gtk_label_set_text(figure, entry->figure);
    cla_widgets_name(row, name);
}

/* The same choices are left alone, since the user may have them open during a run. */
static void offer_groups(ClaGroupList *self, const ClaBenchmarkEntry *entry, guint chosen)
{
    g_auto(GStrv) old = g_steal_pointer(&self->offered);

    self->offered = g_new0(char *, entry->groups->len + 1);
    for (guint i = 0; i < entry->groups->len; i++)
        self->offered[i] = cla_benchmark_entry_name_group(entry->groups->pdata[i]);
    if (old && g_strv_equal((const char **) old, (const char **) self->offered))
        gtk_drop_down_set_selected(self->choices, chosen);
    else
        cla_widgets_offer(self->choices, self->offered, chosen);
}

static void select_group(ClaGroupList *self, const ClaResultGroup *group)
{
    self->filling = TRUE;
    self->selected = group;
    for (guint i = 0, place = 0; i < self->entries->len; i++) {
        const ClaBenchmarkEntry *entry = &g_array_index(self->entries, ClaBenchmarkEntry, i);

        if (!g_ptr_array_find(entry->groups, group, &place))
            continue;
        gtk_list_box_select_row(self->list, gtk_list_box_get_row_at_index(self->list, (int) i));
        offer_groups(self, entry, place);
    }
    self->filling = FALSE;
    g_signal_emit_by_name(self, "changed");
}

/* The group that has @wanted, or else that of the first headline benchmark; or NULL. */
static const ClaResultGroup *find_group(ClaGroupList *self, const ClaRow *wanted)
{
    const GPtrArray *groups = self->analysis->groups;
    const ClaResultGroup *found = NULL;

    for (guint i = groups->len; i-- > 0;) {
        const ClaResultGroup *group = groups->pdata[i];

        if (wanted && cla_row_same_group(group->rows->pdata[0], wanted))
            return group;
        if (group->benchmark->rank == CLA_RANK_HEADLINE || (i == 0 && !found))
            found = group;
    }
    return found;
}

static void on_selected(ClaGroupList *self, GtkListBoxRow *row)
{
    const ClaBenchmarkEntry *entry = self->filling ? NULL : entry_of(self, row);

    if (entry)
        select_group(self, entry->usual);
}

static void on_activated(ClaGroupList *self)
{
    g_signal_emit_by_name(self, "picked");
}

static void on_chosen(ClaGroupList *self)
{
    guint index = gtk_drop_down_get_selected(self->choices);

    if (self->filling || !self->selected)
        return;

    const GPtrArray *groups = entry_of(self, gtk_list_box_get_selected_row(self->list))->groups;
    if (index < groups->len)
        select_group(self, groups->pdata[index]);
}

void cla_group_list_use_choices(ClaGroupList *self, GtkDropDown *choices)
{
    g_return_if_fail(CLA_IS_GROUP_LIST(self));

    self->choices = choices;
    CLA_OBSERVE(choices, "notify::selected", on_chosen, self);
}

static void forget(ClaGroupList *self)
{
    self->selected = NULL;
    g_clear_pointer(&self->entries, g_array_unref);
    g_clear_pointer(&self->analysis, cla_analysis_unref);
}

void cla_group_list_set(ClaGroupList *self, ClaAnalysis *analysis)
{
    g_return_if_fail(CLA_IS_GROUP_LIST(self));

    const ClaRow *wanted = self->selected ? self->selected->rows->pdata[0] : NULL;
    g_autoptr(ClaAnalysis) old = g_steal_pointer(&self->analysis);

    forget(self);
    if (!analysis) {
        cla_widgets_truncate(self->list, 0);
        return;
    }
    self->filling = TRUE;
    cla_analysis_set(&self->analysis, analysis);
    self->entries = cla_benchmark_entries_new(analysis->groups);
    cla_widgets_truncate(self->list, self->entries->len);
    for (guint i = 0; i < self->entries->len; i++) {
        GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->list, (int) i);

        fill_row(row ? row : add_row(self), &g_array_index(self->entries, ClaBenchmarkEntry, i));
    }
    gtk_list_box_invalidate_headers(self->list);
    select_group(self, find_group(self, wanted));
}

void cla_group_list_select(ClaGroupList *self, const ClaRow *row)
{
    g_return_if_fail(CLA_IS_GROUP_LIST(self));

    const ClaResultGroup *group = self->analysis ? find_group(self, row) : NULL;

    if (!group)
        return;
    select_group(self, group);
    gtk_widget_grab_focus(GTK_WIDGET(gtk_list_box_get_selected_row(self->list)));
}

/* Tab would go from row to row, and select each. */
static gboolean focus(GtkWidget *widget, GtkDirectionType direction)
{
    if (gtk_widget_get_focus_child(widget) &&
        (direction == GTK_DIR_TAB_FORWARD || direction == GTK_DIR_TAB_BACKWARD))
        return FALSE;
    return GTK_WIDGET_CLASS(cla_group_list_parent_class)->focus(widget, direction);
}

/* The list signals a change of selection as it is emptied. */
static void dispose(GObject *object)
{
    forget(CLA_GROUP_LIST(object));
    g_clear_pointer(&CLA_GROUP_LIST(object)->offered, g_strfreev);
    G_OBJECT_CLASS(cla_group_list_parent_class)->dispose(object);
}

static void cla_group_list_class_init(ClaGroupListClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = dispose;
    widget_class->focus = focus;
    cla_widgets_add_changed_signal(class);
    g_signal_new("picked", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                CLA_UI_RESOURCE("results/group-list.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaGroupList, list);
    gtk_widget_class_bind_template_callback(widget_class, on_selected);
    gtk_widget_class_bind_template_callback(widget_class, on_activated);
}

static void cla_group_list_init(ClaGroupList *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_list_box_set_header_func(self->list, head_row, self, NULL);
}
