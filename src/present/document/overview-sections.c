#include "present/document/overview-sections.h"

#include "base/text.h"
#include "present/document/failure-findings.h"
#include "present/document/speed-findings.h"
#include "present/text/caption.h"
#include "present/text/comparison-text.h"
#include "present/text/hosts-text.h"
#include "present/text/with-command.h"

#include <glib/gi18n.h>

/* With more overviews than this, the answers are given for all devices together. */
#define MAX_OVERVIEWS 3

/* The machine counts as busy if other programs got in the way of this share of the figures. */
#define BUSY_SHARE 0.05

static void recommend(const ClaDocument *document, ClaFinding *finding, const ClaContext *context)
{
    finding->advice = TRUE;
    finding->context = context->id;
    finding->cure = cla_with_command(document->analysis->run, context, NULL);
}

static void name_leader(ClaDocument *document, const ClaOverview *overview)
{
    g_autofree char *first = cla_caption_in_overview(overview, overview->leader->context);
    g_autofree char *second = cla_caption_in_overview(overview, overview->runner_up->context);
    g_autofree char *ratio = cla_ratio_describe(overview->lead);

    if (overview->lead.change == CLA_SPEED_CLOSE) {
        cla_document_add_finding(document, CLA_SEVERITY_NOTE,
                                 document->analysis->run->plan->preset == CLA_PRESET_QUICK
                                     ? _("Overall, %s and %s are too close to call: %s. The "
                                         "standard preset may tell them apart.")
                                     : _("Overall, %s and %s are too close to call: %s."),
                                 first, second, ratio)
            ->advice = TRUE;
        return;
    }

    ClaFinding *finding =
        cla_document_add_finding(document, CLA_SEVERITY_NOTE,
                                 overview->hardware ? _("Use %s: overall it is %s as fast as %s.")
                                                    : _("Overall, %s is %s as fast as %s."),
                                 first, ratio, second);
    recommend(document, finding, overview->leader->context);
}

static void advise(ClaDocument *document, const ClaOverview *overview)
{
    const ClaContext *sound = NULL;
    guint failed = 0;

    if (overview->leader) {
        name_leader(document, overview);
        return;
    }
    for (guint i = 0; i < overview->scores->len; i++) {
        const ClaScore *score = cla_overview_score(overview, i);

        failed += score->failed;
        sound = score->scored ? score->context : sound;
    }
    if (!sound || failed == 0 || failed + 1 != overview->scores->len)
        return;

    ClaFinding *finding = cla_document_add_finding(
        document, CLA_SEVERITY_NOTE, _("Use %s: it is the only SDK here that did not misbehave."),
        sound->label);
    recommend(document, finding, sound);
}

/* @rows are those of its hardware, or NULL if their findings go elsewhere. */
static void add_overview(ClaDocument *document, const ClaOverview *overview, const GPtrArray *rows,
                         ClaDepth depth)
{
    const char *title = overview->hardware ? cla_overview_score(overview, 0)->context->hardware_name
                                           : _("All devices, each with its best SDK");

    cla_document_begin(document, depth, title);
    advise(document, overview);
    if (rows) {
        cla_speed_findings_add(document, overview->hardware);
        cla_failure_findings_add(document, rows, TRUE);
    }
    cla_document_add_card(document, cla_card_new(document->analysis, overview));
}

static void mention_flag(ClaDocument *document, const GPtrArray *rows, guint timed, ClaFlags flag)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *word = cla_flags_label(flag, "");
    g_auto(GStrv) labels = g_new0(char *, 1);
    guint count = 0;

    for (guint i = 0; i < rows->len; i++) {
        const ClaRow *row = rows->pdata[i];

        if (!cla_row_is_timed(row) || !(row->flags & flag))
            continue;
        count++;
        if (g_hash_table_add(seen, (gpointer) cla_row_label(row)))
            cla_text_append(&labels, cla_row_label(row));
    }

    g_autofree char *list = cla_hosts_abridge(labels);
    const char *format = count == 1 && timed > 1
                             ? _("%u of %u figures is marked “%s”, under %s. %s")
                             : ngettext("%u of %u figure is marked “%s”, under %s. %s",
                                        "%u of %u figures are marked “%s”, under %s. %s", timed);

    if (count > 0)
        cla_document_add_finding(document,
                                 flag & (CLA_FLAG_TUNED | CLA_FLAG_FALLBACK) ? CLA_SEVERITY_NOTE
                                                                             : CLA_SEVERITY_WARNING,
                                 format, count, timed, word, list, cla_flag_explanation(flag));
}

static void mention_conditions(ClaDocument *document, const GPtrArray *rows)
{
    guint timed = 0;
    guint met = 0;
    guint flags = 0;

    for (guint i = 0; i < rows->len; i++) {
        const ClaRow *row = rows->pdata[i];

        timed += cla_row_is_timed(row);
        met += row->met_others;
        flags |= cla_row_is_timed(row) ? row->flags : 0;
    }
    if (timed == 0)
        cla_document_add_finding(document, CLA_SEVERITY_WARNING, "%s",
                                 _("No benchmark has a verified figure."))
            ->effect = CLA_EFFECT_EMPTY;
    for (guint flag = 1; flag <= flags; flag <<= 1)
        if (flag & flags & CLA_FLAGS_OF_CONDITIONS)
            mention_flag(document, rows, timed, flag);
    if (!(flags & CLA_FLAG_DISTURBED) && met > timed * BUSY_SHARE)
        cla_document_add_finding(document, CLA_SEVERITY_NOTE, "%s",
                                 _("The machine was busy with other programs at times; the figures "
                                   "are from the quiet moments."));
}

/* The place of the overview across all devices, which is the last; 0 if there is none. */
static guint find_across(const GPtrArray *overviews)
{
    const ClaOverview *last = overviews->len ? overviews->pdata[overviews->len - 1] : NULL;

    return last && !last->hardware ? overviews->len - 1 : 0;
}

void cla_overview_sections_add(ClaDocument *document)
{
    const ClaAnalysis *analysis = document->analysis;
    const GPtrArray *rows = cla_analysis_get_all_rows(analysis);
    g_autoptr(GHashTable) by_hardware = cla_rows_group(rows, TRUE);
    g_autoptr(GPtrArray) rest = g_ptr_array_new();
    gboolean together = analysis->overviews->len > MAX_OVERVIEWS || analysis->overviews->len == 0 ||
                        analysis->host_scores->len > 0 || analysis->selection.shown;
    guint first =
        together || analysis->run->system->remotes->len > 0 ? find_across(analysis->overviews) : 0;

    for (guint i = 0; i < analysis->overviews->len; i++) {
        const ClaOverview *overview =
            analysis->overviews->pdata[(first + i) % analysis->overviews->len];
        gboolean own = overview->hardware && !together;

        add_overview(document, overview,
                     own ? g_hash_table_lookup(by_hardware, overview->hardware) : NULL,
                     together ? CLA_DEPTH_DEVICES : CLA_DEPTH_ANSWERS);
    }
    for (guint i = 0; i < rows->len; i++)
        if (together || !((const ClaRow *) rows->pdata[i])->context)
            g_ptr_array_add(rest, rows->pdata[i]);
    cla_document_begin(document, CLA_DEPTH_ANSWERS, "");
    mention_conditions(document, rows);
    if (together)
        cla_speed_findings_add(document, NULL);
    cla_failure_findings_add_doubts(document);
    cla_failure_findings_add(document, rest, FALSE);
}
