#include "engine/tune/search.h"

#include "analysis/statistics.h"

#include <math.h>

/* A candidate this much slower than the best is not worth a second look, however the machine
 * drifts. */
#define HOPELESS 1.15
#define CLEAR_LEAD 1.01

/* Some parameters fit only when turned together. After this many such moves in vain, one more is
 * turned at a time. */
#define MOVES_A_WIDTH 40

/* If so many moves in a row lead to nothing new, there is nothing left to try. */
#define MOST_STALE_MOVES 2000

typedef struct {
    ClaCandidates *candidates;
    double reserve;
    GPtrArray *parameters; /* of ClaParameter: those of the job's variant */
    GHashTable *refused;   /* the parameters of candidates that were unfit or misbehaved */
    GHashTable *timed;
    ClaSearchResult result;
    double seconds; /* the best's latest time */
} Search;

/* Disturbances only ever add to a sample. */
static double shortest(const ClaAttempt *attempt)
{
    return attempt->samples->len > 0 ? cla_statistics_least(attempt->samples) : INFINITY;
}

static gboolean has_time(const Search *search)
{
    return cla_candidates_have_time(search->candidates, search->reserve);
}

static void refuse(Search *search, const char *key, gboolean misbehaved)
{
    g_hash_table_add(search->refused, g_strdup(key));
    search->result.dropped += misbehaved;
}

/* Infinite if it has no time. */
static double time_job(Search *search, const ClaJob *job)
{
    g_autoptr(ClaAttempt) attempt = cla_candidates_run(search->candidates, job);
    g_autofree char *key = g_strjoinv(" ", job->parameters);
    gboolean misbehaved = cla_status_is_misbehaviour(attempt->status);

    if (attempt->status == CLA_STATUS_OK || misbehaved)
        g_hash_table_add(search->timed, g_strdup(key));
    if (attempt->status != CLA_STATUS_OK)
        refuse(search, key, misbehaved);
    return shortest(attempt);
}

/* Makes @candidate the best if it is faster both before and after the best is timed again. */
static gboolean challenge(Search *search, const ClaJob *candidate)
{
    g_autofree char *key = g_strjoinv(" ", candidate->parameters);
    g_autofree char *own = g_strjoinv(" ", search->result.best->parameters);

    if (!has_time(search) || g_str_equal(key, own) || g_hash_table_contains(search->refused, key))
        return FALSE;

    double first = time_job(search, candidate);
    if (first > HOPELESS * search->seconds)
        return FALSE;
    search->seconds = time_job(search, search->result.best);
    if (CLEAR_LEAD * first >= search->seconds)
        return FALSE;

    double second = time_job(search, candidate);
    if (CLEAR_LEAD * second >= search->seconds)
        return FALSE;
    if (!cla_candidates_are_sound(search->candidates, candidate)) {
        refuse(search, key, !cla_job_loop_is_stopped(search->candidates->loop));
        return FALSE;
    }
    cla_record_set(&search->result.best, candidate);
    search->seconds = second;
    return TRUE;
}

static void turn(ClaJob *job, const ClaParameter *parameter, guint index)
{
    cla_job_set_parameter(job, parameter->name, g_array_index(parameter->values, gint64, index));
}

static gboolean try_each_parameter(Search *search)
{
    gboolean improved = FALSE;

    for (guint i = 0; i < search->parameters->len; i++) {
        const ClaParameter *parameter = search->parameters->pdata[i];

        for (guint j = 0; j < parameter->values->len; j++) {
            g_autoptr(ClaJob) candidate = cla_record_copy(search->result.best);

            turn(candidate, parameter, j);
            improved |= challenge(search, candidate);
        }
    }
    return improved;
}

static gboolean try_several(Search *search, GRand *random)
{
    const GPtrArray *parameters = search->parameters;

    for (guint move = 0, stale = 0;
         parameters->len > 1 && stale < MOST_STALE_MOVES && has_time(search); move++) {
        g_autoptr(ClaJob) candidate = cla_record_copy(search->result.best);

        for (guint i = 0; i < MIN(2 + move / MOVES_A_WIDTH, 2 * parameters->len); i++) {
            const ClaParameter *parameter =
                parameters->pdata[g_rand_int_range(random, 0, (int) parameters->len)];

            turn(candidate, parameter, g_rand_int_range(random, 0, (int) parameter->values->len));
        }

        g_autofree char *key = g_strjoinv(" ", candidate->parameters);
        gboolean known = g_hash_table_contains(search->timed, key) ||
                         g_hash_table_contains(search->refused, key);

        stale = known ? stale + 1 : 0;
        if (!known && challenge(search, candidate))
            return TRUE;
    }
    return FALSE;
}

ClaSearchResult cla_tune_search(ClaCandidates *candidates, const ClaAttempt *start, double reserve)
{
    const GPtrArray *all = candidates->sweep->benchmark->parameters;
    g_autoptr(GPtrArray) parameters = g_ptr_array_new();
    g_autoptr(GHashTable) refused = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) timed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Search search = {candidates,     reserve, parameters,
                     refused,        timed,   {.best = cla_record_ref(start->job)},
                     shortest(start)};

    for (guint i = 0; i < all->len; i++)
        if (g_str_equal(((ClaParameter *) all->pdata[i])->variant, start->job->variant))
            g_ptr_array_add(parameters, all->pdata[i]);
    g_hash_table_add(timed, g_strjoinv(" ", start->job->parameters));
    while (has_time(&search) && (try_each_parameter(&search) || try_several(&search, random)))
        continue;
    search.result.tried = g_hash_table_size(timed) - 1;
    search.result.exhausted = has_time(&search);
    return search.result;
}
