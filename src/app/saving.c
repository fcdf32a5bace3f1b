#include "app/saving.h"

#include "app/widgets.h"
#include "core/text.h"
#include "export/csv.h"
#include "export/file.h"

#include <glib/gi18n.h>

/* The task's data is the path and the contents. */
static void save_in_thread(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data,
                           G_GNUC_UNUSED GCancellable *cancellable)
{
    char **texts = data;
    GError *error = NULL;

    if (cla_export_save(texts[0], texts[1], &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static void on_saved(GObject *toasts, GAsyncResult *result, G_GNUC_UNUSED gpointer data)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *path = cla_text_line(*(char **) g_task_get_task_data(G_TASK(result)));
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *markup = g_markup_printf_escaped(_("Exported to %s"), name);

    if (g_task_propagate_boolean(G_TASK(result), &error))
        adw_toast_overlay_add_toast(ADW_TOAST_OVERLAY(toasts), adw_toast_new(markup));
    else
        cla_widgets_alert(toasts, _("Could Not Export"), error);
    g_application_release(g_application_get_default());
}

void cla_saving_export_csv(AdwToastOverlay *toasts, ClaRun *run, const char *path)
{
    g_autoptr(GTask) task = g_task_new(toasts, NULL, on_saved, NULL);
    g_autoptr(GPtrArray) runs = g_ptr_array_new();
    char **texts = g_new0(char *, 3);

    g_ptr_array_add(runs, run);
    texts[0] = g_strdup(path);
    texts[1] = cla_csv_format(runs, NULL);
    g_task_set_task_data(task, texts, (GDestroyNotify) g_strfreev);
    g_application_hold(g_application_get_default());
    g_task_run_in_thread(task, save_in_thread);
}
