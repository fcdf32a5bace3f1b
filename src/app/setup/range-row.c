#include "app/setup/range-row.h"

#include "app/settings.h"
#include "app/widgets/widgets.h"
#include "base/text.h"

#include <glib/gi18n.h>

struct _ClaRangeRow {
    GtkBox parent;
    GtkLabel *title;
    GtkDropDown *from;
    GtkDropDown *to;
    char *family;
    GArray *sizes; /* of gint64: those on offer, after a 0 that leaves the end to the preset */
};

G_DEFINE_FINAL_TYPE(ClaRangeRow, cla_range_row, GTK_TYPE_BOX)

static gint64 size_in(ClaRangeRow *self, GtkDropDown *end)
{
    return g_array_index(self->sizes, gint64, gtk_drop_down_get_selected(end));
}

static char *key_of(ClaRangeRow *self, GtkDropDown *end)
{
    return g_strconcat(self->family, end == self->from ? "-from" : "-to", NULL);
}

static void on_selected(ClaRangeRow *self, G_GNUC_UNUSED GParamSpec *property, GtkDropDown *end)
{
    g_autofree char *key = key_of(self, end);
    g_autofree char *value = g_strdup_printf("%" G_GINT64_FORMAT, size_in(self, end));

    cla_settings_set(key, value);
    if (size_in(self, self->to) > 0 && size_in(self, self->from) > size_in(self, self->to))
        gtk_drop_down_set_selected(end == self->from ? self->to : self->from,
                                   gtk_drop_down_get_selected(end));
}

static void set_up_end(ClaRangeRow *self, GtkDropDown *end, const char *title, const char *which)
{
    g_autoptr(GtkStringList) labels = gtk_string_list_new((const char *[]){_("Preset"), NULL});
    g_autofree char *name = g_strjoin(", ", title, which, NULL);
    g_autofree char *key = key_of(self, end);
    g_autofree char *stored = cla_settings_get(key);

    gtk_drop_down_set_model(end, G_LIST_MODEL(labels));
    for (guint i = 1; i < self->sizes->len; i++) {
        gint64 size = g_array_index(self->sizes, gint64, i);

        gtk_string_list_take(labels, cla_text_size(size));
        if (size == g_ascii_strtoll(stored, NULL, 10))
            gtk_drop_down_set_selected(end, i);
    }
    cla_widgets_name(end, name);
    g_signal_connect_swapped(end, "notify::selected", G_CALLBACK(on_selected), self);
}

GtkWidget *cla_range_row_new(const ClaSystem *system, const char *family, const char *title)
{
    g_autoptr(ClaPlan) all = cla_plan_new();
    const char *measure = NULL;

    cla_plan_add_size(all, 0);
    for (guint i = 0; i < system->benchmarks->len; i++) {
        const ClaBenchmarkInfo *benchmark = system->benchmarks->pdata[i];

        for (guint j = 0; g_str_equal(benchmark->family, family) && j < benchmark->sizes->len;
             j++) {
            cla_plan_add_size(all, g_array_index(benchmark->sizes, gint64, j));
            measure = benchmark->size_label;
        }
    }
    if (!measure)
        return NULL;

    ClaRangeRow *self = g_object_new(cla_range_row_get_type(), NULL);
    g_autofree char *text = g_strdup_printf("%s: %s", title, cla_text_translate(measure));

    self->family = g_strdup(family);
    self->sizes = g_array_ref(all->sizes);
    gtk_label_set_text(self->title, text);
    set_up_end(self, self->from, title, _("smallest size"));
    set_up_end(self, self->to, title, _("largest size"));
    return GTK_WIDGET(self);
}

void cla_range_row_fill_plan(ClaRangeRow *self, ClaPlan *plan)
{
    g_return_if_fail(CLA_IS_RANGE_ROW(self));

    g_autoptr(ClaSizeRange) range = cla_size_range_new();

    cla_text_set(&range->family, self->family);
    range->from = size_in(self, self->from);
    range->to = size_in(self, self->to);
    if (range->to > 0)
        range->from = MIN(range->from, range->to);
    if (range->from > 0 || range->to > 0)
        g_ptr_array_add(plan->ranges, g_steal_pointer(&range));
}

static void finalize(GObject *object)
{
    g_free(CLA_RANGE_ROW(object)->family);
    g_array_unref(CLA_RANGE_ROW(object)->sizes);
    G_OBJECT_CLASS(cla_range_row_parent_class)->finalize(object);
}

static void cla_range_row_class_init(ClaRangeRowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = finalize;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                CLA_UI_RESOURCE("setup/range-row.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaRangeRow, title);
    gtk_widget_class_bind_template_child(widget_class, ClaRangeRow, from);
    gtk_widget_class_bind_template_child(widget_class, ClaRangeRow, to);
}

static void cla_range_row_init(ClaRangeRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
