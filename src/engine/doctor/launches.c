#include "engine/doctor/launches.h"

#include "base/host-cores.h"
#include "base/text.h"
#include "engine/discovery/library-path.h"
#include "engine/doctor/cure.h"
#include "engine/profiles/profile.h"
#include "engine/supervisor/missing-tool.h"
#include "engine/supervisor/user-settings.h"
#include "engine/supervisor/worker-client.h"

#include <glib/gi18n.h>
#include <string.h>
#include <sys/statvfs.h>

#define BENCHMARK "latency.launch"
#define CLANG "libclang-cpp.so."

typedef struct {
    const ClaContext *context;
    ClaAttempt *outcome;
    char *culprit; /* the variable without which it passes; or NULL */
} Trial;

static ClaAttempt *launch(const ClaViewpoint *viewpoint, const ClaSdk *sdk,
                          const ClaContext *context)
{
    const ClaDeadlineConfig deadlines = {.cap = viewpoint->timeout};
    g_autoptr(GError) error = NULL;
    g_autoptr(ClaSdkSandbox) sandbox = cla_sdk_sandbox_new(sdk, TRUE, &error);
    g_autoptr(ClaWorker) worker =
        sandbox ? cla_worker_start(sdk, sandbox, NULL, NULL, &error) : NULL;
    g_autoptr(ClaJob) job = cla_job_new();

    if (!worker) {
        ClaAttempt *outcome = cla_attempt_new();

        cla_attempt_fail(outcome, CLA_STATUS_SKIPPED, CLA_STAGE_NONE, "%s", error->message);
        return outcome;
    }

    g_auto(ClaWorkerReply) opened =
        cla_worker_ask(worker, "open", context, &deadlines, NULL, viewpoint->cancellable);
    if (opened.done->status != CLA_STATUS_OK)
        return cla_record_ref(opened.done);
    cla_text_set(&job->benchmark, BENCHMARK);
    job->precision = CLA_PRECISION_FP32;
    cla_profile_apply("conservative", job);

    g_auto(ClaWorkerReply) ran =
        cla_worker_ask(worker, "job", job, &deadlines, NULL, viewpoint->cancellable);
    return cla_record_ref(ran.result && ran.done->status == CLA_STATUS_OK ? ran.result : ran.done);
}

static char *find_culprit(const ClaViewpoint *viewpoint, const ClaSdk *sdk,
                          const ClaContext *context)
{
    g_auto(GStrv) all = cla_variables_list(sdk);

    for (char **setting = all; *setting; setting++) {
        g_autofree char *name = g_strndup(*setting, strcspn(*setting, "="));
        g_auto(GStrv) others = g_environ_unsetenv(g_strdupv(all), name);
        g_autoptr(ClaSdk) without = cla_variables_keep_only(sdk, others);
        g_autoptr(ClaAttempt) outcome = launch(viewpoint, without, context);

        if (outcome->status == CLA_STATUS_OK)
            return g_steal_pointer(&name);
    }
    return NULL;
}

static void try_context(gpointer data, gpointer user_data)
{
    Trial *trial = data;
    const ClaViewpoint *viewpoint = user_data;
    const ClaSdk *sdk = cla_system_sdk(viewpoint->system, trial->context->sdk);

    trial->outcome = launch(viewpoint, sdk, trial->context);
    if (cla_status_is_misbehaviour(trial->outcome->status))
        trial->culprit = find_culprit(viewpoint, sdk, trial->context);
}

/* The version of clang that the library at @path is linked with, or NULL. */
static char *find_clang(const char *path)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    const char *bytes = file ? g_mapped_file_get_contents(file) : NULL;
    const char *end = bytes ? bytes + g_mapped_file_get_length(file) : NULL;
    const char *name = bytes ? memmem(bytes, end - bytes, CLANG, strlen(CLANG)) : NULL;

    if (!name)
        return NULL;

    char *version = g_strndup(name + strlen(CLANG), MIN(end - name - strlen(CLANG), 4));
    version[strspn(version, "0123456789")] = '\0';
    return version;
}

gboolean cla_launches_blame_tool(ClaCheckup *checkup, const ClaSdk *sdk, const char *id,
                                 const char *log)
{
    const ClaMissingTool *tool = cla_missing_tool_find(log);

    if (!tool)
        return FALSE;

    g_autofree char *path = cla_library_find(checkup->libraries, sdk->library);
    g_autofree char *clang = path ? find_clang(path) : NULL;
    gboolean packaged = tool->package != CLA_PACKAGE_POCL_FILES ||
                        (path && g_regex_match_simple("^(/usr)?/lib", path, G_REGEX_RAW, 0));
    cla_checkup_report(checkup, CLA_SEVERITY_PROBLEM, id,
                       packaged ? cla_package_command(tool->package, clang, TRUE) : NULL,
                       _("%s cannot run kernels. %s"), sdk->label, _(tool->text));
    return TRUE;
}

/* PoCL loads each kernel as a library from its cache. Clarena gives it another; programs do not. */
static gboolean blame_mount(ClaCheckup *checkup, const ClaContext *context, const char *name)
{
    const char *own = g_getenv("POCL_CACHE_DIR");
    const char *folder = own && *own ? own : g_get_user_cache_dir();
    struct statvfs mount;

    if (!g_str_equal(context->platform, "Portable Computing Language") ||
        context->device_type != CLA_DEVICE_CPU || statvfs(folder, &mount) != 0 ||
        !(mount.f_flag & ST_NOEXEC))
        return FALSE;

    gboolean has_refuge = statvfs(g_get_tmp_dir(), &mount) == 0 && !(mount.f_flag & ST_NOEXEC);
    cla_checkup_report(checkup, CLA_SEVERITY_PROBLEM, context->id,
                       g_strdup(has_refuge ? "export POCL_CACHE_DIR=$(mktemp -d)" : NULL),
                       _("Programs cannot run kernels on %s: its cache in %s is mounted noexec."),
                       name, folder);
    return TRUE;
}

static void report_failure(ClaCheckup *checkup, const Trial *trial, const char *name)
{
    const char *id = trial->context->id;
    const ClaSdk *sdk = cla_system_sdk(checkup->viewpoint.system, trial->context->sdk);
    g_autofree char *quoted = cla_text_quote(id);

    if (cla_launches_blame_tool(checkup, sdk, id, trial->outcome->log))
        return;
    if (trial->culprit) {
        cla_checkup_report(checkup, CLA_SEVERITY_PROBLEM, id, cla_cure_set(trial->culprit),
                           _("%s cannot run a kernel because of %s, and can without it."), name,
                           trial->culprit);
        return;
    }

    ClaFinding *finding = cla_checkup_report(
        checkup, CLA_SEVERITY_PROBLEM, id,
        cla_status_is_misbehaviour(trial->outcome->status)
            ? g_strdup_printf("clarena-cli check --context %s --bench " BENCHMARK, quoted)
            : NULL,
        _("%s cannot run the smallest kernel. %s"), name,
        cla_text_translate(trial->outcome->detail));

    finding->action = finding->cure ? CLA_ACTION_CHECK : CLA_ACTION_NONE;
}

static void report(ClaCheckup *checkup, const Trial *trial)
{
    const ClaContext *context = trial->context;
    g_autofree char *name = cla_checkup_name(context);
    gboolean passed = trial->outcome->status == CLA_STATUS_OK;
    gboolean seen = cla_sight_has(checkup->sight, context->id) &&
                    cla_sight_has(checkup->link_sight, context->id);

    if (!passed)
        report_failure(checkup, trial, name);
    if (!passed || (seen && blame_mount(checkup, context, name)))
        cla_text_append(&checkup->failing, context->id);
    else if (seen)
        cla_checkup_report(checkup, CLA_SEVERITY_GOOD, context->id, NULL,
                           _("Programs see %s, and it builds and runs a kernel."), name);
}

void cla_launches_examine(ClaCheckup *checkup)
{
    const GPtrArray *contexts = checkup->viewpoint.system->contexts;
    g_autofree Trial *trials = g_new0(Trial, contexts->len);
    GThreadPool *pool = g_thread_pool_new(try_context, &checkup->viewpoint,
                                          (int) cla_host_cores_count(), FALSE, NULL);

    for (guint i = 0; i < contexts->len; i++) {
        trials[i].context = contexts->pdata[i];
        g_thread_pool_push(pool, &trials[i], NULL);
    }
    g_thread_pool_free(pool, FALSE, TRUE);
    for (guint i = 0; i < contexts->len; i++) {
        report(checkup, &trials[i]);
        cla_record_unref(trials[i].outcome);
        g_free(trials[i].culprit);
    }
}
