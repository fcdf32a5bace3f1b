#include "present/text/hosts-text.h"

#include "base/text.h"

#include <glib/gi18n.h>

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
        cla_text_add_sentence(text, _("Slower in %u of %u figures."), score->slower,
                              score->figures);
    if (score->faster > CLA_OUTLIER_SHARE * score->figures)
        cla_text_add_sentence(text, _("Faster in %u of %u figures."), score->faster,
                              score->figures);
    if (score->other_driver)
        cla_text_add_sentence(text, "%s", _("Another driver."));
    return g_string_free(text, FALSE);
}

char *cla_hosts_abridge(char *const *names)
{
    guint count = g_strv_length((char **) names);
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < MIN(count, CLA_MOST_NAMED); i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "", names[i]);
    if (count > CLA_MOST_NAMED)
        g_string_append_printf(text, _(" and %u more"), count - CLA_MOST_NAMED);
    return g_string_free(text, FALSE);
}

char *cla_hosts_describe_selection(const ClaAnalysis *analysis)
{
    const ClaSelection *selection = &analysis->selection;

    if (!selection->shown)
        return g_strdup("");
    return g_strdup_printf(_("Tables and charts show %u of the %u devices: a typical one of each "
                             "model, and those that stand out most. The CSV has all."),
                           g_hash_table_size(selection->shown), selection->devices);
}
