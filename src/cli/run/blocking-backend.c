#include "cli/run/blocking-backend.h"

#include "base/text.h"
#include "cli/print/progress.h"
#include "engine/stress/mark.h"
#include "present/document/outline.h"

#include <glib/gi18n.h>
#include <unistd.h>

struct ClaBlockingBackend {
    ClaBackend *backend;
    GCancellable *interrupted;
    ClaSignals signals;
    gboolean quiet;
    ClaProgressBar bar;
    const ClaRun *run; /* in progress */
    char *run_path;

    /* What the call in hand comes to. */
    gboolean finished;
    gpointer result;
    GError *error;
};

static void finish(ClaBlockingBackend *blocking, gconstpointer record, const GError *error)
{
    blocking->finished = TRUE;
    blocking->result = record ? cla_record_ref(record) : NULL;
    blocking->error = error ? g_error_copy(error) : NULL;
}

static void on_discovered(const ClaSystem *system, const GError *error, gpointer data)
{
    ClaBlockingBackend *blocking = data;

    finish(blocking, g_cancellable_is_cancelled(blocking->interrupted) ? NULL : system, error);
}

static void on_progress(const ClaProgress *progress, gpointer data)
{
    ClaBlockingBackend *blocking = data;

    if (!blocking->quiet)
        cla_progress_bar_show(&blocking->bar, progress, blocking->run);
}

static void on_run_changed(const ClaRun *run, G_GNUC_UNUSED gconstpointer record, gpointer data)
{
    ((ClaBlockingBackend *) data)->run = run;
}

static void on_run_ended(const ClaRun *run, const char *path, G_GNUC_UNUSED gboolean stopped,
                         const GError *error, gpointer data)
{
    ClaBlockingBackend *blocking = data;

    cla_progress_bar_clear(&blocking->bar);
    cla_text_set(&blocking->run_path, path);
    if (path && !blocking->quiet)
        cla_command_say(_("The run is stored in %s"), path);
    finish(blocking, run, error);
}

static void on_notice(const char *text, gpointer data)
{
    cla_progress_bar_erase(&((ClaBlockingBackend *) data)->bar);
    cla_command_say("%s", text);
}

static void on_matrix_loaded(G_GNUC_UNUSED GObject *source, GAsyncResult *result, gpointer data)
{
    ClaBlockingBackend *blocking = data;

    blocking->finished = TRUE;
    blocking->result = g_task_propagate_pointer(G_TASK(result), &blocking->error);
}

static void on_examined(G_GNUC_UNUSED GObject *source, GAsyncResult *result, gpointer data)
{
    ClaBlockingBackend *blocking = data;

    blocking->finished = TRUE;
    blocking->result = cla_doctor_examine_finish(result, &blocking->error);
}

static gboolean on_signal(gpointer data)
{
    ClaBlockingBackend *blocking = data;

    g_cancellable_cancel(blocking->interrupted);
    cla_backend_stop(blocking->backend);
    return G_SOURCE_CONTINUE;
}

static void point_out_lost_tests(void)
{
    g_autoptr(GArray) lost = cla_stress_marks_collect();

    for (guint i = 0; i < lost->len; i++) {
        const ClaLostTest *test = &g_array_index(lost, ClaLostTest, i);
        g_autofree char *text = cla_document_describe_lost(test->run, test->path, test->restarted);

        cla_command_say("%s", text);
    }
}

ClaBlockingBackend *cla_blocking_backend_new(gboolean quiet)
{
    static const ClaBackendListener listener = {.discovered = on_discovered,
                                                .progress = on_progress,
                                                .run_changed = on_run_changed,
                                                .run_ended = on_run_ended,
                                                .notice = on_notice};
    ClaBlockingBackend *blocking = g_new0(ClaBlockingBackend, 1);

    point_out_lost_tests();
    blocking->quiet = quiet;
    blocking->backend = cla_backend_new(&listener, isatty(STDIN_FILENO), blocking);
    blocking->interrupted = g_cancellable_new();
    blocking->signals = cla_signals_catch(on_signal, blocking);
    return blocking;
}

void cla_blocking_backend_free(ClaBlockingBackend *blocking)
{
    cla_backend_free(blocking->backend);
    cla_signals_clear(&blocking->signals);
    g_object_unref(blocking->interrupted);
    g_free(blocking->run_path);
    g_free(blocking);
}

static gpointer await(ClaBlockingBackend *blocking, GError **error)
{
    /* The signal may have come between two calls. */
    if (g_cancellable_is_cancelled(blocking->interrupted))
        cla_backend_stop(blocking->backend);
    for (blocking->finished = FALSE; !blocking->finished;)
        g_main_context_iteration(NULL, TRUE);
    if (!g_cancellable_set_error_if_cancelled(blocking->interrupted, error) && blocking->error)
        g_propagate_error(error, g_steal_pointer(&blocking->error));
    g_clear_error(&blocking->error);
    return g_steal_pointer(&blocking->result);
}

ClaMatrix *cla_blocking_backend_load_matrix(ClaBlockingBackend *blocking, const char *path,
                                            GError **error)
{
    g_autoptr(GTask) task = g_task_new(NULL, blocking->interrupted, on_matrix_loaded, blocking);

    g_task_set_task_data(task, g_strdup(path), g_free);
    g_task_run_in_thread(task, cla_matrix_load_in_thread);
    return await(blocking, error);
}

ClaSystem *cla_blocking_backend_discover(ClaBlockingBackend *blocking, char *const *icd_paths,
                                         const ClaPlan *plan, GError **error)
{
    cla_backend_discover(blocking->backend, icd_paths, plan);
    return await(blocking, error);
}

ClaDoctorReport *cla_blocking_backend_examine(ClaBlockingBackend *blocking, const ClaSystem *system,
                                              char *const *programs, double timeout, GError **error)
{
    cla_doctor_examine_async(system, programs, timeout, blocking->interrupted, on_examined,
                             blocking);
    return await(blocking, error);
}

ClaRun *cla_blocking_backend_run(ClaBlockingBackend *blocking, const ClaPlan *plan,
                                 const GPtrArray *matrices, const char *output, GError **error)
{
    cla_backend_run(blocking->backend, plan, matrices, output);
    return await(blocking, error);
}

ClaRun *cla_blocking_backend_resume(ClaBlockingBackend *blocking, const char *path,
                                    const GPtrArray *matrices, GError **error)
{
    cla_backend_resume(blocking->backend, path, matrices);
    return await(blocking, error);
}

const char *cla_blocking_backend_run_path(const ClaBlockingBackend *blocking)
{
    return blocking->run_path;
}
