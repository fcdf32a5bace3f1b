#include "app/background.h"

static void on_task_completed(void)
{
    g_application_release(g_application_get_default());
}

void cla_background_run(gpointer source, GTaskThreadFunc work, gpointer data,
                        GDestroyNotify free_data, GAsyncReadyCallback done)
{
    g_autoptr(GTask) task = g_task_new(source, NULL, done, data);

    g_task_set_task_data(task, data, free_data);
    g_application_hold(g_application_get_default());
    g_signal_connect(task, "notify::completed", on_task_completed, NULL);
    g_task_run_in_thread(task, work);
}
