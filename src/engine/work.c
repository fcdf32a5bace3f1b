#include "engine/work.h"

#include "base/text.h"
#include "engine/diagnose/diagnosis.h"
#include "formats/matrix/matrix.h"
#include "model/remote.h"

/* The paths of libraries need not be UTF-8, as a run's system is. */
static void restore_paths(ClaSystem *system, const ClaSystem *found)
{
    for (guint i = 0; i < system->sdks->len; i++) {
        ClaSdk *sdk = system->sdks->pdata[i];
        const ClaSdk *original = found ? cla_system_sdk(found, sdk->id) : NULL;
        g_autofree char *cleaned = original ? cla_text_flat(original->library) : NULL;

        if (cleaned && g_str_equal(cleaned, sdk->library))
            cla_text_set(&sdk->library, original->library);
    }
}

GPtrArray *cla_work_list_earlier(const ClaWork *work, const char *host)
{
    GPtrArray *own = g_ptr_array_new_with_free_func(cla_record_unref);

    for (guint i = 0; i < work->earlier->len; i++) {
        const ClaAttempt *attempt = work->earlier->pdata[i];

        if (work->run->system->remotes->len == 0 || cla_remote_has_id(host, attempt->context))
            g_ptr_array_add(own, cla_record_ref(attempt));
    }
    return own;
}

void cla_work_do_locally(const ClaWork *work, const ClaSystem *found, GError **fault)
{
    g_autoptr(GArray) fds = g_array_new(FALSE, FALSE, sizeof(int));
    g_autoptr(ClaSystem) system = cla_remote_own_system(work->run->system, "");
    const ClaPlan *plan = work->run->plan;
    ClaJobLoopConfig config = {system,         plan,         fds,        work->cancellable,
                               work->progress, work->record, work->data, work->watch};
    g_autoptr(ClaJobLoop) loop = cla_job_loop_new(&config);

    restore_paths(system, found);
    for (guint i = 0; i < work->matrices->len; i++)
        g_array_append_val(fds, ((ClaMatrix *) work->matrices->pdata[i])->csr->fd);
    g_ptr_array_extend_and_steal(loop->attempts, cla_work_list_earlier(work, ""));
    if (work->failure) {
        cla_diagnose(loop, work->failure);
        return;
    }
    /* These come first, so a run that has any attempt has them. */
    if (loop->attempts->len == 0)
        cla_job_loop_record_discovery(loop);
    cla_plan_kind(plan)->run(loop);
    if (loop->fault)
        g_propagate_error(fault, g_steal_pointer(&loop->fault));
}
