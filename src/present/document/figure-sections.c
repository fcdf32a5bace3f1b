#include "present/document/figure-sections.h"

#include "analysis/overview.h"
#include "analysis/roofline.h"
#include "present/table/figures.h"
#include "present/table/power.h"
#include "present/table/settings.h"
#include "present/text/caption.h"

#include <glib/gi18n.h>

/* With no more lines than this, the table of all sizes takes the place of the headlines. */
#define FEW_LINES 16

/* More rooflines than there are colours tell nothing. */
#define MAX_ROOFLINES 12

/* Whether the overviews have shown every headline already. */
static gboolean are_all_highlights(const ClaAnalysis *analysis)
{
    for (guint i = 0; i < analysis->overviews->len; i++)
        if (((ClaOverview *) analysis->overviews->pdata[i])->highlights->len <
            analysis->groups->len)
            return FALSE;
    return analysis->overviews->len > 0;
}

static void add_results(ClaDocument *document)
{
    const ClaAnalysis *analysis = document->analysis;
    gboolean swept = FALSE;
    guint lines = 0;

    for (guint i = 0; i < analysis->groups->len; i++) {
        swept |= cla_result_group_has_sweep(analysis->groups->pdata[i]);
        lines += ((const ClaResultGroup *) analysis->groups->pdata[i])->rankings->len;
    }

    gboolean few = swept && lines <= FEW_LINES;
    if (!few && !are_all_highlights(analysis) &&
        cla_document_begin(document, CLA_DEPTH_RESULTS, _("Results")))
        cla_document_add_table(document, cla_table_of_headlines(analysis), NULL);
    if (cla_document_begin(document, few ? CLA_DEPTH_RESULTS : CLA_DEPTH_DETAILS, _("Every row")))
        cla_document_add_table(document, cla_table_of_rows(analysis->run->system, analysis->rows),
                               NULL);
}

static void add_charts(ClaDocument *document)
{
    const ClaAnalysis *analysis = document->analysis;
    ClaSection *section = cla_document_begin(document, CLA_DEPTH_APPENDIX, _("Charts"));

    if (!section)
        return;
    section->pictured = TRUE;
    for (guint i = 0; i < analysis->groups->len; i++)
        cla_document_add_block(document, CLA_BLOCK_RESULT_GROUP,
                               cla_caption_title(analysis->groups->pdata[i]),
                               analysis->groups->pdata[i]);
    for (guint i = 0; i < MIN(analysis->rooflines->len, MAX_ROOFLINES); i++) {
        const ClaRoofline *roofline = analysis->rooflines->pdata[i];

        cla_document_add_block(document, CLA_BLOCK_ROOFLINE,
                               g_strdup_printf(_("Roofline: %s"), roofline->title), roofline);
        cla_document_add_table(document, cla_table_of_roofline(roofline), _("Table"));
    }
}

void cla_figure_sections_add(ClaDocument *document)
{
    const ClaAnalysis *analysis = document->analysis;
    const ClaPlan *plan = analysis->run->plan;
    ClaDepth beside = cla_plan_is_specific(plan) ? CLA_DEPTH_RESULTS : CLA_DEPTH_DETAILS;

    if (cla_document_begin(document, CLA_DEPTH_EVIDENCE, _("Settings")))
        cla_document_add_table(document, cla_table_of_settings(analysis), NULL);
    add_results(document);

    /* Whoever brings a matrix wants its best format before all else. */
    ClaSection *section = cla_document_begin(
        document, plan->matrices->len > 0 ? CLA_DEPTH_EVIDENCE : beside, _("Sparse formats"));
    if (section) {
        section->pictured = TRUE;
        cla_document_add_table(
            document, cla_table_of_formats(analysis->run->system, analysis->sparse_rankings), NULL);
    }
    if (cla_document_begin(document, beside, _("Power")))
        cla_document_add_table(document, cla_table_of_power(analysis), NULL);
    add_charts(document);
}
