#include "engine/verdicts/verdict.h"

#include "base/text.h"
#include "engine/verdicts/facts.h"

#include <glib/gi18n.h>
#include <string.h>

#define RULE "rule "

static const char *const verdict_names[] = {"refuses", "unknown", "uses", NULL};

static const ClaField cla_program_verdict_fields[] = {
    CLA_FIELD(ClaProgramVerdict, name, LINE, NULL),
    CLA_FIELD(ClaProgramVerdict, version, LINE, NULL),
    CLA_FIELD(ClaProgramVerdict, verdict, ENUM, verdict_names),
    CLA_FIELD(ClaProgramVerdict, context, LINE, NULL),
    CLA_FIELD(ClaProgramVerdict, reason, LINE, NULL),
    CLA_FIELD(ClaProgramVerdict, cure, LINE, NULL),
};
CLA_DEFINE_RECORD(ClaProgramVerdict, cla_program_verdict);

void cla_program_verdict_set(ClaProgramVerdict *verdict, ClaProgramVerdictKind kind, char *reason,
                             char *cure)
{
    verdict->verdict = kind;
    cla_text_take(&verdict->reason, reason);
    cla_text_take(&verdict->cure, cure ? cure : g_strdup(""));
}

static gboolean is_of(const char *version, const char *series)
{
    return g_str_has_prefix(version, series) && !g_ascii_isdigit(version[strlen(series)]);
}

/* The newest of the file's versions that is no newer than @version, or else the oldest. */
static char *choose_rules(const ClaDemands *demands, const char *version)
{
    g_auto(GStrv) known = g_strsplit(cla_demands_get(demands, "versions"), ";", -1);
    const char *chosen = *known ? *known : "";

    for (char **series = known; *series; series++)
        if (!*version || strverscmp(*series, version) <= 0)
            chosen = *series;
    return g_strdup(chosen);
}

static char *expand(const ClaFacts *facts, const char *group, const char *key)
{
    const char *text = cla_demands_look_up(facts->demands, group, key);
    const ClaScope scope = cla_facts_scope(facts);

    return cla_expression_expand(g_str_equal(key, "reason") ? cla_text_translate(text) : text,
                                 &scope);
}

static gboolean applies(const ClaFacts *facts, const char *group)
{
    const char *version = cla_demands_look_up(facts->demands, group, "version");
    const ClaScope scope = cla_facts_scope(facts);

    return g_str_has_prefix(group, RULE) && (!*version || g_str_equal(version, facts->rules)) &&
           cla_expression_holds(cla_demands_look_up(facts->demands, group, "if"), &scope);
}

static ClaProgramVerdict *judge_device(const ClaFacts *facts)
{
    g_auto(GStrv) groups = g_key_file_get_groups(facts->demands->file, NULL);
    ClaProgramVerdict *verdict = cla_program_verdict_new();
    char **group = groups;

    while (*group && !applies(facts, *group))
        group++;
    cla_text_set(&verdict->context, facts->context->id);
    if (*group)
        cla_program_verdict_set(verdict,
                                *cla_demands_look_up(facts->demands, *group, "unknown")
                                    ? CLA_PROGRAM_UNKNOWN
                                    : CLA_PROGRAM_REFUSES,
                                expand(facts, *group, "reason"), expand(facts, *group, "cure"));
    else
        cla_program_verdict_set(verdict, CLA_PROGRAM_USES, expand(facts, "program", "reason"),
                                NULL);
    return verdict;
}

/* Of the devices that it takes, the program's own choice counts; of others, a card. */
static int rank(const ClaFacts *facts, const ClaProgramVerdict *verdict)
{
    const ClaScope scope = cla_facts_scope(facts);
    gboolean preferred =
        verdict->verdict == CLA_PROGRAM_USES
            ? cla_expression_holds(cla_demands_get(facts->demands, "prefer"), &scope)
            : cla_context_is_card(facts->context);

    return 2 * (int) verdict->verdict + preferred;
}

static ClaProgramVerdict *judge_devices(ClaFacts facts, const ClaContext **chosen)
{
    ClaProgramVerdict *best = cla_program_verdict_new();
    int best_rank = -1;

    cla_text_set(&best->reason, _("Programs see no OpenCL device."));
    for (guint i = 0; i < facts.contexts->len; i++) {
        facts.context = facts.contexts->pdata[i];

        g_autoptr(ClaProgramVerdict) verdict = judge_device(&facts);
        int own_rank = rank(&facts, verdict);
        if (own_rank <= best_rank)
            continue;
        best_rank = own_rank;
        *chosen = facts.context;
        cla_record_set(&best, verdict);
    }
    return best;
}

/* Turns @verdict into a guess, after the sentence @doubt. */
static void cast_doubt(ClaProgramVerdict *verdict, const char *doubt)
{
    const char *guess = verdict->verdict == CLA_PROGRAM_USES      ? _("By those, it would.")
                        : verdict->verdict == CLA_PROGRAM_REFUSES ? _("By those, it would not.")
                                                                  : "";
    g_autofree char *reason = g_strjoin(
        " ", doubt, guess, verdict->verdict == CLA_PROGRAM_USES ? NULL : verdict->reason, NULL);

    cla_program_verdict_set(verdict, CLA_PROGRAM_UNKNOWN, cla_text_line(reason),
                            g_strdup(verdict->cure));
}

ClaProgramVerdict *cla_program_verdict_reach(const ClaDemands *demands,
                                             const ClaInstallation *installation,
                                             const GPtrArray *contexts, const ClaContext **chosen)
{
    g_autofree char *rules = choose_rules(demands, installation->version);
    g_autofree char *doubt = NULL;
    gboolean sealed = installation->presence == CLA_PRESENCE_FLATPAK;

    *chosen = NULL;

    ClaProgramVerdict *verdict =
        sealed
            ? cla_program_verdict_new()
            : judge_devices((ClaFacts){demands, installation, rules, .contexts = contexts}, chosen);
    cla_text_set(&verdict->name, demands->name);
    cla_text_set(&verdict->version, installation->version);
    if (sealed)
        cla_program_verdict_set(
            verdict, CLA_PROGRAM_UNKNOWN,
            g_strdup(_("It is a Flatpak, which gets none of the system’s SDKs, but only "
                       "those of its runtime. That has no ROCm.")),
            NULL);
    else if (installation->presence == CLA_PRESENCE_NONE)
        doubt = g_strdup(_("It is not installed, so only its rules are known."));
    else if (*chosen && *rules && !is_of(installation->version, rules))
        doubt =
            g_strdup_printf(_("The nearest rules that Clarena knows are of version %s."), rules);
    if (doubt)
        cast_doubt(verdict, doubt);
    return verdict;
}
