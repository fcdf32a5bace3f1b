#include "present/text/comparison-text.h"

#include "analysis/stress-result.h"
#include "base/text.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_NAMED 8

/* Between runs of the same thing, up to one figure in this many is called faster or slower. */
#define CHANCE 20

/* An interval around 1 whose ends are further apart than this says nothing. */
#define WIDEST_INTERVAL 10

static int count_decimals(double ratio)
{
    if (ratio >= 100)
        return 0;
    if (ratio >= 10)
        return 1;
    return ratio >= 0.1 || ratio <= 0 ? 2 : 1 - (int) floor(log10(ratio));
}

char *cla_ratio_format(double ratio)
{
    return g_strdup_printf("%.*f×", count_decimals(ratio), ratio);
}

char *cla_ratio_describe(ClaRatio ratio)
{
    int decimals = count_decimals(ratio.value);

    if (ratio.low < 1 && ratio.high > MAX(WIDEST_INTERVAL * ratio.low, 1))
        return g_strdup(_("too noisy to tell"));
    return g_strdup_printf(_("%.*f× (%.*f to %.*f)"), decimals, ratio.value, decimals, ratio.low,
                           decimals, ratio.high);
}

const char *cla_speed_change_label(ClaSpeedChange change)
{
    static const char *const labels[] = {[CLA_SPEED_CLOSE] = N_("too close to call"),
                                         [CLA_SPEED_FASTER] = N_("faster"),
                                         [CLA_SPEED_SLOWER] = N_("slower")};

    return _(labels[change]);
}

const char *cla_change_label(ClaChangeKind kind)
{
    const char *labels[] = {
        [CLA_CHANGE_BROKEN] = _("now misbehaves"),
        [CLA_CHANGE_SLOWER] = cla_speed_change_label(CLA_SPEED_SLOWER),
        [CLA_CHANGE_MENDED] = _("mended"),
        [CLA_CHANGE_FASTER] = cla_speed_change_label(CLA_SPEED_FASTER),
        [CLA_CHANGE_STATUS] = _("status changed"),
        [CLA_CHANGE_CLOSE] = cla_speed_change_label(CLA_SPEED_CLOSE),
        [CLA_CHANGE_SAME] = _("unchanged"),
        [CLA_CHANGE_ADDED] = _("only in this run"),
        [CLA_CHANGE_REMOVED] = _("only in the baseline"),
    };

    return labels[kind];
}

char *cla_change_describe(const ClaChange *change)
{
    if (change->kind != CLA_CHANGE_STATUS)
        return g_strdup(cla_change_label(change->kind));
    if (change->before->status == change->after->status)
        return g_strdup(cla_row_is_credible(change->after) ? _("now has a verified figure")
                                                           : _("has lost its verified figure"));
    return g_strjoin(" → ", cla_status_label(change->before->status),
                     cla_status_label(change->after->status), NULL);
}

static void add_overall_sentences(GString *text, const ClaComparison *comparison)
{
    guint count = 0;

    for (guint i = 0; i < comparison->overalls->len; i++) {
        const ClaOverall *overall = &g_array_index(comparison->overalls, ClaOverall, i);

        if (overall->kind == CLA_CHANGE_CLOSE || count++ >= MAX_NAMED)
            continue;

        g_autofree char *name = cla_system_name_context(comparison->run->system, overall->context);
        g_autofree char *ratio = cla_ratio_format(overall->ratio.value);

        cla_text_add_sentence(text,
                              overall->kind == CLA_CHANGE_SLOWER
                                  ? _("%s is slower overall than in the baseline, at %s.")
                                  : _("%s is faster overall than in the baseline, at %s."),
                              name, ratio);
    }
    if (count > MAX_NAMED)
        cla_text_add_sentence(text, _("Further contexts that have changed overall: %u."),
                              count - MAX_NAMED);
}

static void add_machine_sentences(GString *text, const ClaComparison *comparison)
{
    const GArray *machines = comparison->machines;

    for (guint i = 0; i < MIN(machines->len, MAX_NAMED); i++) {
        const ClaMachineChange *machine = &g_array_index(machines, ClaMachineChange, i);
        g_autofree char *name = cla_system_name_context(comparison->run->system, machine->context);

        cla_text_add_sentence(text,
                              _("Beside %s, the machine itself ran native code at %.2f× of its "
                                "speed in the baseline, which the intervals allow for."),
                              name, machine->ratio);
        if (machine->explained > 0)
            cla_text_add_sentence(text,
                                  ngettext("Its drift may explain the change in %u figure.",
                                           "Its drift may explain the changes in %u figures.",
                                           machine->explained),
                                  machine->explained);
    }
    if (machines->len > MAX_NAMED)
        cla_text_add_sentence(text, _("Further contexts whose machine has drifted: %u."),
                              machines->len - MAX_NAMED);
}

static void name_lost_contexts(GString *text, const ClaComparison *comparison)
{
    for (guint i = 0; i < MIN(comparison->lost->len, MAX_NAMED); i++) {
        g_autofree char *name =
            cla_system_name_context(comparison->baseline->system, comparison->lost->pdata[i]);

        cla_text_add_sentence(text, _("%s is only in the baseline."), name);
    }
    if (comparison->lost->len > MAX_NAMED)
        cla_text_add_sentence(text, _("Further contexts that only the baseline has: %u."),
                              comparison->lost->len - MAX_NAMED);
}

static gboolean any_stands_out(const ClaComparison *comparison)
{
    for (guint i = 0; i < comparison->changes->len; i++)
        if (cla_comparison_stands_out(comparison,
                                      &g_array_index(comparison->changes, ClaChange, i)))
            return TRUE;
    return FALSE;
}

static gboolean has_ending(const ClaComparison *comparison, ClaEnding ending)
{
    return comparison->baseline->ending == ending || comparison->run->ending == ending;
}

char *cla_difference_describe(const ClaDifference *difference)
{
    return g_strdup_printf("%s%s%s: %s → %s", difference->context ? difference->context->id : "",
                           difference->context ? ", " : "", difference->label,
                           *difference->before ? difference->before : _("none"),
                           *difference->after ? difference->after : _("none"));
}

char *cla_verdict_of_comparison(const ClaComparison *comparison)
{
    const guint *counts = comparison->counts;
    guint called = counts[CLA_CHANGE_SLOWER] + counts[CLA_CHANGE_FASTER];
    guint figures = called + counts[CLA_CHANGE_CLOSE];
    g_autoptr(GPtrArray) stress_results = cla_stress_result_assess(comparison->run);
    GString *text = g_string_new(NULL);

    if (counts[CLA_CHANGE_BROKEN])
        cla_text_add_sentence(text,
                              ngettext("%u result now misbehaves.", "%u results now misbehave.",
                                       counts[CLA_CHANGE_BROKEN]),
                              counts[CLA_CHANGE_BROKEN]);
    if (cla_stress_result_worst(stress_results) < CLA_OUTCOME_SLOWED)
        cla_text_add_sentence(text, "%s", _("The stress test did not hold."));
    add_overall_sentences(text, comparison);
    if (called)
        cla_text_add_sentence(text,
                              ngettext("Of %u figure: %u slower, %u faster, %u too close to call.",
                                       "Of %u figures: %u slower, %u faster, %u too close to call.",
                                       figures),
                              figures, counts[CLA_CHANGE_SLOWER], counts[CLA_CHANGE_FASTER],
                              counts[CLA_CHANGE_CLOSE]);
    else if (figures)
        cla_text_add_sentence(text,
                              ngettext("%u figure is too close to call.",
                                       "All %u figures are too close to call.", figures),
                              figures);
    if (called && called * CHANCE <= figures && !any_stands_out(comparison))
        cla_text_add_sentence(text, "%s", _("So few can be chance."));
    add_machine_sentences(text, comparison);
    if (comparison->disturbed)
        cla_text_add_sentence(
            text,
            ngettext("%u figure was measured while other programs kept the machine busy, so a "
                     "change may hide in it.",
                     "%u figures were measured while other programs kept the machine busy, so a "
                     "change may hide in them.",
                     comparison->disturbed),
            comparison->disturbed);
    if (counts[CLA_CHANGE_MENDED])
        cla_text_add_sentence(
            text,
            ngettext("%u failure is mended.", "%u failures are mended.", counts[CLA_CHANGE_MENDED]),
            counts[CLA_CHANGE_MENDED]);
    if (text->len == 0)
        cla_text_add_sentence(text, "%s",
                              counts[CLA_CHANGE_SAME] + counts[CLA_CHANGE_STATUS]
                                  ? _("No result that both runs have misbehaves anew, and there "
                                      "are no figures to compare.")
                                  : _("The runs have no context and benchmark in common."));
    if (counts[CLA_CHANGE_REMOVED] &&
        counts[CLA_CHANGE_REMOVED] + counts[CLA_CHANGE_ADDED] < comparison->changes->len)
        cla_text_add_sentence(text,
                              ngettext("%u result of the baseline is missing.",
                                       "%u results of the baseline are missing.",
                                       counts[CLA_CHANGE_REMOVED]),
                              counts[CLA_CHANGE_REMOVED]);
    name_lost_contexts(text, comparison);
    if (has_ending(comparison, CLA_ENDING_STOPPED))
        cla_text_add_sentence(text, "%s", _("One of the runs was stopped before its end."));
    if (has_ending(comparison, CLA_ENDING_NONE) || has_ending(comparison, CLA_ENDING_INTERRUPTED))
        cla_text_add_sentence(text, "%s", _("One of the runs was killed, or is still going."));
    return g_string_free(text, FALSE);
}
