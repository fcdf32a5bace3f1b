#include "engine/hunt/cause.h"

#include "analysis/fingerprint.h"
#include "base/text.h"
#include "engine/diagnose/diagnosis.h"
#include "generator/evaluate.h"
#include "generator/feature.h"
#include "generator/print-file.h"
#include "generator/shrink.h"

/* No experiment starts after this long. */
#define SHRINKING_SECONDS 50

/* Every experiment that still hangs costs this. */
#define HANG_SECONDS 3

typedef struct {
    char *fingerprint;
    gboolean is_telling; /* that alone shows a failure to be of this cause */
    gboolean is_least;   /* no step of shrinking was left */
    guint features;
} Cause;

struct ClaHuntCauses {
    ClaJobLoop *loop;
    const ClaContext *context;
    ClaExperiments *experiments;
    GArray *known; /* of Cause; several for one that later kernels have shown in other forms */
    char **names;  /* the cases of their rows */
    gboolean card_has_hung;
};

typedef struct {
    ClaHuntCauses *causes;
    ClaExperiments *experiments;
    const char *fingerprint;
    GTimer *timer;
    guint count;
    gboolean stopped;
    GPtrArray *steps; /* the file that each has left */
    guint trusted;    /* later steps count only if they fail in a fresh worker too */
} Shrinking;

static void clear_cause(gpointer data)
{
    g_free(((Cause *) data)->fingerprint);
}

ClaHuntCauses *cla_hunt_causes_new(ClaJobLoop *loop, const ClaContext *context,
                                   ClaExperiments *experiments)
{
    ClaHuntCauses causes = {loop, context, experiments, g_array_new(FALSE, FALSE, sizeof(Cause)),
                            .names = g_new0(char *, 1)};

    g_array_set_clear_func(causes.known, clear_cause);
    return g_memdup2(&causes, sizeof causes);
}

void cla_hunt_causes_free(ClaHuntCauses *causes)
{
    g_array_unref(causes->known);
    g_strfreev(causes->names);
    g_free(causes);
}

static gboolean includes(guint features, guint others)
{
    return (features & others) == others;
}

gboolean cla_hunt_causes_cover(const ClaHuntCauses *causes, guint features)
{
    for (guint i = 0; i < causes->known->len; i++)
        if (includes(features, g_array_index(causes->known, Cause, i).features))
            return TRUE;
    return FALSE;
}

gboolean cla_hunt_causes_end_hunt(const ClaHuntCauses *causes)
{
    return causes->card_has_hung;
}

static void note_hang(ClaHuntCauses *causes, const ClaAttempt *attempt)
{
    causes->card_has_hung |= cla_context_is_card(causes->context) &&
                             attempt->status == CLA_STATUS_TIMEOUT &&
                             attempt->stage > CLA_STAGE_BUILD;
}

/* For a failure with @fingerprint in a kernel that takes only these @features. */
static gboolean is_known(const ClaHuntCauses *causes, const char *fingerprint, guint features)
{
    for (guint i = 0; i < causes->known->len; i++) {
        const Cause *cause = &g_array_index(causes->known, Cause, i);

        if (g_str_equal(cause->fingerprint, fingerprint) &&
            (cause->is_telling || includes(features, cause->features) ||
             (cause->is_least && includes(cause->features, features))))
            return TRUE;
    }
    return FALSE;
}

/* Runs the kernel @file as any job of a check is run, with its controls. */
static ClaAttempt *confirm_file(const ClaHuntCauses *causes, const char *file)
{
    g_autoptr(ClaJob) job = cla_experiments_make_job(causes->loop->config->plan, file);
    g_autoptr(GPtrArray) held = g_ptr_array_new_with_free_func(cla_record_unref);
    g_autoptr(ClaAttempt) attempt =
        cla_job_loop_try(causes->loop, causes->context, job, FALSE, held);

    cla_runner_close_worker(cla_job_loop_runner(causes->loop, causes->context));
    return g_steal_pointer(&attempt);
}

static ClaAttempt *confirm(const ClaHuntCauses *causes, const ClaTree *tree)
{
    g_autofree char *file = cla_print_file(tree);

    return confirm_file(causes, file);
}

static gboolean fails_afresh(const ClaHuntCauses *causes, const char *file)
{
    g_autoptr(ClaAttempt) attempt = confirm_file(causes, file);

    return cla_status_is_misbehaviour(attempt->status);
}

/* How many of the @steps lead to a kernel that fails in a fresh worker. The last does not. */
static guint count_sound_steps(const ClaHuntCauses *causes, const GPtrArray *steps)
{
    guint sound = 0;

    for (guint astray = steps->len; astray > sound + 1;) {
        guint middle = (sound + astray) / 2;

        if (fails_afresh(causes, steps->pdata[middle - 1]))
            sound = middle;
        else
            astray = middle;
    }
    return sound;
}

static int judge(char *const *files, gpointer data)
{
    Shrinking *shrinking = data;

    shrinking->stopped = g_timer_elapsed(shrinking->timer, NULL) > SHRINKING_SECONDS ||
                         shrinking->causes->card_has_hung ||
                         cla_job_loop_is_stopped(shrinking->causes->loop);
    if (shrinking->stopped)
        return CLA_SHRINK_STOP;

    g_autoptr(GPtrArray) attempts = cla_experiments_run(shrinking->experiments, files);
    shrinking->count += attempts->len;
    for (guint i = 0; i < attempts->len; i++)
        note_hang(shrinking->causes, attempts->pdata[i]);
    for (guint i = 0; i < attempts->len; i++) {
        g_autofree char *fingerprint = cla_fingerprint_of(attempts->pdata[i], NULL);

        if (!g_str_equal(fingerprint, shrinking->fingerprint))
            continue;

        if (shrinking->steps->len < shrinking->trusted ||
            fails_afresh(shrinking->causes, files[i])) {
            g_ptr_array_add(shrinking->steps, g_strdup(files[i]));
            return (int) i;
        }
    }
    return CLA_SHRINK_NONE_FAILS;
}

/* Known failures are listed by this, so it is the same whichever kernel showed the cause. */
static char *name_cause(ClaHuntCauses *causes, guint features)
{
    g_autofree char *plain = cla_features_name(features);
    char *name = cla_text_unique(causes->names, plain);

    cla_text_append(&causes->names, name);
    return name;
}

/* A further kernel of a known cause only shows what else to avoid. @tree @is_least if no
 * step of shrinking was left. */
static void record(ClaHuntCauses *causes, const ClaTree *tree, gboolean is_least,
                   ClaAttempt *failure)
{
    g_auto(ClaEvaluation) evaluation = cla_evaluate(tree);
    g_autofree char *features = cla_features_describe(evaluation.features);
    Cause cause = {.is_least = is_least,
                   .features =
                       is_least ? cla_features_narrow(evaluation.features) : evaluation.features};

    cause.fingerprint = cla_fingerprint_of(failure, &cause.is_telling);

    gboolean is_new = !is_known(causes, cause.fingerprint, cause.features);
    g_array_append_val(causes->known, cause);
    if (!is_new)
        return;
    cla_text_take(&failure->job->case_name, name_cause(causes, cause.features));
    cla_attempt_fail(failure, failure->status, failure->stage,
                     is_least ? "It takes only %s. %s"
                              : "The kernel, which may shrink further, has %s. %s",
                     features, failure->detail);
    cla_job_loop_record(causes->loop, failure);
    if (!causes->card_has_hung)
        cla_diagnose(causes->loop, failure);
    causes->loop->diagnosing = FALSE;
}

/* Returns FALSE if the shrunk kernel does not fail in a fresh worker. */
static gboolean try_shrinking(ClaHuntCauses *causes, const ClaTree *tree, Shrinking *shrinking)
{
    g_autoptr(ClaTree) shrunk =
        cla_shrink(tree, cla_experiments_width(shrinking->experiments), judge, shrinking);

    g_debug("Shrinking took %u experiments and %.0f s", shrinking->count,
            g_timer_elapsed(shrinking->timer, NULL));

    g_autoptr(ClaAttempt) failure = confirm(causes, shrunk);
    if (!cla_status_is_misbehaviour(failure->status))
        return FALSE;
    record(causes, shrunk, !shrinking->stopped, failure);
    return TRUE;
}

/* Likewise. Wrong code may read what earlier kernels have left in its worker's memory, and so lead
 * the quick way astray. */
static gboolean record_shrunk(ClaHuntCauses *causes, const ClaTree *tree, ClaStatus status,
                              const char *fingerprint)
{
    g_autoptr(ClaExperiments) hurried =
        status == CLA_STATUS_TIMEOUT
            ? cla_experiments_new(causes->loop, causes->context, HANG_SECONDS)
            : NULL;
    g_autoptr(GTimer) timer = g_timer_new();
    g_autoptr(GPtrArray) steps = g_ptr_array_new_with_free_func(g_free);
    Shrinking shrinking = {causes,         hurried ? hurried : causes->experiments,
                           fingerprint,    timer,
                           .steps = steps, .trusted = G_MAXUINT};

    if (try_shrinking(causes, tree, &shrinking))
        return TRUE;
    /* The experiments are remembered, so the first steps come again at no cost. */
    shrinking.trusted = count_sound_steps(causes, steps);
    g_ptr_array_set_size(steps, 0);
    return try_shrinking(causes, tree, &shrinking);
}

ClaStatus cla_hunt_causes_add(ClaHuntCauses *causes, const ClaTree *tree, const ClaAttempt *failure)
{
    gboolean is_telling = FALSE;
    g_autofree char *fingerprint = cla_fingerprint_of(failure, &is_telling);

    if (is_telling && is_known(causes, fingerprint, 0))
        return failure->status;

    g_autoptr(ClaAttempt) whole = confirm(causes, tree);
    if (!cla_status_is_misbehaviour(whole->status))
        return whole->status;

    note_hang(causes, whole);
    cla_text_take(&fingerprint, cla_fingerprint_of(whole, NULL));
    if (causes->card_has_hung || !record_shrunk(causes, tree, whole->status, fingerprint))
        record(causes, tree, FALSE, whole);
    return whole->status;
}
