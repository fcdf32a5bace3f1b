#include "worker/task.h"

#include "model/variant.h"
#include "worker/channel.h"

typedef struct {
    gpointer object;
    GDestroyNotify destroy;
} Kept;

ClaTask *cla_task_new(ClaSession *session, const ClaJob *job)
{
    ClaTask *task = g_new(ClaTask, 1);

    *task = (ClaTask){.job = job,
                      .device = session->device->info,
                      .attempt = cla_attempt_new(),
                      .abilities = session->device,
                      .kernel_file = session->kernel_file,
                      .session = session,
                      .buffers = g_ptr_array_new_with_free_func(g_free),
                      .steps = g_ptr_array_new_with_free_func(g_free),
                      .kept = g_array_new(FALSE, FALSE, sizeof(Kept))};
    return task;
}

void cla_task_free(ClaTask *task)
{
    for (guint i = 0; i < task->kept->len; i++) {
        const Kept *kept = &g_array_index(task->kept, Kept, i);

        kept->destroy(kept->object);
    }
    g_array_unref(task->kept);
    g_ptr_array_unref(task->steps);
    g_ptr_array_unref(task->buffers);
    cla_record_unref(task->attempt);
    g_free(task);
}

void cla_task_fail(ClaTask *task, ClaStatus status, const char *format, ...)
{
    va_list arguments;

    if (!cla_task_ok(task))
        return;
    va_start(arguments, format);
    g_autofree char *detail = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    cla_attempt_fail(task->attempt, status,
                     cla_status_is_misbehaviour(status) ? cla_channel_stage() : CLA_STAGE_NONE,
                     "%s", detail);
}

void cla_task_fault(ClaTask *task, const char *message)
{
    task->attempt->ours |= cla_task_ok(task);
    cla_task_fail(task, CLA_STATUS_SKIPPED, "%s", message);
}

gboolean cla_task_require(ClaTask *task, gboolean compatible)
{
    if (!compatible) {
        task->attempt->unfit |= cla_task_ok(task);
        cla_task_fail(task, CLA_STATUS_UNSUPPORTED,
                      "The parameters of the profile “%s” do not fit together.",
                      task->job->profile);
    }
    return cla_task_ok(task);
}

void cla_task_misfit(ClaTask *task, const char *what, gint64 needed, gint64 limit)
{
    const char *profile = task->job->profile;
    g_autofree char *subject =
        *profile ? g_strdup_printf("The profile “%s”", profile) : g_strdup("It");

    task->attempt->unfit |= cla_task_ok(task);
    cla_task_fail(task, CLA_STATUS_UNSUPPORTED,
                  "%s needs %" G_GINT64_FORMAT " %s, and the SDK allows %" G_GINT64_FORMAT ".",
                  subject, needed, what, limit);
}

gsize cla_task_parameter(ClaTask *task, const char *name)
{
    gint64 value = cla_job_parameter(task->job, name);

    if (value > 0)
        return value;

    g_autofree char *message =
        g_strdup_printf("The profile “%s” gives no valid %s.", task->job->profile, name);
    cla_task_fault(task, message);
    return 1;
}

gsize cla_task_parameter_or(const ClaTask *task, const char *name, gsize otherwise)
{
    gint64 value = cla_job_parameter(task->job, name);

    return value > 0 ? (gsize) value : otherwise;
}

gboolean cla_task_is_gpu_variant(const ClaTask *task)
{
    const ClaVariant *variant = cla_variant_find(task->job->variant);

    return variant && variant->cooperative;
}

gboolean cla_task_is_in_lanes(const ClaTask *task)
{
    const ClaVariant *variant = cla_variant_find(task->job->variant);

    return variant && variant->in_lanes;
}

gpointer cla_task_keep(ClaTask *task, gpointer object, GDestroyNotify destroy)
{
    Kept kept = {object, destroy};

    if (object)
        g_array_append_val(task->kept, kept);
    return object;
}
