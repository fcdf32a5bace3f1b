#include "present/text/hosts-text.h"

#include "base/text.h"

#include <glib/gi18n.h>

#define MAX_NAMED 6

char *cla_host_score_explain(const ClaHostScore *score)
{
    GString *text = g_string_new(score->missing ? _("The device is missing.") : NULL);

    if (score->failures)
        cla_text_add_sentence(
            text, ngettext("%u failure of its own.", "%u failures of its own.", score->failures),
            score->failures);
    if (score->shared_failures)
        cla_text_add_sentence(text,
                              ngettext("%u failure that most hosts share.",
                                       "%u failures that most hosts share.",
                                       score->shared_failures),
                              score->shared_failures);
    if (cla_host_score_has_gaps(score))
        cla_text_add_sentence(text,
                              ngettext("Lacks %u figure that most hosts have.",
                                       "Lacks %u figures that most hosts have.", score->gaps),
                              score->gaps);
    if (score->slower > CLA_OUTLIER_SHARE * score->figures)
        cla_text_add_sentence(text, _("Slower in %u of %u."), score->slower, score->figures);
    if (score->faster > CLA_OUTLIER_SHARE * score->figures)
        cla_text_add_sentence(text, _("Faster in %u of %u."), score->faster, score->figures);
    if (score->other_driver)
        cla_text_add_sentence(text, "%s", _("Another driver."));
    return g_string_free(text, FALSE);
}

static char *name_odd_hosts(const GArray *scores)
{
    g_auto(GStrv) hosts = g_new0(char *, 1);
    guint figures = 0;

    for (guint i = 0; i < scores->len; i++) {
        const ClaHostScore *score = &g_array_index(scores, ClaHostScore, i);

        figures += score->figures;
        if (score->odd)
            cla_text_append_once(&hosts, score->run->system->host->name);
    }

    guint count = g_strv_length(hosts);
    g_autofree char *list = g_strjoinv(", ", hosts);

    if (count == 0)
        return g_strdup(figures
                            ? _("No host stands out.")
                            : _("No three hosts have a figure from the same SDK and hardware."));
    if (count > MAX_NAMED)
        return g_strdup_printf(ngettext("%u host stands out.", "%u hosts stand out.", count),
                               count);
    return g_strdup_printf(ngettext("The odd host out: %s.", "The odd hosts out: %s.", count),
                           list);
}

char *cla_verdict_of_hosts(const GArray *scores)
{
    g_autofree char *odd = name_odd_hosts(scores);
    g_auto(GStrv) named = g_new0(char *, 1);
    GString *text = g_string_new(odd);

    for (guint i = 0; i < scores->len; i++) {
        const ClaHostScore *score = &g_array_index(scores, ClaHostScore, i);

        if (score->shared_failures)
            cla_text_append_once(&named, score->context->sdk);
    }
    for (char **sdk = named; *sdk; sdk++)
        cla_text_add_sentence(text, _("The SDK %s misbehaves on most hosts."), *sdk);
    return g_string_free(text, FALSE);
}
