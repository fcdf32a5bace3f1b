#include "app/saving.h"

#include "app/widgets.h"
#include "engine/home.h"
#include "export/file.h"
#include "export/report.h"

#include <glib/gi18n.h>

typedef struct Chore Chore;

struct Chore {
    /* Runs in a thread, and returns what to tell the user. */
    char *(*work)(const Chore *chore, GError **error);
    const char *trouble; /* the heading for an error */
    char *path;
    char *contents;
    ClaOutcome *outcome;
    const ClaRow *row;
};

static void work_in_thread(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data,
                           G_GNUC_UNUSED GCancellable *cancellable)
{
    const Chore *chore = data;
    GError *error = NULL;
    char *message = chore->work(chore, &error);

    if (message)
        g_task_return_pointer(task, message, g_free);
    else
        g_task_return_error(task, error);
}

static void on_done(GObject *toasts, GAsyncResult *result, gpointer data)
{
    g_autofree Chore *chore = data;
    g_autoptr(GError) error = NULL;
    g_autofree char *message = g_task_propagate_pointer(G_TASK(result), &error);

    if (message)
        cla_widgets_toast(ADW_TOAST_OVERLAY(toasts), "%s", message);
    else
        cla_widgets_alert(toasts, chore->trouble, error);
    g_free(chore->path);
    g_free(chore->contents);
    cla_outcome_set(&chore->outcome, NULL);
    g_application_release(g_application_get_default());
}

static void start(AdwToastOverlay *toasts, Chore chore)
{
    Chore *kept = g_memdup2(&chore, sizeof chore);
    g_autoptr(GTask) task = g_task_new(toasts, NULL, on_done, kept);

    g_task_set_task_data(task, kept, NULL);
    g_application_hold(g_application_get_default());
    g_task_run_in_thread(task, work_in_thread);
}

static char *write_file(const Chore *chore, GError **error)
{
    g_autofree char *name = g_filename_display_basename(chore->path);

    return cla_export_save(chore->path, chore->contents, error)
               ? g_strdup_printf(_("Exported to %s"), name)
               : NULL;
}

void cla_saving_export(AdwToastOverlay *toasts, const char *path, char *contents)
{
    start(toasts, (Chore){write_file, _("Could Not Export"), g_strdup(path), .contents = contents});
}

static char *write_report(const Chore *chore, GError **error)
{
    g_autofree char *folder = cla_report_save(chore->outcome->run, chore->row, chore->path, error);
    g_autofree char *name = folder ? g_filename_display_basename(folder) : NULL;

    return name ? g_strdup_printf(_("Saved the bug report as %s"), name) : NULL;
}

void cla_saving_save_report(AdwToastOverlay *toasts, ClaOutcome *outcome, const ClaRow *row,
                            const char *parent)
{
    Chore chore = {write_report, _("Could Not Save the Bug Report"), g_strdup(parent), .row = row};

    cla_outcome_set(&chore.outcome, outcome);
    start(toasts, chore);
}

static char *clear_caches(G_GNUC_UNUSED const Chore *chore, G_GNUC_UNUSED GError **error)
{
    g_autofree char *size = g_format_size(cla_homes_clear_caches());

    return g_strdup_printf(_("Cleared %s of cached binaries"), size);
}

void cla_saving_clear_caches(AdwToastOverlay *toasts)
{
    start(toasts, (Chore){.work = clear_caches});
}
