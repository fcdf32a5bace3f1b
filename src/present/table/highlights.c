#include "present/table/highlights.h"

#include "analysis/health.h"
#include "base/text.h"
#include "present/text/caption.h"
#include "present/text/comparison-text.h"

#include <glib/gi18n.h>

/* The check that holds @row against an expectation, or NULL. */
static const ClaHealthCheck *find_check(const GPtrArray *all, const ClaRow *row)
{
    for (guint i = 0; i < all->len; i++) {
        const GArray *checks = ((const ClaHealth *) all->pdata[i])->checks;

        for (guint j = 0; j < checks->len; j++) {
            const ClaHealthCheck *check = &g_array_index(checks, ClaHealthCheck, j);

            if (check->row == row && check->share > 0)
                return check;
        }
    }
    return NULL;
}

/* "18.1 TFLOP/s", and its size if that is not @headline's. */
static char *format_figure(const ClaRanking *headline, const ClaRow *row)
{
    const char *unit = row->benchmark->unit;
    gboolean tera = row->value >= 1000 && *unit == 'G';
    g_autofree char *digits = cla_text_figure(row->value / (tera ? 1000 : 1));
    g_autofree char *figure = g_strconcat(digits, tera ? " T" : " ", unit + tera, NULL);
    g_autofree char *size = cla_text_size(row->attempt->size);

    return row->attempt->size == headline->size ? g_steal_pointer(&figure)
                                                : g_strdup_printf(_("%s at %s"), figure, size);
}

static void add_figure(ClaTable *table, const ClaAnalysis *analysis, const ClaOverview *overview,
                       const ClaRanking *headline, const ClaRow *row)
{
    const ClaHealthCheck *check = find_check(analysis->health, row);
    const ClaRow *best = overview->hardware && !headline->close ? headline->best : NULL;
    g_autofree char *figure = format_figure(headline, row);
    GString *text = g_string_new(figure);
    guint style = best && best->context == row->context ? CLA_STYLE_STRONG : CLA_STYLE_PLAIN;
    guint doubts = row->flags & (CLA_FLAGS_OF_DOUBT | CLA_FLAG_CACHED);

    if (check) {
        g_string_append_printf(text, " · %.0f%%", 100 * check->share);
        style |= check->verdict == CLA_HEALTH_LOW ? CLA_STYLE_ALARM : 0;
        cla_table_add_note(table, "%", _("The share of what the hardware should reach."));
    } else if (best && !style && !doubts && best->attempt->size == headline->size &&
               row->attempt->size == headline->size) {
        g_string_append_printf(text, " · %#.2g×", cla_ratio_of(row, best).value);
        cla_table_add_note(table, "×", _("The speed against the fastest."));
    }
    if (doubts) {
        g_autofree char *flags = cla_flags_label(doubts, " ");

        g_string_append_printf(text, " · %s", flags);
    }
    cla_table_take(table, style, g_string_free(text, FALSE))->row = row;
}

static void add_highlight(ClaTable *table, const ClaAnalysis *analysis, const ClaOverview *overview,
                          const ClaResultGroup *group)
{
    cla_table_take(table, CLA_STYLE_PLAIN, cla_caption_title(group))->row = group->rows->pdata[0];
    for (guint i = 0; i < overview->scores->len; i++) {
        const ClaContext *context = cla_overview_score(overview, i)->context;
        const ClaRanking *headline = cla_result_group_find_headline(group, context);
        const ClaRow *row = headline ? cla_ranking_find_row(headline, context) : NULL;

        if (row && cla_row_is_timed(row))
            add_figure(table, analysis, overview, headline, row);
        else
            cla_table_take(table,
                           row && cla_status_is_misbehaviour(row->status) ? CLA_STYLE_ALARM
                                                                          : CLA_STYLE_DIM,
                           g_strdup(row ? cla_status_label(row->status) : ""))
                ->row = row;
    }
}

static void add_overall(ClaTable *table, const ClaOverview *overview)
{
    g_autofree char *basis =
        g_strdup_printf(ngettext("The mean speed in %u common benchmark, with its interval.",
                                 "The mean speed in %u common benchmarks, with its interval.",
                                 overview->benchmarks),
                        overview->benchmarks);

    cla_table_add(table, CLA_STYLE_PLAIN, _("Overall"));
    cla_table_add_note(table, _("Overall"), basis);
    for (guint i = 0; i < overview->scores->len; i++) {
        const ClaScore *score = cla_overview_score(overview, i);

        if (score == overview->leader)
            cla_table_take(table,
                           overview->lead.change == CLA_SPEED_CLOSE ? CLA_STYLE_PLAIN
                                                                    : CLA_STYLE_STRONG,
                           g_strdup_printf("%.2f×", 1.0));
        else if (score->scored)
            cla_table_take(table, CLA_STYLE_PLAIN, cla_ratio_describe(score->overall));
        else
            cla_table_add(table, score->failed ? CLA_STYLE_ALARM : CLA_STYLE_DIM,
                          score->failed ? _("misbehaved") : _("no figure"));
    }
}

ClaTable *cla_table_of_highlights(const ClaAnalysis *analysis, const ClaOverview *overview)
{
    ClaTable *table = cla_table_new();

    table->keys = 1;
    cla_table_add_column(table, CLA_STYLE_PLAIN, "");
    for (guint i = 0; i < overview->scores->len; i++) {
        g_autofree char *name =
            cla_caption_in_overview(overview, cla_overview_score(overview, i)->context);

        cla_table_add_column(table, CLA_STYLE_PLAIN, name);
    }
    if (overview->leader)
        add_overall(table, overview);
    for (guint i = 0; i < overview->highlights->len; i++)
        add_highlight(table, analysis, overview, overview->highlights->pdata[i]);
    return table;
}
