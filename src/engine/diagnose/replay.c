#include "engine/diagnose/replay.h"

#include "base/text.h"
#include "engine/discovery/discovery.h"
#include "engine/instance-lock.h"
#include "engine/supervisor/machine-fault.h"
#include "engine/supervisor/process.h"
#include "engine/supervisor/provenance.h"
#include "engine/supervisor/sdk-sandbox.h"

#include <signal.h>
#include <string.h>

/* For the compiler, and for the reproducer, which gives up on a hung call by itself. */
#define DEADLINE_SECONDS 120

#define MAX_QUOTED 200

/* The reproducer's exit status when it cannot try. */
#define CANNOT_TRY 2

#define NOT_TRIED "Not tried: "

/* How a program ended. */
typedef struct {
    gboolean in_time;
    int signal;
    int status;
    char *output;
    char *process_status;
} End;

static void clear_end(End *end)
{
    g_free(end->output);
    g_free(end->process_status);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(End, clear_end)

static End run_program(const char *const *arguments, char **environment, const char *folder)
{
    g_autoptr(GError) error = NULL;
    ClaProcess *process = cla_process_start_program(arguments, environment, folder, &error);
    g_autoptr(GTimer) timer = g_timer_new();
    guint64 printed = 0;
    End end = {0};

    if (!process)
        return (End){TRUE, 0, CANNOT_TRY, g_strdup(error->message), g_strdup("")};
    while (!end.in_time && g_timer_elapsed(timer, NULL) < DEADLINE_SECONDS) {
        g_free(cla_process_receive(process));
        end.in_time = cla_process_has_ended(process, &end.signal, &end.status);
    }
    end.output = g_strchomp(cla_process_take_output(process, &printed));
    end.process_status = cla_process_read_status(process);
    cla_process_free(process);
    return end;
}

/* The line of @output that has @mark, from there on; or else its last line. */
static char *quote(const char *output, const char *mark)
{
    const char *start = strstr(output, mark);

    if (!start)
        start = strrchr(output, '\n') ? strrchr(output, '\n') + 1 : output;

    g_autofree char *line = g_strndup(start, strcspn(start, "\n"));
    return cla_text_shorten(line, MAX_QUOTED);
}

/* The misbehaviour that the reproducer's @message stands for. */
static ClaStatus read_failure(const char *message)
{
    static const struct {
        const char *pattern;
        ClaStatus status;
    } messages[] = {
        {"called exit", CLA_STATUS_CRASHED},
        {"call hangs", CLA_STATUS_TIMEOUT},
        {"returned -?\\d+$", CLA_STATUS_ERROR},
    };

    for (guint i = 0; i < G_N_ELEMENTS(messages); i++)
        if (g_regex_match_simple(messages[i].pattern, message, 0, 0))
            return messages[i].status;
    return CLA_STATUS_WRONG;
}

/* For a reproducer that neither passed nor gave up. */
static char *judge_failure(const End *end, const ClaRow *row, const ClaSdkSandbox *sandbox)
{
    g_autofree char *words = quote(end->output, "FAIL: ");
    g_autoptr(ClaAttempt) seen = cla_attempt_new();
    const char *name = sigabbrev_np(end->signal);

    if (name)
        cla_attempt_fail(seen, CLA_STATUS_CRASHED, CLA_STAGE_NONE, "It crashed with SIG%s.", name);
    else if (g_str_has_prefix(words, "FAIL: "))
        cla_attempt_fail(seen, read_failure(words), CLA_STAGE_NONE, "It said: “%s”", words);
    else
        cla_attempt_fail(seen, CLA_STATUS_CRASHED, CLA_STAGE_NONE, "It ended with status %d.",
                         end->status);
    cla_text_set(&seen->log, end->output);
    if (seen->status != CLA_STATUS_WRONG)
        cla_machine_fault_detect(seen, sandbox, end->process_status);
    if (seen->ours)
        return g_strconcat(NOT_TRIED "this machine cannot run it. ", seen->detail, NULL);
    /* A reproducer knows no stages, so to it a failed build is an error like any other. */
    if (seen->status == (row->status == CLA_STATUS_BUILD_FAILED ? CLA_STATUS_ERROR : row->status))
        return g_strconcat("Reproduced: it was built and run on the same SDK. ", seen->detail,
                           NULL);
    return g_strconcat("Did not reproduce: on the same SDK it failed in another way. ",
                       seen->detail, NULL);
}

static char *judge(const End *end, const ClaRow *row, const ClaSdkSandbox *sandbox)
{
    if (!end->in_time)
        return g_strdup_printf("Did not reproduce: it was stopped after %d s.", DEADLINE_SECONDS);
    if (end->signal == SIGKILL || end->signal == SIGTERM)
        return g_strdup("Did not reproduce: it was ended from outside.");
    if (!end->signal && end->status == 0)
        return g_strdup("Did not reproduce: it was built and run on the same SDK, and passed.");
    if (!end->signal && end->status == CANNOT_TRY) {
        g_autofree char *words = quote(end->output, "Cannot");

        return g_strdup_printf(NOT_TRIED "it could not start. It said: “%s”", words);
    }
    return judge_failure(end, row, sandbox);
}

static char *build_and_run(const char *folder, const ClaRow *row, const ClaSdk *sdk)
{
    g_autofree char *compiler = g_find_program_in_path("cc");
    g_autoptr(GError) error = NULL;

    if (!compiler)
        return g_strdup(NOT_TRIED "there is no C compiler, cc.");

    g_autoptr(ClaSdkSandbox) sandbox = cla_sdk_sandbox_new(sdk, TRUE, &error);
    if (!sandbox)
        return g_strconcat(NOT_TRIED, error->message, NULL);

    /* The variables that it would set are the run file's. It gets @sdk's instead. */
    g_autofree char *program = g_build_filename(cla_sdk_sandbox_folder(sandbox), "repro", NULL);
    g_auto(GStrv) plain = g_environ_setenv(g_get_environ(), "LC_ALL", "C", TRUE);
    g_auto(End) built = run_program((const char *[]){compiler, "-DKEEP_ENVIRONMENT", "repro.c",
                                                     "-o", program, "-lOpenCL", NULL},
                                    plain, folder);
    if (!built.in_time || built.status != 0) {
        g_autofree char *words = quote(built.output, "error");

        return g_strdup_printf(NOT_TRIED "it does not build here, where OpenCL’s headers or "
                                         "library may be missing. The compiler said: “%s”",
                               words);
    }

    g_auto(GStrv) environment = cla_sdk_sandbox_environment(sandbox);
    g_auto(End) ran = run_program((const char *[]){program, NULL}, environment, folder);
    return judge(&ran, row, sandbox);
}

static gboolean has_same_context(const ClaSystem *system, const ClaContext *wanted)
{
    const ClaContext *found = cla_system_context(system, wanted->id);

    return found && cla_context_is_alike(found, wanted) &&
           g_str_equal(found->driver, wanted->driver) &&
           g_str_equal(found->platform_version, wanted->platform_version);
}

/* Only the SDK's id comes from the run file, and with @own its variables. */
static char *find_sdk_and_run(const char *folder, const ClaRow *row,
                              const ClaReproducerOptions *replay, gboolean own)
{
    g_autoptr(ClaPlan) plan = cla_plan_new();
    g_autoptr(GError) error = NULL;

    cla_text_append(&plan->contexts, row->context ? row->context->id : row->sdk->id);
    for (char **setting = row->sdk->environment; own && *setting; setting++)
        cla_text_append(&plan->environment, *setting);

    g_autoptr(ClaSystem) system =
        cla_discover(&(ClaDiscovery){replay->icd_paths, .plan = plan}, &error);
    if (!system)
        return g_strconcat(NOT_TRIED, error->message, NULL);

    const ClaSdk *sdk = cla_system_sdk(system, row->sdk->id);
    if (!sdk || !g_str_equal(sdk->library, row->sdk->library))
        return g_strdup(NOT_TRIED "the SDK was not found here. If it is not registered, name it "
                                  "with --icd.");
    if (row->context && !has_same_context(system, row->context))
        return g_strdup(NOT_TRIED "the SDK has no such device here, or has another version.");
    return build_and_run(folder, row, sdk);
}

static gboolean may_hang_gpu(const ClaRow *row)
{
    if (row->status != CLA_STATUS_TIMEOUT)
        return FALSE;
    return !row->context || (row->context->device_type != CLA_DEVICE_CPU &&
                             row->context->device_type != CLA_DEVICE_SIMULATOR);
}

char *cla_reproducer_try(const char *folder, const ClaRow *row, const GPtrArray *calls,
                         gpointer data)
{
    const ClaReproducerOptions *replay = data;

    if (!row->sdk)
        return g_strdup(NOT_TRIED "the run does not say which SDK it was.");
    if (may_hang_gpu(row) && !replay->insists)
        return g_strdup(NOT_TRIED "a hang on a GPU can freeze the desktop. “clarena-cli report "
                                  "--run” tries it all the same.");

    gboolean own = cla_provenance_is_own(row->sdk, calls);
    if (!own && calls->len > 0 && !replay->insists)
        return g_strdup(NOT_TRIED "the failure is not known to have been recorded by this user, "
                                  "and a kernel can do harm. “clarena-cli report --run” tries it "
                                  "all the same.");

    int membership = cla_instance_lock_take();
    char *seen = cla_instance_lock_has_others(membership)
                     ? g_strdup(NOT_TRIED "another run of Clarena was in progress.")
                     : find_sdk_and_run(folder, row, replay, own);

    cla_instance_lock_release(membership);
    return seen;
}
