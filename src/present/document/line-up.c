#include "present/document/line-up.h"

#include "analysis/overlay.h"
#include "base/text.h"
#include "present/text/comparison-text.h"

#include <glib/gi18n.h>

#define MOST_COLUMNS 8

static const char *name_column(const ClaCard *card, const ClaScore *score)
{
    guint index = 0;

    g_ptr_array_find(card->contexts, score->context, &index);
    return card->headings[index];
}

static void name_faster(ClaDocument *document, const ClaOverview *overview, const ClaCard *card)
{
    if (!overview->leader) {
        cla_document_add_finding(document, CLA_SEVERITY_NOTE, "%s",
                                 _("There is no overall figure: that takes a common benchmark, and "
                                   "two devices that did not misbehave."));
        return;
    }

    const char *first = name_column(card, overview->leader);
    const char *second = name_column(card, overview->runner_up);
    g_autofree char *ratio = cla_ratio_describe(overview->lead);
    ClaFinding *finding =
        overview->lead.change == CLA_SPEED_CLOSE
            ? cla_document_add_finding(document, CLA_SEVERITY_NOTE,
                                       _("Overall, %s and %s are too close to call: %s."), first,
                                       second, ratio)
            : cla_document_add_finding(document, CLA_SEVERITY_NOTE,
                                       _("Overall, %s is %s as fast as %s."), first, ratio, second);

    finding->advice = finding->leads = TRUE;
}

static const char *get_preset(const ClaRun *run)
{
    return cla_plan_label(run->plan);
}

static const char *get_version(const ClaRun *run)
{
    return run->version;
}

static const char *get_options(const ClaRun *run)
{
    return *run->plan->build_options ? run->plan->build_options : _("none");
}

/* If the runs differ in what @get gives, @format gets their list. */
static void warn_if_unlike(ClaDocument *document, const char *(*get)(const ClaRun *run),
                           const char *format)
{
    const GPtrArray *runs = document->analysis->runs;
    g_autoptr(GString) list = g_string_new(NULL);
    gboolean unlike = FALSE;

    for (guint i = 0; i < runs->len; i++) {
        unlike |= !g_str_equal(get(runs->pdata[i]), get(runs->pdata[0]));
        g_string_append_printf(list, "%s(%u) %s", i ? ", " : "", i + 1, get(runs->pdata[i]));
    }
    if (unlike)
        cla_document_add_finding(document, CLA_SEVERITY_WARNING, format, list->str);
}

/* What the headings leave out: the SDK of each piece of hardware, or the hardware of the SDKs. */
static char *list_others(const GPtrArray *runs, const ClaCard *card, gboolean by_sdk)
{
    g_auto(GStrv) names = g_new0(char *, 1);

    for (guint i = 0; i < card->contexts->len; i++) {
        guint index = 0;
        const ClaContext *own = cla_overlay_find_original(runs, card->contexts->pdata[i], &index);
        g_autofree char *sdk = g_strdup_printf("(%u) %s", index + 1, own->label);

        cla_text_append_once(&names, by_sdk ? own->hardware_name : sdk);
    }
    return g_strjoinv(" · ", names);
}

static gboolean can_line_up(const ClaAnalysis *analysis)
{
    for (guint i = 0; i < analysis->runs->len; i++)
        if (!cla_plan_kind(((const ClaRun *) analysis->runs->pdata[i])->plan)->ranks)
            return FALSE;
    return analysis->runs->len > 1 && analysis->groups->len > 0 && !analysis->selection.shown;
}

gboolean cla_line_up_add(ClaDocument *document)
{
    const ClaAnalysis *analysis = document->analysis;

    if (!can_line_up(analysis))
        return FALSE;

    gboolean foreign = cla_overlay_spans_hardware(analysis->folds);
    g_autoptr(ClaOverview) overview =
        cla_overview_line_up(analysis->groups, analysis->rows, !foreign);

    if (overview->scores->len < 2 || overview->scores->len > MOST_COLUMNS)
        return FALSE;

    ClaCard *card = cla_card_new(analysis, overview);

    cla_text_take(&card->facts, list_others(analysis->runs, card, overview->by_sdk));
    cla_document_begin(document, foreign ? CLA_DEPTH_ANSWERS : CLA_DEPTH_DEVICES,
                       _("Side by side"));
    cla_document_add_card(document, card);
    if (!foreign)
        return TRUE;
    name_faster(document, overview, card);
    warn_if_unlike(document, get_preset, _("The presets differ, so sizes and rounds may too: %s."));
    warn_if_unlike(document, get_version,
                   _("The versions of Clarena differ, so the kernels may too: %s."));
    warn_if_unlike(document, get_options, _("The build options differ: %s."));
    return TRUE;
}
