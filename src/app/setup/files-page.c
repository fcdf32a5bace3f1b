#include "app/setup/files-page.h"

#include "app/settings.h"
#include "app/setup/choices.h"
#include "app/setup/input-list.h"
#include "app/widgets/file-chooser.h"
#include "app/widgets/widgets.h"
#include "base/text.h"

#include <glib/gi18n.h>

struct _ClaFilesPage {
    AdwPreferencesPage parent;
    ClaInputList *matrices;
    ClaInputList *kernels;
    GtkWidget *time_kernels;
    GtkWidget *tolerance;
    AdwActionRow *outputs;
    GtkWidget *no_outputs;
};

G_DEFINE_FINAL_TYPE(ClaFilesPage, cla_files_page, ADW_TYPE_PREFERENCES_PAGE)

static void show_output_folder(ClaFilesPage *self)
{
    g_autofree char *folder = cla_settings_get_path(CLA_CHOICE_OUTPUT_FOLDER);
    g_autofree char *place = cla_text_line(folder ? folder : _("They are not saved."));

    adw_action_row_set_subtitle(self->outputs, place);
    gtk_widget_set_visible(self->no_outputs, folder != NULL);
}

static void set_output_folder(G_GNUC_UNUSED GtkWindow *window, const char *path)
{
    cla_settings_set_path(CLA_CHOICE_OUTPUT_FOLDER, path);
}

static void choose_output_folder(GtkWidget *self)
{
    cla_file_chooser_select_folder(GTK_WINDOW(gtk_widget_get_root(self)), _("Save Outputs"),
                                   set_output_folder);
}

static void drop_output_folder(void)
{
    set_output_folder(NULL, NULL);
}

GtkWidget *cla_files_page_new(ClaSetup *setup)
{
    ClaFilesPage *self = g_object_new(cla_files_page_get_type(), NULL);

    cla_input_list_observe(self->matrices, cla_setup_get_inputs(setup, CLA_INPUT_MATRIX));
    cla_input_list_observe(self->kernels, cla_setup_get_inputs(setup, CLA_INPUT_KERNEL));
    return GTK_WIDGET(self);
}

static void cla_files_page_class_init(ClaFilesPageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    gtk_widget_class_set_template_from_resource(widget_class,
                                                CLA_UI_RESOURCE("setup/files-page.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaFilesPage, matrices);
    gtk_widget_class_bind_template_child(widget_class, ClaFilesPage, kernels);
    gtk_widget_class_bind_template_child_full(widget_class, "time-kernels", FALSE,
                                              offsetof(ClaFilesPage, time_kernels));
    gtk_widget_class_bind_template_child(widget_class, ClaFilesPage, tolerance);
    gtk_widget_class_bind_template_child(widget_class, ClaFilesPage, outputs);
    gtk_widget_class_bind_template_child(widget_class, ClaFilesPage, no_outputs);
    gtk_widget_class_bind_template_callback(widget_class, choose_output_folder);
    gtk_widget_class_bind_template_callback(widget_class, drop_output_folder);
}

static void cla_files_page_init(ClaFilesPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    cla_settings_bind_flag(CLA_CHOICE_TIME_KERNELS, self->time_kernels, "active");
    cla_settings_bind_text(CLA_CHOICE_TOLERANCE, self->tolerance);
    show_output_folder(self);
    CLA_OBSERVE(cla_settings_get_default(), "changed", show_output_folder, self);
}
