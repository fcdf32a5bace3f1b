#include "app/setup/options-page.h"

#include "app/settings.h"
#include "app/setup/choices.h"
#include "app/widgets/widgets.h"
#include "base/text.h"

struct _ClaOptionsPage {
    AdwPreferencesPage parent;
    GtkWidget *builds; /* all that a stress test ignores is visible with it */
    GtkWidget *rounds;
    GtkWidget *build_options;
    GtkWidget *profile;
    GtkWidget *timeout;
    GtkWidget *same_kernels;
    GtkWidget *no_cache;
    GtkWidget *tuning_off;
    GtkEditable *variables;

    char *applied; /* the variables, as they were last shown */
};

G_DEFINE_FINAL_TYPE(ClaOptionsPage, cla_options_page, ADW_TYPE_PREFERENCES_PAGE)

static void show_variables(ClaOptionsPage *self)
{
    g_autofree char *variables = cla_settings_get(CLA_VARIABLES_SETTING);

    if (g_strcmp0(variables, self->applied) != 0)
        gtk_editable_set_text(self->variables, variables);
    cla_text_set(&self->applied, variables);
}

/* Not at each key, since every SDK is then started anew. */
static void apply_variables(ClaOptionsPage *self)
{
    cla_settings_set(CLA_VARIABLES_SETTING, gtk_editable_get_text(self->variables));
}

GtkWidget *cla_options_page_new(GtkWidget *leader)
{
    ClaOptionsPage *self = g_object_new(cla_options_page_get_type(), NULL);

    g_object_bind_property(leader, "visible", self->builds, "visible", G_BINDING_SYNC_CREATE);
    return GTK_WIDGET(self);
}

static void finalize(GObject *object)
{
    g_free(CLA_OPTIONS_PAGE(object)->applied);
    G_OBJECT_CLASS(cla_options_page_parent_class)->finalize(object);
}

static void cla_options_page_class_init(ClaOptionsPageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = finalize;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                CLA_UI_RESOURCE("setup/options-page.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaOptionsPage, builds);
    gtk_widget_class_bind_template_child(widget_class, ClaOptionsPage, rounds);
    gtk_widget_class_bind_template_child_full(widget_class, "build-options", FALSE,
                                              offsetof(ClaOptionsPage, build_options));
    gtk_widget_class_bind_template_child(widget_class, ClaOptionsPage, profile);
    gtk_widget_class_bind_template_child(widget_class, ClaOptionsPage, timeout);
    gtk_widget_class_bind_template_child_full(widget_class, "same-kernels", FALSE,
                                              offsetof(ClaOptionsPage, same_kernels));
    gtk_widget_class_bind_template_child_full(widget_class, "no-cache", FALSE,
                                              offsetof(ClaOptionsPage, no_cache));
    gtk_widget_class_bind_template_child_full(widget_class, "tuning-off", FALSE,
                                              offsetof(ClaOptionsPage, tuning_off));
    gtk_widget_class_bind_template_child(widget_class, ClaOptionsPage, variables);
    gtk_widget_class_bind_template_callback(widget_class, apply_variables);
}

static void cla_options_page_init(ClaOptionsPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    cla_settings_bind_text(CLA_CHOICE_ROUNDS, self->rounds);
    cla_settings_bind_text(CLA_CHOICE_BUILD_OPTIONS, self->build_options);
    cla_settings_bind_text(CLA_CHOICE_PROFILE, self->profile);
    cla_settings_bind_text(CLA_CHOICE_TIMEOUT, self->timeout);
    cla_settings_bind_flag(CLA_CHOICE_SAME_KERNELS, self->same_kernels, "active");
    cla_settings_bind_flag(CLA_CHOICE_NO_CACHE, self->no_cache, "active");
    cla_settings_bind_flag(CLA_CHOICE_NO_TUNING, self->tuning_off, "active");
    show_variables(self);
    CLA_OBSERVE(cla_settings_get_default(), "changed", show_variables, self);
}
