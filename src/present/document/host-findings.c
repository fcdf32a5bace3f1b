#include "present/document/host-findings.h"

#include "base/text.h"
#include "model/remote.h"
#include "present/table/hosts.h"
#include "present/text/hosts-text.h"

#include <glib/gi18n.h>

#define MAX_EXPLAINED 3

static void explain_oddest(ClaDocument *document, const GArray *scores)
{
    for (guint i = 0; i < MIN(scores->len, MAX_EXPLAINED); i++) {
        const ClaHostScore *score = &g_array_index(scores, ClaHostScore, i);
        const ClaContext *context = score->context;
        g_autofree char *reason = cla_host_score_explain(score);

        if (score->odd)
            cla_document_add_finding(
                document, CLA_SEVERITY_WARNING, "%s, %s: %s", score->host,
                cla_remote_own_name(context->host, score->missing ? context->sdk : context->id),
                reason);
    }
}

static void name_odd_hosts(ClaDocument *document, const GArray *scores)
{
    g_auto(GStrv) hosts = g_new0(char *, 1);
    g_auto(GStrv) sdks = g_new0(char *, 1);
    guint figures = 0;

    for (guint i = 0; i < scores->len; i++) {
        const ClaHostScore *score = &g_array_index(scores, ClaHostScore, i);

        figures += score->figures;
        if (score->odd)
            cla_text_append_once(&hosts, score->host);
        if (score->shared_failures)
            cla_text_append_once(&sdks,
                                 cla_remote_own_name(score->context->host, score->context->sdk));
    }

    guint count = g_strv_length(hosts);
    g_autofree char *list = cla_hosts_abridge(hosts);
    if (count > 0)
        cla_document_add_finding(document, CLA_SEVERITY_WARNING,
                                 ngettext("The odd host out: %s.", "The odd hosts out: %s.", count),
                                 list)
            ->advice = TRUE;
    else
        cla_document_add_finding(
            document, CLA_SEVERITY_NOTE, "%s",
            figures > 0 || !cla_plan_kind(document->analysis->run->plan)->timed
                ? _("No host stands out.")
                : _("No three hosts have a figure from the same SDK and hardware."));
    explain_oddest(document, scores);
    for (char **sdk = sdks; *sdk; sdk++)
        cla_document_add_finding(document, CLA_SEVERITY_WARNING,
                                 _("The SDK %s misbehaves on most hosts."), *sdk);
}

static void name_absent_hosts(ClaDocument *document, const GPtrArray *runs)
{
    g_auto(GStrv) unreached = g_new0(char *, 1);
    g_auto(GStrv) unfinished = g_new0(char *, 1);

    for (guint i = 0; i < runs->len; i++) {
        const ClaRun *run = runs->pdata[i];

        for (guint j = 0; j < run->system->remotes->len; j++) {
            const ClaRemote *remote = run->system->remotes->pdata[j];

            if (*remote->problem)
                cla_text_append_once(&unreached, remote->name);
            else if (run->ending == CLA_ENDING_STOPPED && cla_run_awaits(run, remote))
                cla_text_append_once(&unfinished, remote->name);
        }
    }

    g_autofree char *first = cla_hosts_abridge(unreached);
    g_autofree char *second = cla_hosts_abridge(unfinished);
    if (*first)
        cla_document_add_finding(document, CLA_SEVERITY_PROBLEM, _("Nothing could be run on %s."),
                                 first)
            ->effect = CLA_EFFECT_BROKE;
    if (*second)
        cla_document_add_finding(document, CLA_SEVERITY_WARNING, _("The run is unfinished on %s."),
                                 second);
}

/* Whoever asks Slurm for nodes may expect GPUs, and would take a pass for theirs. */
static void name_nodes_without_cards(ClaDocument *document, const ClaRun *run)
{
    const ClaSystem *system = run->system;
    g_autoptr(GHashTable) equipped = g_hash_table_new(g_str_hash, g_str_equal);
    g_auto(GStrv) nodes = g_new0(char *, 1);

    for (guint i = 0; i < system->contexts->len; i++)
        if (cla_context_is_card(system->contexts->pdata[i]))
            g_hash_table_add(equipped, ((const ClaContext *) system->contexts->pdata[i])->host);
    for (guint i = 0; i < system->remotes->len; i++) {
        const ClaRemote *remote = system->remotes->pdata[i];

        if (!*remote->destination && !*remote->problem &&
            !g_hash_table_contains(equipped, remote->name))
            cla_text_append(&nodes, remote->name);
    }

    g_autofree char *list = cla_hosts_abridge(nodes);
    if (*list)
        cla_document_add_finding(
            document, CLA_SEVERITY_WARNING,
            _("No GPU was tested on %s: Slurm gave none, or no SDK there offers one."), list);
}

void cla_host_findings_add(ClaDocument *document)
{
    const ClaAnalysis *analysis = document->analysis;
    g_autofree char *selection = cla_hosts_describe_selection(analysis);

    cla_document_begin(document, CLA_DEPTH_ANSWERS, "");
    if (analysis->host_scores->len > 0)
        name_odd_hosts(document, analysis->host_scores);
    name_absent_hosts(document, analysis->runs);
    if (analysis->runs->len == 1 && !*analysis->run->plan->contexts)
        name_nodes_without_cards(document, analysis->run);
    if (*selection)
        cla_document_add_finding(document, CLA_SEVERITY_NOTE, "%s", selection);
    if (analysis->host_scores->len > 0 &&
        cla_document_begin(document, CLA_DEPTH_EVIDENCE, _("Hosts")))
        cla_document_add_table(document, cla_table_of_hosts(analysis->host_scores), NULL);
}
