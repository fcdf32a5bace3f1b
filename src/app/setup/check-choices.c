#include "app/setup/check-choices.h"

#include "app/background.h"
#include "app/widgets/widgets.h"
#include "base/text.h"
#include "formats/kernel/load.h"

#include <glib/gi18n.h>

#define PATH_KEY "path"

struct _ClaCheckChoices {
    GtkBox parent;
    GtkSpinButton *repeat;
    GtkBox *kernels; /* each child has its path as data */
};

G_DEFINE_FINAL_TYPE(ClaCheckChoices, cla_check_choices, GTK_TYPE_BOX)

typedef struct {
    ClaPlan *plan;
    char **paths;
} Reading;

int cla_check_choices_get_repeat(ClaCheckChoices *self)
{
    g_return_val_if_fail(CLA_IS_CHECK_CHOICES(self), 0);

    gtk_spin_button_update(self->repeat);
    return gtk_spin_button_get_value_as_int(self->repeat);
}

static void free_reading(gpointer data)
{
    Reading *reading = data;

    cla_record_unref(reading->plan);
    g_strfreev(reading->paths);
    g_free(reading);
}

static void read_in_thread(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data,
                           G_GNUC_UNUSED GCancellable *cancellable)
{
    const Reading *reading = data;
    GError *error = NULL;

    if (cla_kernel_files_load(reading->plan, reading->paths, &error))
        g_task_return_pointer(task, cla_record_ref(reading->plan), cla_record_unref);
    else
        g_task_return_error(task, error);
}

static void start_reading(ClaCheckChoices *self, ClaPlan *plan, char **paths,
                          GAsyncReadyCallback callback)
{
    Reading reading = {cla_record_ref(plan), g_strdupv(paths)};

    cla_background_run(self, read_in_thread, g_memdup2(&reading, sizeof reading), free_reading,
                       callback);
}

static GStrv list_paths(ClaCheckChoices *self)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();

    CLA_FOR_EACH_CHILD (row, self->kernels)
        g_strv_builder_add(paths, g_object_get_data(G_OBJECT(row), PATH_KEY));
    return g_strv_builder_end(paths);
}

void cla_check_choices_read_async(ClaCheckChoices *self, ClaPlan *plan,
                                  GAsyncReadyCallback callback)
{
    g_return_if_fail(CLA_IS_CHECK_CHOICES(self));

    g_auto(GStrv) paths = list_paths(self);

    start_reading(self, plan, paths, callback);
}

static void remove_row(GtkWidget *row)
{
    gtk_box_remove(GTK_BOX(gtk_widget_get_parent(row)), row);
}

static GtkWidget *new_row(const char *path, const ClaPlan *plan)
{
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *line = cla_text_line(name);
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    GtkWidget *title = cla_widgets_label(line, NULL);
    GtkWidget *button = gtk_button_new_from_icon_name("window-close-symbolic");
    guint tests = 0;

    for (guint i = 0; i < plan->kernel_files->len; i++)
        tests += g_strv_length(((ClaKernelFile *) plan->kernel_files->pdata[i])->tests);

    g_autofree char *count = tests ? g_strdup_printf(ngettext("%u test", "%u tests", tests), tests)
                                   : g_strdup(_("build only"));
    g_object_set(title, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "hexpand", TRUE, NULL);
    gtk_widget_add_css_class(button, "flat");
    gtk_widget_set_tooltip_text(button, _("Remove Kernel"));
    cla_widgets_name(button, _("Remove Kernel"));
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(remove_row), row);
    g_object_set_data_full(G_OBJECT(row), PATH_KEY, g_strdup(path), g_free);
    gtk_box_append(GTK_BOX(row), title);
    gtk_box_append(GTK_BOX(row), cla_widgets_label(count, "dim-label"));
    gtk_box_append(GTK_BOX(row), button);
    return row;
}

static void on_added(GObject *source, GAsyncResult *result, G_GNUC_UNUSED gpointer data)
{
    ClaCheckChoices *self = CLA_CHECK_CHOICES(source);
    const char *path = *((Reading *) g_task_get_task_data(G_TASK(result)))->paths;
    g_autoptr(GError) error = NULL;
    g_autoptr(ClaPlan) plan = g_task_propagate_pointer(G_TASK(result), &error);

    if (!gtk_widget_get_root(GTK_WIDGET(self)))
        return;

    g_auto(GStrv) paths = list_paths(self);
    if (!plan)
        cla_widgets_alert(self, _("Could Not Add the Kernel"), error);
    else if (!cla_text_listed(paths, path))
        gtk_box_append(self->kernels, new_row(path, plan));
}

void cla_check_choices_add(ClaCheckChoices *self, const char *path)
{
    g_return_if_fail(CLA_IS_CHECK_CHOICES(self));

    g_autoptr(ClaPlan) plan = cla_plan_new();

    start_reading(self, plan, (char *[]){(char *) path, NULL}, on_added);
}

static void cla_check_choices_class_init(ClaCheckChoicesClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    gtk_widget_class_set_template_from_resource(widget_class,
                                                CLA_UI_RESOURCE("setup/check-choices.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaCheckChoices, repeat);
    gtk_widget_class_bind_template_child(widget_class, ClaCheckChoices, kernels);
}

static void cla_check_choices_init(ClaCheckChoices *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
