#include "engine/profiles/profile-fallback.h"

#include "engine/profiles/profile-match.h"
#include "engine/profiles/profile.h"

struct ClaChain {
    const ClaBenchmarkInfo *benchmark;
    const ClaTuning *tuning; /* NULL once it has proved unfit */
    GStrv profiles;
    guint next;
};

ClaChain *cla_chain_new(const ClaPlan *plan, const ClaSweep *sweep)
{
    if (!*sweep->benchmark->unit)
        return NULL;

    g_autofree char *own = cla_match_profile(sweep->context, sweep->job->precision);
    ClaChain chain = {sweep->benchmark,
                      cla_tunings_find(plan->tunings, sweep->context, sweep->job, plan->profile),
                      .profiles = cla_profile_chain(*plan->profile ? plan->profile : own)};

    if (chain.tuning && !cla_profile_check(chain.tuning->job->profile, NULL))
        chain.tuning = NULL;
    return g_memdup2(&chain, sizeof chain);
}

void cla_chain_free(ClaChain *chain)
{
    g_strfreev(chain->profiles);
    g_free(chain);
}

/* The file may be from another version, or edited, so only values that are known to be valid count.
 */
static void apply_tuning(const ClaChain *chain, ClaJob *job)
{
    cla_profile_apply(chain->tuning->job->profile, job);
    for (guint i = 0; i < chain->benchmark->knobs->len; i++) {
        const ClaKnob *knob = chain->benchmark->knobs->pdata[i];
        gint64 value = cla_job_parameter(chain->tuning->job, knob->name);

        for (guint j = 0; g_str_equal(knob->variant, job->variant) && j < knob->values->len; j++)
            if (g_array_index(knob->values, gint64, j) == value)
                cla_job_set_parameter(job, knob->name, value);
    }
}

guint cla_chain_apply(const ClaChain *chain, ClaJob *job)
{
    if (chain->tuning) {
        apply_tuning(chain, job);
        return CLA_FLAG_TUNED;
    }
    cla_profile_apply(chain->profiles[chain->next], job);
    return chain->next > 0 || cla_profile_has(job->profile, "fallback", "true") ? CLA_FLAG_FALLBACK
                                                                                : 0;
}

gboolean cla_chain_advance(ClaChain *chain)
{
    if (g_steal_pointer(&chain->tuning))
        return TRUE;
    if (!chain->profiles[chain->next + 1])
        return FALSE;
    chain->next++;
    return TRUE;
}
