#include "engine/diagnose/conclusion.h"

#include "base/text.h"

/* What a variation came to: a ClaStatus, or one of these. */
enum {
    NOTHING = -1,
    NO_CRASH = -2
};

static const char *const verbs[] = {
    [CLA_STATUS_WRONG] = "gives a wrong answer", [CLA_STATUS_BUILD_FAILED] = "fails to build",
    [CLA_STATUS_ERROR] = "returns an error",     [CLA_STATUS_CRASHED] = "crashes",
    [CLA_STATUS_TIMEOUT] = "times out",
};

gboolean cla_experiment_count_add(ClaExperimentCount *experiment_count, ClaStatus failure,
                                  ClaStatus status, ClaTrust trust)
{
    gboolean crash = failure == CLA_STATUS_CRASHED;
    gboolean survived = crash && (status == CLA_STATUS_OK || status == CLA_STATUS_WRONG);

    if (status == CLA_STATUS_OK && trust != CLA_TRUST_CRASHING) {
        experiment_count->passed++;
    } else if (survived && trust != CLA_TRUST_ALL) {
        experiment_count->passed++;
        experiment_count->merely = TRUE;
    } else if (status == failure && (crash || trust == CLA_TRUST_ALL)) {
        experiment_count->alike++;
    } else if (cla_status_is_misbehaviour(status) && trust == CLA_TRUST_ALL) {
        experiment_count->other = status;
    } else {
        return FALSE;
    }
    experiment_count->tries++;
    return TRUE;
}

static GString *start_sentence(ClaStatus failure, const ClaExperimentCount *experiment_count)
{
    GString *text = g_string_new(NULL);

    g_string_printf(text, "%s %u of %u times", verbs[failure], experiment_count->alike,
                    experiment_count->tries);
    text->str[0] = g_ascii_toupper(text->str[0]);
    return text;
}

char *cla_conclusion_of_chance(ClaStatus failure, const ClaExperimentCount *unchanged)
{
    if (unchanged->passed == unchanged->tries)
        return g_strdup_printf("Run again alone, it passes %u of %u times, so chance plays a part.",
                               unchanged->passed, unchanged->tries);

    GString *text = start_sentence(failure, unchanged);
    g_string_append(text, " with nothing changed");
    if (unchanged->other)
        g_string_append_printf(text, ", and sometimes %s instead", verbs[unchanged->other]);
    else if (unchanged->passed == 0)
        g_string_append(text, ", but only sometimes after a change");
    if (unchanged->alike > 0 || unchanged->passed > 0)
        g_string_append(text, ", so chance plays a part");
    g_string_append_c(text, '.');
    return g_string_free(text, FALSE);
}

char *cla_conclusion_of_series(ClaStatus failure, const ClaExperimentCount *alone,
                               const ClaExperimentCount *series, const char *after)
{
    GString *text = start_sentence(failure, series);

    g_string_append_printf(text, " %s; passes %u of %u times alone.", after, alone->passed,
                           alone->tries);
    return g_string_free(text, FALSE);
}

static int judge(ClaStatus failure, const ClaExperimentCount *experiment_count)
{
    if (experiment_count->other)
        return (int) experiment_count->other;
    if (experiment_count->passed > 0)
        return experiment_count->merely ? NO_CRASH : CLA_STATUS_OK;
    return experiment_count->alike > 0 ? (int) failure : NOTHING;
}

/* Appends @opening and "with A or B, at C, and in D" for the variations that came to @verdict, if
 * there are any. */
static gboolean list(GString *text, const char *opening, const GPtrArray *variations,
                     const int *verdicts, int verdict)
{
    const char *lead = NULL;
    gsize last_comma = 0;

    for (guint i = 0; i < variations->len; i++) {
        const ClaVariation *variation = variations->pdata[i];

        if (verdicts[i] != verdict)
            continue;
        if (g_strcmp0(lead, variation->lead) == 0) {
            g_string_append_printf(text, " or %s", variation->value);
            continue;
        }
        last_comma = lead ? text->len : 0;
        g_string_append_printf(text, "%s %s%s", lead ? "," : opening, variation->lead,
                               variation->value);
        lead = variation->lead;
    }
    if (last_comma)
        g_string_insert(text, (gssize) last_comma + 1, " and");
    return lead != NULL;
}

char *cla_conclusion_of_variations(ClaStatus failure, const ClaExperimentCount *unchanged,
                                   const GPtrArray *variations,
                                   const ClaExperimentCount *experiment_counts, gint64 threshold,
                                   gboolean out_of_time)
{
    GString *text = start_sentence(failure, unchanged);
    g_autofree int *verdicts = g_new(int, variations->len);
    const char *named = NULL;

    /* The job's own value is named for each thing that makes a difference. */
    for (guint i = 0; i < variations->len; i++) {
        const ClaVariation *variation = variations->pdata[i];

        verdicts[i] = judge(failure, &experiment_counts[i]);
        if (experiment_counts[i].passed > 0 && variation->original &&
            g_strcmp0(named, variation->lead) != 0) {
            g_string_append_printf(text, "%s %s%s", named ? " and" : "", variation->lead,
                                   variation->original);
            named = variation->lead;
        }
    }
    list(text, "; passes", variations, verdicts, CLA_STATUS_OK);
    list(text, "; does not crash", variations, verdicts, NO_CRASH);
    g_string_append_c(text, '.');
    for (ClaStatus status = CLA_STATUS_WRONG; status <= CLA_STATUS_TIMEOUT; status++) {
        g_autofree char *opening =
            g_strconcat(status == failure ? " It also " : " It ", verbs[status], NULL);

        if (list(text, opening, variations, verdicts, (int) status))
            g_string_append_c(text, '.');
    }
    if (threshold > 0)
        cla_text_add_sentence(text,
                              "The threshold is between the sizes %" G_GINT64_FORMAT
                              " and %" G_GINT64_FORMAT ".",
                              threshold - 1, threshold);
    if (out_of_time)
        cla_text_add_sentence(text, "There was no time to try more.");
    return g_string_free(text, FALSE);
}
