#include "app/setup/setup-dialog.h"

#include "app/setup/benchmarks-page.h"
#include "app/setup/choices.h"
#include "app/setup/command-line.h"
#include "app/setup/context-list.h"
#include "app/setup/files-page.h"
#include "app/setup/options-page.h"
#include "app/widgets/widgets.h"
#include "base/text.h"

#include <glib/gi18n.h>

struct _ClaSetupDialog {
    AdwWindow parent;
    GtkWidget *switcher;
    AdwViewStack *pages;
    GtkButton *start;
    GtkWidget *copy;
    GtkLabel *preview;
    ClaContextList *contexts;
    AdwComboRow *preset;
    GtkWidget *presets; /* all that a stress test ignores is visible with it */
    GtkWidget *precisions;

    ClaSetup *setup;
    ClaView view;
};

G_DEFINE_FINAL_TYPE(ClaSetupDialog, cla_setup_dialog, ADW_TYPE_WINDOW)

static ClaPrecision precision_of(GtkWidget *check)
{
    return cla_name_lookup(cla_precision_names, gtk_widget_get_name(check));
}

static void show_choices(ClaSetupDialog *self)
{
    adw_combo_row_set_selected(self->preset, cla_choices_get_preset());
    CLA_FOR_EACH_CHILD (check, self->precisions)
        gtk_check_button_set_active(GTK_CHECK_BUTTON(check),
                                    cla_choices_have_precision(precision_of(check)));
}

static void update(ClaSetupDialog *self)
{
    const ClaPreview *preview = cla_setup_get_preview(self->setup, self->view);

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

/* All the pages at once would hold up the main loop. */
static void build_page(ClaSetupDialog *self, G_GNUC_UNUSED GParamSpec *property,
                       AdwViewStack *pages)
{
    GtkWidget *bin = adw_view_stack_get_visible_child(pages);
    const char *name = adw_view_stack_get_visible_child_name(pages);

    if (!ADW_IS_BIN(bin) || adw_bin_get_child(ADW_BIN(bin)) || !gtk_widget_get_root(bin))
        return;
    if (g_str_equal(name, "benchmarks"))
        adw_bin_set_child(ADW_BIN(bin), cla_benchmarks_page_new(self->setup));
    else if (g_str_equal(name, "files"))
        adw_bin_set_child(ADW_BIN(bin), cla_files_page_new(self->setup));
    else
        adw_bin_set_child(ADW_BIN(bin), cla_options_page_new(self->presets));
}

ClaSetupDialog *cla_setup_dialog_new(ClaSetup *setup)
{
    ClaSetupDialog *self = g_object_new(cla_setup_dialog_get_type(), NULL);

    self->setup = g_object_ref(setup);
    cla_context_list_observe(self->contexts, cla_setup_get_controller(setup));
    CLA_OBSERVE(setup, "changed", update, self);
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
    G_OBJECT_CLASS(cla_setup_dialog_parent_class)->finalize(object);
}

static void cla_setup_dialog_class_init(ClaSetupDialogClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = finalize;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                CLA_UI_RESOURCE("setup/setup-dialog.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaSetupDialog, pages);
    gtk_widget_class_bind_template_child(widget_class, ClaSetupDialog, switcher);
    gtk_widget_class_bind_template_child(widget_class, ClaSetupDialog, start);
    gtk_widget_class_bind_template_child(widget_class, ClaSetupDialog, copy);
    gtk_widget_class_bind_template_child(widget_class, ClaSetupDialog, preview);
    gtk_widget_class_bind_template_child(widget_class, ClaSetupDialog, contexts);
    gtk_widget_class_bind_template_child(widget_class, ClaSetupDialog, preset);
    gtk_widget_class_bind_template_child(widget_class, ClaSetupDialog, presets);
    gtk_widget_class_bind_template_child(widget_class, ClaSetupDialog, precisions);
    gtk_widget_class_bind_template_callback(widget_class, on_preset_chosen);
    gtk_widget_class_bind_template_callback(widget_class, copy_command);
    gtk_widget_class_bind_template_callback(widget_class, build_page);
}

static void cla_setup_dialog_init(ClaSetupDialog *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    for (ClaPrecision each = CLA_FIRST_PRECISION; cla_precision_names[each]; each++) {
        GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "name", cla_precision_names[each],
                                        "label", cla_precision_names[each], NULL);

        g_signal_connect(check, "toggled", G_CALLBACK(on_precision_toggled), NULL);
        gtk_widget_set_parent(check, self->precisions);
    }
    cla_widgets_pack_switcher(self->switcher);
    cla_widgets_mute_hidden_pages(GTK_WIDGET(self->pages));
}
