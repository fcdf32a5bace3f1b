#include "app/setup/benchmarks-page.h"

#include "app/settings.h"
#include "app/setup/benchmark-tree.h"
#include "app/setup/choices.h"
#include "app/widgets/widgets.h"

struct _ClaBenchmarksPage {
    AdwPreferencesPage parent;
    ClaBenchmarkTree *tree;
    GtkWidget *sizes;
    GtkWidget *shapes;
    GtkWidget *cases;
};

G_DEFINE_FINAL_TYPE(ClaBenchmarksPage, cla_benchmarks_page, ADW_TYPE_PREFERENCES_PAGE)

static void offer(ClaBenchmarksPage *self, ClaRunController *controller)
{
    cla_benchmark_tree_offer(self->tree, cla_run_controller_get_state(controller)->found);
}

static void tick_preset(ClaBenchmarksPage *self)
{
    cla_benchmark_tree_tick_all(self->tree, TRUE);
}

static void tick_none(ClaBenchmarksPage *self)
{
    cla_benchmark_tree_tick_all(self->tree, FALSE);
}

GtkWidget *cla_benchmarks_page_new(ClaSetup *setup)
{
    ClaBenchmarksPage *self = g_object_new(cla_benchmarks_page_get_type(), NULL);

    offer(self, cla_setup_get_controller(setup));
    CLA_OBSERVE(cla_setup_get_controller(setup), "sdks-found", offer, self);
    return GTK_WIDGET(self);
}

static void cla_benchmarks_page_class_init(ClaBenchmarksPageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    gtk_widget_class_set_template_from_resource(widget_class,
                                                CLA_UI_RESOURCE("setup/benchmarks-page.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaBenchmarksPage, tree);
    gtk_widget_class_bind_template_child(widget_class, ClaBenchmarksPage, sizes);
    gtk_widget_class_bind_template_child(widget_class, ClaBenchmarksPage, shapes);
    gtk_widget_class_bind_template_child(widget_class, ClaBenchmarksPage, cases);
    gtk_widget_class_bind_template_callback(widget_class, tick_preset);
    gtk_widget_class_bind_template_callback(widget_class, tick_none);
}

static void cla_benchmarks_page_init(ClaBenchmarksPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    cla_settings_bind_text(CLA_CHOICE_SIZES, self->sizes);
    cla_settings_bind_text(CLA_CHOICE_SHAPES, self->shapes);
    cla_settings_bind_text(CLA_CHOICE_CASES, self->cases);
}
