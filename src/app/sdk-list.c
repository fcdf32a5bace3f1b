#include "app/sdk-list.h"

#include "app/settings.h"
#include "app/widgets.h"
#include "core/error.h"
#include "core/text.h"
#include "engine/search.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

/* The names of .icd files in the user's own folder of them. */
#define SETTING "added-sdks"

struct _ClaSdkList {
    AdwBin parent;
    GtkListBox *found;
    GtkWidget *added_group;
    GtkListBox *added;
};

G_DEFINE_FINAL_TYPE(ClaSdkList, cla_sdk_list, ADW_TYPE_BIN)

gboolean cla_sdk_list_add(const char *path, GError **error)
{
    g_autofree char *icd = cla_search_register(path, error);
    g_autofree char *name = icd ? g_path_get_basename(icd) : NULL;

    if (name)
        cla_settings_include(SETTING, name, TRUE);
    return name != NULL;
}

void cla_sdk_list_append_added(char ***paths)
{
    g_autofree char *folder = cla_search_own_folder();
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);

    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);

        if (cla_settings_has(SETTING, name) && g_file_test(path, G_FILE_TEST_EXISTS))
            cla_text_append(paths, path);
    }
}

static void remove_sdk(GtkWidget *button, const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    g_autoptr(GError) error = NULL;

    if (g_unlink(path) != 0 && errno != ENOENT) {
        cla_fail(&error, CLA_ERROR_FAULT, _("Cannot delete %s: %s"), path, g_strerror(errno));
        cla_widgets_alert(button, _("Could Not Remove the SDK"), error);
        return;
    }
    cla_settings_include(SETTING, name, FALSE);
    gtk_widget_activate_action(button, "win.rescan", NULL);
}

static AdwActionRow *add_row(GtkListBox *list, const char *title, const char *text)
{
    GtkWidget *row = cla_widgets_row(title, text);

    gtk_list_box_append(list, row);
    return ADW_ACTION_ROW(row);
}

static void add_found(ClaSdkList *self, const ClaSdk *sdk)
{
    g_autofree char *title =
        g_strjoin(" · ", sdk->id, g_str_equal(sdk->id, sdk->label) ? NULL : sdk->label, NULL);
    g_autofree char *environment = g_strjoinv(" ", sdk->environment);
    const char *parts[] = {sdk->library,
                           sdk->registered ? sdk->icd_file : _("No .icd file names this SDK."),
                           environment, cla_text_translate(sdk->detail)};
    g_autoptr(GString) text = g_string_new(NULL);
    gboolean usable = sdk->status == CLA_STATUS_OK;

    for (guint i = 0; i < G_N_ELEMENTS(parts); i++)
        if (*parts[i])
            g_string_append_printf(text, "%s%s", text->len ? "\n" : "", parts[i]);
    adw_action_row_add_suffix(add_row(self->found, title, text->str),
                              cla_widgets_label(usable ? _("usable")
                                                : cla_sdk_has_failed(sdk)
                                                    ? cla_status_label(sdk->status)
                                                    : _("no device"),
                                                usable                    ? "success"
                                                : cla_sdk_has_failed(sdk) ? "error"
                                                                          : "dim-label"));
}

static void add_removable(ClaSdkList *self, const char *path)
{
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *shown = cla_text_line(path);
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "label", _("Remove SDK"), "valign", GTK_ALIGN_CENTER, NULL);

    g_object_set_data_full(G_OBJECT(button), "path", g_strdup(path), g_free);
    g_signal_connect(button, "clicked", G_CALLBACK(remove_sdk),
                     g_object_get_data(G_OBJECT(button), "path"));
    adw_action_row_add_suffix(add_row(self->added, name, shown), button);
}

static void empty(GtkListBox *list)
{
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(list, 0));)
        gtk_list_box_remove(list, GTK_WIDGET(row));
}

void cla_sdk_list_show(ClaSdkList *self, const ClaSystem *system)
{
    g_auto(GStrv) added = g_new0(char *, 1);

    empty(self->found);
    empty(self->added);
    for (guint i = 0; i < system->sdks->len; i++)
        add_found(self, system->sdks->pdata[i]);
    cla_sdk_list_append_added(&added);
    for (char **path = added; *path; path++)
        add_removable(self, *path);
    gtk_widget_set_visible(self->added_group, *added != NULL);
}

static void cla_sdk_list_class_init(ClaSdkListClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    gtk_widget_class_set_template_from_resource(widget_class, CLA_UI_RESOURCE("sdk-list.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaSdkList, found);
    gtk_widget_class_bind_template_child(widget_class, ClaSdkList, added_group);
    gtk_widget_class_bind_template_child(widget_class, ClaSdkList, added);
}

static void cla_sdk_list_init(ClaSdkList *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
