#include "engine/reduce/choice.h"

#include "analysis/fingerprint.h"
#include "analysis/fold.h"
#include "base/error.h"
#include "base/text.h"
#include "engine/discovery/discovery.h"
#include "engine/kernels/simulator.h"
#include "model/plan-names.h"

#include <glib/gi18n.h>
#include <string.h>

static GStrv add_oclgrind(char *const *icd_paths)
{
    g_autofree char *library = cla_simulator_find_library();
    GStrv paths = g_strdupv((char **) icd_paths);

    if (library)
        cla_text_append(&paths, library);
    return paths;
}

static gboolean settle_names(ClaPlan *plan, const ClaSystem *system, GError **error)
{
    cla_plan_settle_names(plan, system);
    return cla_plan_check(plan, system, error);
}

/* Every SDK is asked, since any may be the reference. */
static ClaSystem *discover(const ClaPlan *typed, char **icd_paths, GCancellable *cancellable,
                           GError **error)
{
    g_autoptr(ClaPlan) plan = cla_record_copy(typed);
    g_autoptr(ClaPlan) experiment = cla_record_copy(typed);
    ClaDiscovery discovery = {icd_paths, plan, .cancellable = cancellable};

    cla_text_clear(&plan->contexts);

    g_autoptr(ClaSystem) system = cla_discover(&discovery, error);
    if (!system || settle_names(experiment, system, NULL))
        return g_steal_pointer(&system);
    /* Rusticl offers the CPU beside a GPU only if it is asked for by name. */
    for (guint i = 0; i < system->sdks->len; i++)
        cla_text_append(&plan->contexts, ((const ClaSdk *) system->sdks->pdata[i])->id);
    cla_text_append(&plan->contexts, *typed->contexts);
    return cla_discover(&discovery, error);
}

static gboolean find_context(ClaCriterion *criterion, GError **error)
{
    const GPtrArray *contexts = criterion->system->contexts;
    g_auto(GStrv) ids = g_new0(char *, 1);

    if (!settle_names(criterion->plan, criterion->system, error))
        return FALSE;
    for (guint i = 0; i < contexts->len; i++)
        if (cla_plan_has_context(criterion->plan, contexts->pdata[i]))
            cla_text_append(&ids, ((const ClaContext *) contexts->pdata[i])->id);

    g_autofree char *list = g_strjoinv(", ", ids);
    if (!*ids)
        return cla_fail(error, CLA_ERROR_INPUT, _("%s has no device; clarena-cli list says why"),
                        *criterion->plan->contexts);
    if (ids[1])
        return cla_fail(error, CLA_ERROR_INPUT, _("--context takes one of these: %s"), list);
    cla_text_set(&criterion->context, *ids);
    cla_text_clear(&criterion->plan->contexts);
    return TRUE;
}

ClaCriterion *cla_choose_context(const ClaPlan *plan, char *const *icd_paths,
                                 GCancellable *cancellable, GError **error)
{
    g_auto(GStrv) paths = add_oclgrind(icd_paths);
    g_autoptr(ClaSystem) system = discover(plan, paths, cancellable, error);
    g_autoptr(ClaPlan) own = cla_record_copy(plan);
    g_autoptr(ClaCriterion) criterion = cla_criterion_new();

    if (!system || g_cancellable_set_error_if_cancelled(cancellable, error))
        return NULL;
    cla_plan_set_kind(own, &cla_kind_check);
    own->undiagnosed = TRUE;
    cla_record_set(&criterion->system, system);
    cla_record_set(&criterion->plan, own);
    return find_context(criterion, error) ? g_steal_pointer(&criterion) : NULL;
}

static const char *ask_for_oclgrind(void)
{
    return _("Reducing a wrong answer needs Oclgrind, to keep undefined behaviour out. On Debian "
             "and Ubuntu: sudo apt install oclgrind");
}

/* Whether a test ran with nothing to hold its output against. */
static gboolean lacks_verdict(const ClaRun *run, const GPtrArray *rows)
{
    const ClaKernelFile *file = run->plan->kernel_files->pdata[0];

    for (guint i = 0; *file->tests && i < rows->len; i++)
        if (((const ClaRow *) rows->pdata[i])->flags & CLA_FLAG_UNCHECKED)
            return TRUE;
    return FALSE;
}

/* On the context in question, and if that leaves an answer open, on all. */
static ClaRun *run_whole_file(const ClaCriterion *criterion, const char *path,
                              GCancellable *cancellable, GError **error)
{
    g_autoptr(ClaRun) run = cla_criterion_run(
        criterion, path, (const char *[]){criterion->context, NULL}, cancellable, error);
    g_autoptr(GPtrArray) rows = run ? cla_rows_fold(run) : NULL;

    if (!run || cla_criterion_find_failure(rows, criterion->context) || !lacks_verdict(run, rows))
        return g_steal_pointer(&run);
    return cla_criterion_run(criterion, path, (const char *[]){NULL}, cancellable, error);
}

static gboolean explain_no_failure(const ClaCriterion *criterion, const char *path,
                                   const ClaRun *run, const GPtrArray *rows, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);

    g_string_printf(text, _("%s is not seen to fail on %s, so there is nothing to reduce."), path,
                    criterion->context);
    for (guint i = 0; i < rows->len; i++) {
        const ClaRow *row = rows->pdata[i];

        if (*row->detail && g_str_equal(row->attempt->context, criterion->context)) {
            cla_text_add_sentence(text, "%s", cla_text_translate(row->detail));
            break;
        }
    }
    if (lacks_verdict(run, rows) && !cla_simulator_find_context(criterion->system))
        cla_text_add_sentence(text, "%s", ask_for_oclgrind());
    return cla_fail(error, CLA_ERROR_INPUT, "%s", text->str);
}

ClaAttempt *cla_choose_failure(ClaCriterion *criterion, const char *path, GCancellable *cancellable,
                               GError **error)
{
    g_autoptr(ClaRun) run = run_whole_file(criterion, path, cancellable, error);

    if (!run)
        return NULL;

    g_autoptr(GPtrArray) rows = cla_rows_fold(run);
    const ClaRow *row = cla_criterion_find_failure(rows, criterion->context);
    if (!row) {
        explain_no_failure(criterion, path, run, rows, error);
        return NULL;
    }
    if (row->attempt->stage != CLA_STAGE_NONE && row->attempt->stage < CLA_STAGE_BUILD) {
        cla_fail(error, CLA_ERROR_INPUT, _("%s fails before it comes to any kernel. %s"),
                 criterion->context, row->detail);
        return NULL;
    }
    cla_text_take(&criterion->fingerprint, cla_fingerprint_of(row->attempt, NULL));
    return cla_record_ref(row->attempt);
}

static gboolean choose_guard(ClaCriterion *criterion, GError **error)
{
    const ClaContext *oclgrind = cla_simulator_find_context(criterion->system);

    if (!oclgrind)
        return cla_fail(error, CLA_ERROR_FAULT, "%s", ask_for_oclgrind());
    if (g_str_equal(oclgrind->id, criterion->context))
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("Oclgrind judges wrong answers, so its own cannot be reduced."));

    /* To drop the line that sets a variable is the shortest way to another answer. */
    ClaSdk *sdk = (ClaSdk *) cla_system_sdk(criterion->system, oclgrind->sdk);
    sdk->environment = g_environ_setenv(sdk->environment, "OCLGRIND_UNINITIALIZED", "1", FALSE);
    cla_text_set(&criterion->guard, oclgrind->id);
    return TRUE;
}

/* The contexts of other SDKs. A simulator is slow, so it comes last. */
static GPtrArray *list_candidates(const ClaCriterion *criterion)
{
    const ClaSystem *system = criterion->system;
    const ClaContext *own = cla_system_context(system, criterion->context);
    GPtrArray *candidates = g_ptr_array_new();
    int real = 0;

    for (guint i = 0; i < system->contexts->len; i++) {
        ClaContext *context = system->contexts->pdata[i];

        if (!g_str_equal(context->sdk, own->sdk) && !g_str_equal(context->id, criterion->guard))
            g_ptr_array_insert(candidates,
                               context->device_type == CLA_DEVICE_SIMULATOR ? -1 : real++, context);
    }
    return candidates;
}

/* What speaks against the criterion's reference in @rows, or NULL. */
static char *find_objection(const ClaCriterion *criterion, const GPtrArray *rows)
{
    const ClaRow *blemish = cla_criterion_find_blemish(rows, criterion->guard);

    if (!blemish)
        blemish = cla_criterion_find_blemish(rows, criterion->reference);
    if (blemish)
        return g_strdup_printf("%s: %s. %s", blemish->attempt->context,
                               cla_status_label(blemish->status),
                               cla_text_translate(blemish->attempt->detail));
    if (*criterion->guard && !cla_criterion_is_shown(criterion, rows))
        return g_strdup_printf(_("Beside %s and Oclgrind, %s is not the odd one out."),
                               criterion->reference, criterion->context);
    return NULL;
}

gboolean cla_choose_reference(ClaCriterion *criterion, const char *path, const ClaAttempt *failure,
                              double *seconds, GCancellable *cancellable, GError **error)
{
    if (failure->status == CLA_STATUS_WRONG && !choose_guard(criterion, error))
        return FALSE;

    g_autoptr(GPtrArray) candidates = list_candidates(criterion);
    g_autoptr(GString) objections = g_string_new(NULL);

    if (candidates->len == 0)
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("Reducing needs another SDK on which the kernel passes, and there is "
                          "none. Install one, such as PoCL, or name one with --icd."));
    for (guint i = 0; i < candidates->len; i++) {
        g_autoptr(GTimer) timer = g_timer_new();

        cla_text_set(&criterion->reference, ((const ClaContext *) candidates->pdata[i])->id);

        /* With no guard, the list ends after the reference. */
        const char *contexts[] = {criterion->reference, criterion->guard, criterion->context, NULL};
        g_autoptr(ClaRun) run = cla_criterion_run(criterion, path, contexts, cancellable, error);
        if (!run)
            return FALSE;

        g_autoptr(GPtrArray) rows = cla_rows_fold(run);
        g_autofree char *objection = find_objection(criterion, rows);
        *seconds = g_timer_elapsed(timer, NULL);
        if (!objection)
            return TRUE;
        if (!strstr(objections->str, objection))
            cla_text_add_sentence(objections, "%s", objection);
    }
    return cla_fail(error, CLA_ERROR_INPUT,
                    _("No other SDK shows that the fault is %s’s, so the kernel itself may be at "
                      "fault. %s"),
                    criterion->context, objections->str);
}
