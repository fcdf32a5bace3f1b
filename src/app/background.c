#include "app/background.h"

#include <sys/resource.h>
#include <unistd.h>

#define NICENESS 15

typedef struct {
    GTask *task;
    GTaskThreadFunc work;
} Errand;

static void on_task_completed(void)
{
    g_application_release(g_application_get_default());
}

static GTask *new_task(gpointer source, gpointer data, GDestroyNotify free_data,
                       GAsyncReadyCallback done)
{
    GTask *task = g_task_new(source, NULL, done, data);

    g_task_set_task_data(task, data, free_data);
    g_application_hold(g_application_get_default());
    g_signal_connect(task, "notify::completed", on_task_completed, NULL);
    return task;
}

void cla_background_run(gpointer source, GTaskThreadFunc work, gpointer data,
                        GDestroyNotify free_data, GAsyncReadyCallback done)
{
    g_autoptr(GTask) task = new_task(source, data, free_data, done);

    g_task_run_in_thread(task, work);
}

/* A thread cannot get its priority back, so this is not one of the pool's. */
static gpointer run_nicely(gpointer data)
{
    g_autofree Errand *errand = data;
    g_autoptr(GTask) task = errand->task;

    setpriority(PRIO_PROCESS, gettid(), NICENESS);
    errand->work(task, g_task_get_source_object(task), g_task_get_task_data(task), NULL);
    return NULL;
}

void cla_background_run_nicely(gpointer source, GTaskThreadFunc work, gpointer data,
                               GDestroyNotify free_data, GAsyncReadyCallback done)
{
    Errand errand = {new_task(source, data, free_data, done), work};

    g_thread_unref(g_thread_new("nice", run_nicely, g_memdup2(&errand, sizeof errand)));
}
