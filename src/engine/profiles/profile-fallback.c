#include "engine/profiles/profile-fallback.h"

#include "engine/profiles/profile-match.h"
#include "engine/profiles/profile.h"

struct ClaProfileFallback {
    const ClaBenchmarkInfo *benchmark;
    const ClaTuning *tuning; /* NULL once it has proved unfit */
    GStrv rivals;            /* each is the rival of the one before */
    guint rivals_taken;
    GStrv profiles;
    guint next;
};

ClaProfileFallback *cla_profile_fallback_new(const ClaPlan *plan, const ClaSweep *sweep)
{
    if (!*sweep->benchmark->unit)
        return NULL;

    g_autofree char *own = cla_profile_match(sweep->context, sweep->job->precision);
    ClaProfileFallback fallback = {
        sweep->benchmark,
        cla_tunings_find(plan->tunings, sweep->context, sweep->job, plan->profile),
        .profiles = cla_profile_chain(*plan->profile ? plan->profile : own, "next")};

    if (fallback.tuning && !cla_profile_check(fallback.tuning->job->profile, NULL))
        fallback.tuning = NULL;

    g_auto(GStrv) chain = cla_profile_chain(own, "rival");
    char **rivals = chain + (*plan->profile ? g_strv_length(chain) : 1);
    char **tuned = rivals;

    while (*tuned && !(fallback.tuning && g_str_equal(*tuned, fallback.tuning->job->profile)))
        tuned++;
    if (plan->same_kernels && *tuned)
        fallback.tuning = NULL;
    if (!plan->same_kernels && sweep->benchmark->trial_size > 0)
        fallback.rivals = g_strdupv(*tuned ? tuned + 1 : rivals);
    return g_memdup2(&fallback, sizeof fallback);
}

void cla_profile_fallback_free(ClaProfileFallback *fallback)
{
    g_strfreev(fallback->profiles);
    g_strfreev(fallback->rivals);
    g_free(fallback);
}

gboolean cla_profile_fallback_take_rival(ClaProfileFallback *fallback)
{
    if (!fallback->rivals || !fallback->rivals[fallback->rivals_taken])
        return FALSE;
    fallback->rivals_taken++;
    return TRUE;
}

/* The file may be from another version, or edited, so only values that are known to be valid count.
 */
static void apply_tuning(const ClaProfileFallback *fallback, ClaJob *job)
{
    cla_profile_apply(fallback->tuning->job->profile, job);
    for (guint i = 0; i < fallback->benchmark->parameters->len; i++) {
        const ClaParameter *parameter = fallback->benchmark->parameters->pdata[i];
        gint64 value = cla_job_parameter(fallback->tuning->job, parameter->name);

        for (guint j = 0;
             g_str_equal(parameter->variant, job->variant) && j < parameter->values->len; j++)
            if (g_array_index(parameter->values, gint64, j) == value)
                cla_job_set_parameter(job, parameter->name, value);
    }
}

guint cla_profile_fallback_apply(const ClaProfileFallback *fallback, ClaJob *job)
{
    if (fallback->rivals_taken > 0) {
        cla_profile_apply(fallback->rivals[fallback->rivals_taken - 1], job);
        return 0;
    }
    if (fallback->tuning) {
        apply_tuning(fallback, job);
        return CLA_FLAG_TUNED;
    }
    cla_profile_apply(fallback->profiles[fallback->next], job);
    return fallback->next > 0 || cla_profile_has(job->profile, "fallback", "true")
               ? CLA_FLAG_FALLBACK
               : 0;
}

gboolean cla_profile_fallback_advance(ClaProfileFallback *fallback)
{
    if (fallback->rivals_taken > 0) {
        fallback->rivals_taken--;
        return TRUE;
    }
    if (g_steal_pointer(&fallback->tuning))
        return TRUE;
    if (!fallback->profiles[fallback->next + 1])
        return FALSE;
    fallback->next++;
    return TRUE;
}
