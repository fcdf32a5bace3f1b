#include "engine/supervisor/machine-fault.h"

#include "engine/supervisor/missing-tool.h"
#include "engine/supervisor/ulimit.h"

#include <string.h>

/* What the dynamic linker says of a library that it may not run. */
#define NOEXEC_WORDS "failed to map segment"

/* A compiler that cannot write its files fails in all manner of ways. */
static gboolean blame_disk(ClaAttempt *attempt, const ClaSdkSandbox *sandbox)
{
    const char *folder = cla_sdk_sandbox_find_shortage(sandbox);

    if (!folder)
        return FALSE;
    cla_attempt_fail(attempt, CLA_STATUS_SKIPPED, CLA_STAGE_NONE,
                     "There is no room left in %s, where the SDK needs to write. That is no "
                     "fault of the SDK.",
                     folder);
    return TRUE;
}

/* An SDK for a CPU writes each kernel into a library, and loads that. */
static gboolean blame_mount(ClaAttempt *attempt, const ClaSdkSandbox *sandbox)
{
    if (cla_sdk_sandbox_can_run_code(sandbox) || !strstr(attempt->log, NOEXEC_WORDS))
        return FALSE;
    cla_attempt_fail(attempt, CLA_STATUS_SKIPPED, CLA_STAGE_NONE,
                     "The SDK cannot run what it compiles in %s, which is mounted noexec. Set "
                     "XDG_CACHE_HOME or TMPDIR to a folder that is not.",
                     cla_sdk_sandbox_folder(sandbox));
    return TRUE;
}

/* An SDK that has no device for the lack of it keeps no other from being used. */
static gboolean blame_tools(ClaAttempt *attempt)
{
    const ClaMissingTool *tool = cla_missing_tool_find(attempt->log);

    if (!tool)
        return FALSE;
    attempt->ours = attempt->status != CLA_STATUS_UNSUPPORTED;
    cla_attempt_fail(attempt, attempt->ours ? CLA_STATUS_SKIPPED : CLA_STATUS_UNSUPPORTED,
                     CLA_STAGE_NONE, "%s", tool->text);
    return TRUE;
}

gboolean cla_machine_fault_detect(ClaAttempt *attempt, const ClaSdkSandbox *sandbox,
                                  const char *status)
{
    if (blame_disk(attempt, sandbox) || blame_mount(attempt, sandbox)) {
        attempt->ours = TRUE;
        return FALSE;
    }
    if (blame_tools(attempt))
        return FALSE;

    g_autofree char *said = g_strjoin("\n", attempt->detail, attempt->log, NULL);
    ClaUlimit limit = cla_ulimit_find_reached(status, said);
    if (!limit.name)
        return FALSE;
    attempt->ours = TRUE;
    cla_attempt_fail(attempt, CLA_STATUS_SKIPPED, CLA_STAGE_NONE,
                     "The limit %s leaves the SDK too little room; raise it and try again. %s",
                     limit.name, attempt->detail);
    g_free(limit.name);
    return limit.memory;
}
