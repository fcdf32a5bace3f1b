#include "app/setup/range-row.h"

#include "app/settings.h"
#include "app/setup/choices.h"
#include "app/widgets/widgets.h"
#include "base/text.h"

#include <glib/gi18n.h>

struct _ClaRangeRow {
    AdwActionRow parent;
    GtkDropDown *from;
    GtkDropDown *to;
    char *family;
    GArray *sizes; /* of gint64: those on offer, after a 0 that leaves the end to the preset */
};

G_DEFINE_FINAL_TYPE(ClaRangeRow, cla_range_row, ADW_TYPE_ACTION_ROW)

static void on_selected(ClaRangeRow *self, G_GNUC_UNUSED GParamSpec *property, GtkDropDown *end)
{
    cla_choices_set_end(self->family, end == self->to,
                        g_array_index(self->sizes, gint64, gtk_drop_down_get_selected(end)));
}

static void show_end(ClaRangeRow *self, GtkDropDown *end)
{
    gint64 size = cla_choices_get_end(self->family, end == self->to);
    guint place = self->sizes->len - 1;

    while (g_array_index(self->sizes, gint64, place) > size)
        place--;
    g_signal_handlers_block_by_func(end, on_selected, self);
    gtk_drop_down_set_selected(end, place);
    g_signal_handlers_unblock_by_func(end, on_selected, self);
}

static void show_choices(ClaRangeRow *self)
{
    show_end(self, self->from);
    show_end(self, self->to);
}

static void set_up_end(ClaRangeRow *self, GtkDropDown *end, const char *title, const char *which)
{
    g_autoptr(GtkStringList) labels = gtk_string_list_new((const char *[]){_("Preset"), NULL});
    g_autofree char *name = g_strjoin(", ", title, which, NULL);

    for (guint i = 1; i < self->sizes->len; i++)
        gtk_string_list_take(labels, cla_text_size(g_array_index(self->sizes, gint64, i)));
    gtk_drop_down_set_model(end, G_LIST_MODEL(labels));
    cla_widgets_name(end, name);
    cla_widgets_name_buttons(GTK_WIDGET(end));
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

    self->family = g_strdup(family);
    self->sizes = g_array_ref(all->sizes);
    adw_action_row_set_subtitle(ADW_ACTION_ROW(self), cla_text_translate(measure));
    set_up_end(self, self->from, title, _("smallest size"));
    set_up_end(self, self->to, title, _("largest size"));
    show_choices(self);
    CLA_OBSERVE(cla_settings_get_default(), "changed", show_choices, self);
    return GTK_WIDGET(self);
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
    gtk_widget_class_bind_template_child(widget_class, ClaRangeRow, from);
    gtk_widget_class_bind_template_child(widget_class, ClaRangeRow, to);
}

static void cla_range_row_init(ClaRangeRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
