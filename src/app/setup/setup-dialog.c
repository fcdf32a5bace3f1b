#include "app/setup/setup-dialog.h"

#include "app/settings.h"
#include "app/setup/benchmark-tree.h"
#include "app/setup/choices.h"
#include "app/setup/command-line.h"
#include "app/setup/context-list.h"
#include "app/setup/input-list.h"
#include "app/widgets/file-chooser.h"
#include "app/widgets/widgets.h"
#include "base/text.h"

#include <glib/gi18n.h>

struct _ClaSetupDialog {
    AdwWindow parent;
    AdwViewStack *pages;
    GtkButton *start;
    GtkWidget *copy;
    GtkLabel *preview;
    ClaContextList *contexts;
    AdwComboRow *preset;
    GtkWidget *presets; /* all that a stress test ignores is visible with it */
    GtkWidget *precisions;
    ClaBenchmarkTree *tree;
    ClaInputList *matrices;
    ClaInputList *kernels;
    GtkEditable *variables;
    AdwActionRow *outputs;
    GtkWidget *no_outputs;

    ClaSetup *setup;
    ClaView view;
    char *applied; /* the variables, as they were last shown */
};

G_DEFINE_FINAL_TYPE(ClaSetupDialog, cla_setup_dialog, ADW_TYPE_WINDOW)

/* Each is also the id of its widget. */
static const char *const typed_keys[] = {
    CLA_CHOICE_SIZES,   CLA_CHOICE_SHAPES,  CLA_CHOICE_CASES,     CLA_CHOICE_ROUNDS,
    CLA_CHOICE_PROFILE, CLA_CHOICE_TIMEOUT, CLA_CHOICE_TOLERANCE, CLA_CHOICE_BUILD_OPTIONS};
static const char *const flag_keys[] = {CLA_CHOICE_SAME_KERNELS, CLA_CHOICE_NO_CACHE,
                                        CLA_CHOICE_NO_TUNING, CLA_CHOICE_TIME_KERNELS};

static ClaPrecision precision_of(GtkWidget *check)
{
    return cla_name_lookup(cla_precision_names, gtk_widget_get_name(check));
}

static void show_choices(ClaSetupDialog *self)
{
    g_autofree char *variables = cla_settings_get(CLA_CHOICE_VARIABLES);
    g_autofree char *folder = cla_settings_get_path(CLA_CHOICE_OUTPUT_FOLDER);
    g_autofree char *place = cla_text_line(folder ? folder : _("They are not saved."));

    adw_combo_row_set_selected(self->preset, cla_choices_get_preset());
    CLA_FOR_EACH_CHILD (check, self->precisions)
        gtk_check_button_set_active(GTK_CHECK_BUTTON(check),
                                    cla_choices_have_precision(precision_of(check)));
    if (g_strcmp0(variables, self->applied) != 0)
        gtk_editable_set_text(self->variables, variables);
    cla_text_set(&self->applied, variables);
    adw_action_row_set_subtitle(self->outputs, place);
    gtk_widget_set_visible(self->no_outputs, folder != NULL);
}

static void update(ClaSetupDialog *self)
{
    const ClaPreview *preview = cla_setup_get_preview(self->setup, self->view);

    cla_benchmark_tree_offer(
        self->tree, cla_run_controller_get_state(cla_setup_get_controller(self->setup))->found);
    show_choices(self);
    cla_widgets_set_line(self->preview, preview->text);
    gtk_widget_set_css_classes(GTK_WIDGET(self->preview),
                               (const char *[]){preview->plan ? NULL : "warning", NULL});
    gtk_widget_set_sensitive(self->copy, preview->plan != NULL);
}

static void on_preset_chosen(ClaSetupDialog *self)
{
    cla_choices_set_preset(adw_combo_row_get_selected(self->preset));
}

static void on_precision_toggled(GtkWidget *check)
{
    cla_choices_set_precision(precision_of(check),
                              gtk_check_button_get_active(GTK_CHECK_BUTTON(check)));
}

/* Not at each key, since every SDK is then started anew. */
static void apply_variables(ClaSetupDialog *self)
{
    if (self->applied)
        cla_settings_set(CLA_CHOICE_VARIABLES, gtk_editable_get_text(self->variables));
}

static void tick_preset(ClaSetupDialog *self)
{
    cla_benchmark_tree_tick_all(self->tree, TRUE);
}

static void tick_none(ClaSetupDialog *self)
{
    cla_benchmark_tree_tick_all(self->tree, FALSE);
}

static void set_output_folder(G_GNUC_UNUSED GtkWindow *window, const char *path)
{
    cla_settings_set_path(CLA_CHOICE_OUTPUT_FOLDER, path);
}

static void choose_output_folder(ClaSetupDialog *self)
{
    cla_file_chooser_select_folder(GTK_WINDOW(self), _("Save Outputs"), set_output_folder);
}

static void drop_output_folder(ClaSetupDialog *self)
{
    set_output_folder(GTK_WINDOW(self), NULL);
}

static void copy_command(ClaSetupDialog *self)
{
    g_autofree char *command = cla_command_line_format(self->setup, self->view);

    if (!g_utf8_validate(command, -1, NULL)) {
        cla_widgets_toast(self->copy, "%s",
                          _("A file’s name is not UTF-8, so it cannot be copied"));
        return;
    }
    gdk_clipboard_set_text(gtk_widget_get_clipboard(self->copy), command);
    cla_widgets_toast(self->copy, "%s", _("Copied as a command"));
}

ClaSetupDialog *cla_setup_dialog_new(ClaSetup *setup)
{
    ClaSetupDialog *self = g_object_new(cla_setup_dialog_get_type(), NULL);

    self->setup = g_object_ref(setup);
    cla_context_list_observe(self->contexts, cla_setup_get_controller(setup));
    cla_input_list_observe(self->matrices, cla_setup_get_inputs(setup, CLA_INPUT_MATRIX));
    cla_input_list_observe(self->kernels, cla_setup_get_inputs(setup, CLA_INPUT_KERNEL));
    CLA_OBSERVE(setup, "changed", update, self);
    CLA_OBSERVE(cla_setup_get_controller(setup), "sdks-found", update, self);
    CLA_OBSERVE(cla_setup_get_controller(setup), "run-began", gtk_widget_hide, self);
    return self;
}

void cla_setup_dialog_prepare(ClaSetupDialog *self, ClaView view, const char *page)
{
    g_return_if_fail(CLA_IS_SETUP_DIALOG(self));

    /* Files are of no use to a stress test. */
    self->view = page && !cla_views[view].takes_options ? CLA_VIEW_RESULTS : view;

    const ClaViewInfo *info = &cla_views[self->view];
    g_autofree char *action = g_strconcat("win.", info->action, NULL);

    gtk_widget_set_visible(self->presets, info->takes_options);
    cla_context_list_set_view(self->contexts, self->view);
    gtk_button_set_label(self->start, _(info->label));
    gtk_actionable_set_action_name(GTK_ACTIONABLE(self->start), action);
    cla_widgets_name_buttons(GTK_WIDGET(self->start));
    if (page)
        adw_view_stack_set_visible_child_name(self->pages, page);
    update(self);
}

static void finalize(GObject *object)
{
    g_object_unref(CLA_SETUP_DIALOG(object)->setup);
    g_free(CLA_SETUP_DIALOG(object)->applied);
    G_OBJECT_CLASS(cla_setup_dialog_parent_class)->finalize(object);
}

static void cla_setup_dialog_class_init(ClaSetupDialogClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = finalize;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                CLA_UI_RESOURCE("setup/setup-dialog.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaSetupDialog, pages);
    gtk_widget_class_bind_template_child(widget_class, ClaSetupDialog, start);
    gtk_widget_class_bind_template_child(widget_class, ClaSetupDialog, copy);
    gtk_widget_class_bind_template_child(widget_class, ClaSetupDialog, preview);
    gtk_widget_class_bind_template_child(widget_class, ClaSetupDialog, contexts);
    gtk_widget_class_bind_template_child(widget_class, ClaSetupDialog, preset);
    gtk_widget_class_bind_template_child(widget_class, ClaSetupDialog, presets);
    gtk_widget_class_bind_template_child(widget_class, ClaSetupDialog, precisions);
    gtk_widget_class_bind_template_child(widget_class, ClaSetupDialog, tree);
    gtk_widget_class_bind_template_child(widget_class, ClaSetupDialog, matrices);
    gtk_widget_class_bind_template_child(widget_class, ClaSetupDialog, kernels);
    gtk_widget_class_bind_template_child(widget_class, ClaSetupDialog, variables);
    gtk_widget_class_bind_template_child(widget_class, ClaSetupDialog, outputs);
    gtk_widget_class_bind_template_child(widget_class, ClaSetupDialog, no_outputs);
    gtk_widget_class_bind_template_callback(widget_class, on_preset_chosen);
    gtk_widget_class_bind_template_callback(widget_class, apply_variables);
    gtk_widget_class_bind_template_callback(widget_class, tick_preset);
    gtk_widget_class_bind_template_callback(widget_class, tick_none);
    gtk_widget_class_bind_template_callback(widget_class, choose_output_folder);
    gtk_widget_class_bind_template_callback(widget_class, drop_output_folder);
    gtk_widget_class_bind_template_callback(widget_class, copy_command);
    for (guint i = 0; i < G_N_ELEMENTS(typed_keys); i++)
        gtk_widget_class_bind_template_child_full(widget_class, typed_keys[i], FALSE, 0);
    for (guint i = 0; i < G_N_ELEMENTS(flag_keys); i++)
        gtk_widget_class_bind_template_child_full(widget_class, flag_keys[i], FALSE, 0);
}

static gpointer find_child(ClaSetupDialog *self, const char *id)
{
    return gtk_widget_get_template_child(GTK_WIDGET(self), cla_setup_dialog_get_type(), id);
}

static void cla_setup_dialog_init(ClaSetupDialog *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    for (guint i = 0; i < G_N_ELEMENTS(typed_keys); i++)
        cla_settings_bind_text(typed_keys[i], find_child(self, typed_keys[i]));
    for (guint i = 0; i < G_N_ELEMENTS(flag_keys); i++)
        cla_settings_bind_flag(flag_keys[i], find_child(self, flag_keys[i]), "active");
    for (ClaPrecision each = CLA_FIRST_PRECISION; cla_precision_names[each]; each++) {
        GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "name", cla_precision_names[each],
                                        "label", cla_precision_names[each], NULL);

        g_signal_connect(check, "toggled", G_CALLBACK(on_precision_toggled), NULL);
        gtk_widget_set_parent(check, self->precisions);
    }
    cla_widgets_mute_hidden_pages(GTK_WIDGET(self->pages));
}
