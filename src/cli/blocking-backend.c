#include "cli/blocking-backend.h"

#include "cli/progress.h"
#include "base/text.h"

#include <glib-unix.h>
#include <glib/gi18n.h>

static const int signals[] = {SIGINT, SIGTERM, SIGHUP};

struct ClaClient {
    ClaBackend *backend;
    GCancellable *interrupted;
    guint signal_sources[G_N_ELEMENTS(signals)];
    ClaProgressBar bar;
    char *run_path;

    /* What the call in hand comes to. */
    gboolean finished;
    gpointer result;
    GError *error;
};

static void finish(ClaClient *client, gconstpointer record, const GError *error)
{
    client->finished = TRUE;
    client->result = record ? cla_record_ref(record) : NULL;
    client->error = error ? g_error_copy(error) : NULL;
}

static void on_discovered(const ClaSystem *system, const GError *error, gpointer data)
{
    ClaClient *client = data;

    finish(client, g_cancellable_is_cancelled(client->interrupted) ? NULL : system, error);
}

static void on_progress(const ClaProgress *progress, gpointer data)
{
    cla_progress_bar_show(&((ClaClient *) data)->bar, progress);
}

static void on_run_ended(const ClaRun *run, const char *path, G_GNUC_UNUSED gboolean stopped,
                         const GError *error, gpointer data)
{
    ClaClient *client = data;

    cla_progress_bar_clear(&client->bar);
    cla_text_set(&client->run_path, path);
    if (path)
        cla_command_say(_("The run is stored in %s"), path);
    finish(client, run, error);
}

static void on_matrix_loaded(G_GNUC_UNUSED GObject *source, GAsyncResult *result, gpointer data)
{
    ClaClient *client = data;

    client->finished = TRUE;
    client->result = cla_matrix_load_finish(result, &client->error);
}

static gboolean on_signal(gpointer data)
{
    ClaClient *client = data;

    g_cancellable_cancel(client->interrupted);
    cla_backend_stop(client->backend);
    return G_SOURCE_CONTINUE;
}

ClaClient *cla_client_new(void)
{
    static const ClaBackendListener listener = {
        .discovered = on_discovered, .progress = on_progress, .run_ended = on_run_ended};
    ClaClient *client = g_new0(ClaClient, 1);

    client->backend = cla_backend_new(&listener, client);
    client->interrupted = g_cancellable_new();
    for (guint i = 0; i < G_N_ELEMENTS(signals); i++) {
        struct sigaction inherited;

        /* nohup must keep its effect. */
        sigaction(signals[i], NULL, &inherited);
        if (signals[i] != SIGHUP || inherited.sa_handler != SIG_IGN)
            client->signal_sources[i] = g_unix_signal_add(signals[i], on_signal, client);
    }
    return client;
}

void cla_client_free(ClaClient *client)
{
    cla_backend_free(client->backend);
    for (guint i = 0; i < G_N_ELEMENTS(signals); i++)
        g_clear_handle_id(&client->signal_sources[i], g_source_remove);
    g_object_unref(client->interrupted);
    g_free(client->run_path);
    g_free(client);
}

static gpointer await(ClaClient *client, GError **error)
{
    /* The signal may have come between two calls. */
    if (g_cancellable_is_cancelled(client->interrupted))
        cla_backend_stop(client->backend);
    for (client->finished = FALSE; !client->finished;)
        g_main_context_iteration(NULL, TRUE);
    if (!g_cancellable_set_error_if_cancelled(client->interrupted, error) && client->error)
        g_propagate_error(error, g_steal_pointer(&client->error));
    g_clear_error(&client->error);
    return g_steal_pointer(&client->result);
}

ClaMatrix *cla_client_load_matrix(ClaClient *client, const char *path, GError **error)
{
    cla_matrix_load_async(path, client->interrupted, on_matrix_loaded, client);
    return await(client, error);
}

ClaSystem *cla_client_discover(ClaClient *client, char *const *icd_paths, const ClaPlan *plan,
                               GError **error)
{
    cla_backend_discover(client->backend, icd_paths, plan);
    return await(client, error);
}

ClaRun *cla_client_run(ClaClient *client, const ClaPlan *plan, const GPtrArray *matrices,
                       const char *output, GError **error)
{
    cla_backend_run(client->backend, plan, matrices, output);
    return await(client, error);
}

ClaRun *cla_client_resume(ClaClient *client, const char *path, const GPtrArray *matrices,
                          GError **error)
{
    cla_backend_resume(client->backend, path, matrices);
    return await(client, error);
}

const char *cla_client_run_path(const ClaClient *client)
{
    return client->run_path;
}
