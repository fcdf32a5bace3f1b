#include "engine/reduce/criterion.h"

#include "analysis/fingerprint.h"
#include "analysis/fold.h"
#include "base/text.h"
#include "engine/check/check.h"
#include "formats/kernel/load.h"

#include <string.h>

static const ClaField cla_criterion_fields[] = {
    CLA_FIELD(ClaCriterion, system, RECORD, &cla_system_type),
    CLA_FIELD(ClaCriterion, plan, RECORD, &cla_plan_type),
    CLA_FIELD(ClaCriterion, header, TEXT, NULL),
    CLA_FIELD(ClaCriterion, context, LINE, NULL),
    CLA_FIELD(ClaCriterion, fingerprint, TEXT, NULL),
    CLA_FIELD(ClaCriterion, reference, LINE, NULL),
    CLA_FIELD(ClaCriterion, guard, LINE, NULL),
};
CLA_DEFINE_RECORD(ClaCriterion, cla_criterion);

static void ignore_progress(G_GNUC_UNUSED const ClaProgress *progress, G_GNUC_UNUSED gpointer data)
{
}

static void record(gconstpointer attempt, gpointer data)
{
    g_ptr_array_add(((ClaRun *) data)->attempts, cla_record_ref(attempt));
}

ClaRun *cla_criterion_run(const ClaCriterion *criterion, const char *path,
                          const char *const *contexts, GCancellable *cancellable, GError **error)
{
    g_autoptr(ClaPlan) plan = cla_record_copy(criterion->plan);
    g_autoptr(GArray) no_matrices = g_array_new(FALSE, FALSE, sizeof(int));

    for (; *contexts && **contexts; contexts++)
        cla_text_append(&plan->contexts, *contexts);
    if (!cla_kernel_files_load(plan, (char *[]){(char *) path, NULL}, error))
        return NULL;

    g_autoptr(ClaRun) run = cla_run_begin(criterion->system, plan);
    ClaJobLoopConfig config = {criterion->system, plan,   no_matrices, cancellable,
                               ignore_progress,   record, .data = run};
    g_autoptr(ClaJobLoop) loop = cla_job_loop_new(&config);

    cla_check(loop);
    run->ending = CLA_ENDING_FINISHED;
    return g_cancellable_set_error_if_cancelled(cancellable, error) ? NULL : g_steal_pointer(&run);
}

const ClaRow *cla_criterion_find_failure(const GPtrArray *rows, const char *context)
{
    for (guint i = 0; i < rows->len; i++) {
        const ClaRow *row = rows->pdata[i];

        if (g_str_equal(row->attempt->context, context) && cla_status_is_misbehaviour(row->status))
            return row;
    }
    return NULL;
}

const ClaRow *cla_criterion_find_blemish(const GPtrArray *rows, const char *context)
{
    for (guint i = 0; i < rows->len; i++) {
        const ClaRow *row = rows->pdata[i];

        if (g_str_equal(row->attempt->context, context) &&
            (row->status != CLA_STATUS_OK || strstr(row->attempt->detail, CLA_COMPLAINT)))
            return row;
    }
    return NULL;
}

static gboolean fails_alike(const ClaCriterion *criterion, const GPtrArray *rows)
{
    const ClaRow *failure = cla_criterion_find_failure(rows, criterion->context);
    g_autofree char *fingerprint = failure ? cla_fingerprint_of(failure->attempt, NULL) : NULL;

    return g_strcmp0(fingerprint, criterion->fingerprint) == 0;
}

gboolean cla_criterion_is_shown(const ClaCriterion *criterion, const GPtrArray *rows)
{
    return fails_alike(criterion, rows) &&
           !cla_criterion_find_blemish(rows, criterion->reference) &&
           !cla_criterion_find_blemish(rows, criterion->guard);
}

/* Whether @holds for the rows of a check on @contexts. */
static gboolean check(const ClaCriterion *criterion, const char *path, const char *const *contexts,
                      gboolean (*holds)(const ClaCriterion *criterion, const GPtrArray *rows),
                      GCancellable *cancellable)
{
    g_autoptr(ClaRun) run = cla_criterion_run(criterion, path, contexts, cancellable, NULL);
    g_autoptr(GPtrArray) rows = run ? cla_rows_fold(run) : NULL;

    return rows && rows->len > 0 && holds(criterion, rows);
}

static gboolean passes(const ClaCriterion *criterion, const GPtrArray *rows)
{
    return !cla_criterion_find_blemish(rows, criterion->context) &&
           !cla_criterion_find_blemish(rows, criterion->reference);
}

static gboolean may_be_wrong(const ClaCriterion *criterion, const GPtrArray *rows)
{
    return passes(criterion, rows) || fails_alike(criterion, rows);
}

gboolean cla_criterion_is_met(const ClaCriterion *criterion, const char *path,
                              GCancellable *cancellable)
{
    const char *own[] = {criterion->context, NULL};
    const char *reference[] = {criterion->reference, NULL};
    const char *all[] = {criterion->context, criterion->reference, criterion->guard, NULL};

    /* An answer is wrong only beside the others, but most versions do not even build. */
    if (*criterion->guard)
        return check(criterion, path, own, may_be_wrong, cancellable) &&
               check(criterion, path, all, cla_criterion_is_shown, cancellable);
    return check(criterion, path, own, fails_alike, cancellable) &&
           check(criterion, path, reference, passes, cancellable);
}
