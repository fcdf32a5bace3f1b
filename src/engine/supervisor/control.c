#include "engine/supervisor/control.h"

#include "base/text.h"

gboolean cla_control_passed(const ClaExecution *execution)
{
    return execution->attempt->status == CLA_STATUS_OK && !execution->release;
}

static ClaExecution run_from_source(ClaExecutor *executor, const ClaJob *job, gboolean follows)
{
    g_autoptr(ClaJob) copy = cla_record_copy(job);

    cla_text_set(&copy->binaries, "");
    copy->follows = follows;
    return cla_executor_run(executor, copy, 0);
}

ClaExecution cla_control_run(const ClaRunnerSetup *setup, const GPtrArray *earlier,
                             const ClaJob *job)
{
    g_autoptr(ClaExecutor) executor = cla_executor_new(setup);
    guint count = earlier ? earlier->len : 0;

    g_debug("A control runs %s under %s, after %u other jobs", job->benchmark, setup->sdk->id,
            count);
    for (guint i = 0; i < count; i++) {
        ClaExecution execution = run_from_source(executor, earlier->pdata[i], i > 0);

        if (!cla_control_passed(&execution))
            return execution;
        cla_execution_clear(&execution);
    }
    return run_from_source(executor, job, count > 0);
}
