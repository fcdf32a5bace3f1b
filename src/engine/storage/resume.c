#include "engine/storage/resume.h"

#include "base/error.h"
#include "base/text.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

/* Sums may be added up in another order. */
#define SUM_TOLERANCE 1e-10

gboolean cla_resume_check_host(const ClaHost *then, const ClaHost *now, GError **error)
{
    if (!g_str_equal(then->name, now->name))
        return cla_fail(error, CLA_ERROR_INPUT, _("it was begun on the host %s, and this is %s"),
                        then->name, now->name);
    if (!g_str_equal(then->cpu, now->cpu))
        return cla_fail(error, CLA_ERROR_INPUT, _("the processor has changed from “%s” to “%s”"),
                        then->cpu, now->cpu);
    if (then->cores != now->cores)
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("the number of usable cores has changed from %d to %d"),
                        (int) then->cores, (int) now->cores);
    return TRUE;
}

gboolean cla_resume_check_run(const ClaRun *run, const ClaHost *host, GError **error)
{
    g_return_val_if_fail(run != NULL && host != NULL, FALSE);

    if (!cla_plan_kind(run->plan)->resumable)
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("only the command run makes a run that can be resumed"));
    if (run->ending == CLA_ENDING_FINISHED)
        return cla_fail(error, CLA_ERROR_INPUT, _("it is already finished"));
    if (!g_str_equal(run->version, CLA_VERSION))
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("it was begun by Clarena %s, and this is version %s"), run->version,
                        CLA_VERSION);
    return run->plan->remote_only || cla_resume_check_host(run->system->host, host, error);
}

/* The first of @settings that @others lacks, or NULL. */
static const char *find_lacking(char *const *settings, char *const *others)
{
    for (; *settings; settings++)
        if (!cla_text_listed(others, *settings))
            return *settings;
    return NULL;
}

static gboolean check_sdk(const ClaSdk *then, const ClaSdk *now, GError **error)
{
    const char *lost = find_lacking(then->environment, now->environment);
    const char *gained = find_lacking(now->environment, then->environment);

    if (!g_str_equal(then->library, now->library))
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("the library of %s has changed from “%s” to “%s”"), then->id,
                        then->library, now->library);
    if (lost)
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("the environment of %s has changed: it no longer has %s"), then->id,
                        lost);
    if (gained)
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("the environment of %s has changed: it now has %s"), then->id, gained);
    return TRUE;
}

static char *describe_driver(const ClaContext *context)
{
    return g_strjoin(", ", context->driver, context->platform_version, context->device_version,
                     NULL);
}

static char *describe_device(const ClaContext *context)
{
    g_autofree char *text = g_strjoin(" ", context->device, context->pci, context->uuid, NULL);

    return cla_text_line(text);
}

static gboolean check_context(const ClaContext *then, const ClaContext *now, GError **error)
{
    gboolean alike = cla_context_is_alike(then, now);
    g_autofree char *before = alike ? describe_driver(then) : describe_device(then);
    g_autofree char *after = alike ? describe_driver(now) : describe_device(now);

    if (!alike)
        return cla_fail(error, CLA_ERROR_INPUT, _("the device of %s has changed from “%s” to “%s”"),
                        then->id, before, after);
    if (!g_str_equal(before, after))
        return cla_fail(error, CLA_ERROR_INPUT, _("the driver of %s has changed from “%s” to “%s”"),
                        then->id, before, after);
    return TRUE;
}

/* The ClaContext items that @run measures on this machine. Other hosts check their own. */
static GPtrArray *list_contexts(const ClaRun *run)
{
    GPtrArray *contexts = g_ptr_array_new();

    for (guint i = 0; i < run->system->contexts->len; i++)
        if (!*((const ClaContext *) run->system->contexts->pdata[i])->host &&
            cla_plan_has_context(run->plan, run->system->contexts->pdata[i]))
            g_ptr_array_add(contexts, run->system->contexts->pdata[i]);
    return contexts;
}

gboolean cla_resume_check_context(const ClaRun *run, const ClaContext *context,
                                  const ClaSystem *now, GError **error)
{
    g_return_val_if_fail(run != NULL && context != NULL && now != NULL, FALSE);

    const ClaContext *context_now = cla_system_context(now, context->id);
    const ClaSdk *sdk = cla_system_sdk(run->system, context->sdk);
    const ClaSdk *sdk_now = cla_system_sdk(now, context->sdk);

    /* Another library or setting may be why the context has gone. */
    if (sdk && sdk_now && !check_sdk(sdk, sdk_now, error))
        return FALSE;
    if (!sdk || !sdk_now || !context_now)
        return cla_fail(error, CLA_ERROR_INPUT, _("the context %s is gone"), context->id);
    return check_context(context, context_now, error);
}

gboolean cla_resume_check_system(const ClaRun *run, const ClaSystem *now, GError **error)
{
    g_return_val_if_fail(run != NULL && now != NULL, FALSE);

    g_autoptr(GPtrArray) contexts = list_contexts(run);

    for (guint i = 0; i < contexts->len; i++)
        if (!cla_resume_check_context(run, contexts->pdata[i], now, error))
            return FALSE;
    return TRUE;
}

ClaPlan *cla_resume_plan_discovery(const ClaRun *run)
{
    g_return_val_if_fail(run != NULL, NULL);

    g_autoptr(GPtrArray) contexts = list_contexts(run);
    ClaPlan *plan = cla_plan_new();

    plan->timeout = run->plan->timeout;
    plan->remote_only = run->plan->remote_only;
    for (char **setting = run->plan->environment; *setting; setting++)
        if (strchr(*setting, '='))
            cla_text_append(&plan->environment, *setting);
    for (guint i = 0; i < contexts->len; i++)
        cla_text_append(&plan->contexts, ((ClaContext *) contexts->pdata[i])->id);
    return plan;
}

void cla_resume_add_icd_paths(const ClaRun *run, char ***icd_paths)
{
    g_return_if_fail(run != NULL);

    g_autoptr(GPtrArray) contexts = list_contexts(run);

    for (guint i = 0; i < contexts->len; i++) {
        const ClaSdk *sdk = cla_system_sdk(run->system, ((ClaContext *) contexts->pdata[i])->sdk);

        if (!sdk || !sdk->registered)
            continue;

        const char *path = *sdk->icd_file ? sdk->icd_file : sdk->library;
        if (g_path_is_absolute(path) && g_file_test(path, G_FILE_TEST_IS_REGULAR))
            cla_text_append_once(icd_paths, path);
    }
}

/* A run file has no infinities; they are read as 0. */
static gboolean is_same_sum(double stored, double now, double scale)
{
    return isfinite(now) ? fabs(stored - now) <= SUM_TOLERANCE * MAX(scale, fabs(now))
                         : stored == 0;
}

static gboolean has_same_figures(const ClaMatrixInfo *then, const ClaMatrixInfo *now)
{
    if (then->rows != now->rows || then->cols != now->cols || then->nnz != now->nnz)
        return FALSE;
    if (then->shortest_row != now->shortest_row || then->median_row != now->median_row ||
        then->longest_row != now->longest_row || then->empty_rows != now->empty_rows)
        return FALSE;
    return is_same_sum(then->sum, now->sum, then->frobenius) &&
           is_same_sum(then->frobenius, now->frobenius, 0);
}

int cla_resume_find_matrix(const ClaMatrixInfo *wanted, const GPtrArray *given, GError **error)
{
    g_return_val_if_fail(wanted != NULL, 0);

    int renamed = -1;
    gboolean named = FALSE;

    for (guint i = 0; i < given->len; i++) {
        const ClaMatrixInfo *matrix = given->pdata[i];
        gboolean same_name = g_str_equal(matrix->name, wanted->name);

        named |= same_name;
        if (!has_same_figures(wanted, matrix))
            continue;
        if (same_name)
            return (int) i;
        renamed = (int) i;
    }
    if (named)
        cla_fail(error, CLA_ERROR_INPUT,
                 _("the matrix %s has changed: its size, row lengths, sum or norm differ from the "
                   "run’s"),
                 wanted->name);
    else if (renamed < 0)
        cla_fail(error, CLA_ERROR_INPUT,
                 _("it needs the matrix %s; name that file again with --matrix"), wanted->name);
    return named ? -1 : renamed;
}
