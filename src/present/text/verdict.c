#include "present/text/verdict.h"

#include "base/text.h"
#include "present/text/comparison-text.h"
#include "present/text/health-text.h"
#include "present/text/hosts-text.h"
#include "present/text/sparse-text.h"
#include "present/text/stress-text.h"
#include "present/text/unfinished-text.h"

#include <glib/gi18n.h>

#define GRAVE_DEEDS 3

/* The machine counts as busy if other programs got in the way of this share of the figures. */
#define BUSY_SHARE 0.05

typedef struct {
    guint figures;  /* benchmarks in which the context has a headline figure */
    guint contests; /* those that had a rival on its hardware */
    guint wins;
    guint close; /* contests that nobody won */
} Score;

static Score score(const ClaContext *context, const GPtrArray *groups)
{
    Score total = {0};

    for (guint i = 0; i < groups->len; i++) {
        const ClaResultGroup *group = groups->pdata[i];

        for (guint j = 0; j < group->headlines->len; j++) {
            const ClaRanking *ranking = group->headlines->pdata[j];
            const ClaRow *best = ranking->best;
            gboolean contested = best && g_str_equal(best->context->hardware, context->hardware);

            total.contests += contested;
            total.close += contested && ranking->close;
            total.wins += best && best->context == context && !ranking->close;
            for (guint k = 0; k < ranking->rows->len; k++) {
                const ClaRow *row = ranking->rows->pdata[k];

                total.figures += row->context == context && cla_row_has_passed(row);
            }
        }
    }
    return total;
}

/* Judges the contexts from @first on that share its hardware, and returns the index after them. */
static guint judge_hardware(GString *text, const ClaSystem *system, guint first,
                            const GPtrArray *groups)
{
    const GPtrArray *contexts = system->contexts;
    const ClaContext *leader = contexts->pdata[first];
    Score best = score(leader, groups);
    guint end = first + 1;

    for (; end < contexts->len; end++) {
        const ClaContext *context = contexts->pdata[end];

        if (!g_str_equal(context->hardware, leader->hardware))
            break;
        Score own = score(context, groups);
        if (own.wins > best.wins || (best.wins == 0 && own.figures > best.figures)) {
            leader = context;
            best = own;
        }
    }
    if (best.figures == 0)
        return end;

    if (first > 0 || end < contexts->len)
        cla_text_add_sentence(text, "%s:", leader->hardware_name);
    if (best.contests == 0)
        cla_text_add_sentence(text,
                              ngettext("%s has a verified figure in %u benchmark.",
                                       "%s has verified figures in %u benchmarks.", best.figures),
                              leader->label, best.figures);
    else if (best.wins == 0)
        cla_text_add_sentence(text, "%s", _("The leading SDKs are too close to call."));
    else
        cla_text_add_sentence(text,
                              ngettext("%s is fastest in %u of %u benchmark.",
                                       "%s is fastest in %u of %u benchmarks.", best.contests),
                              leader->label, best.wins, best.contests);
    for (guint i = first; i < end; i++) {
        const ClaContext *other = contexts->pdata[i];
        guint wins = other == leader ? 0 : score(other, groups).wins;

        if (wins > 0)
            cla_text_add_sentence(text, _("%s is fastest in %u."), other->label, wins);
    }
    if (best.wins > 0 && best.close > 0)
        cla_text_add_sentence(text,
                              ngettext("Another %u is too close to call.",
                                       "Another %u are too close to call.", best.close),
                              best.close);
    return end;
}

static void name_culprits(GString *text, const GPtrArray *rows)
{
    static const char *const deeds[] = {
        [CLA_STATUS_WRONG] = N_("%s gave wrong answers."),
        [CLA_STATUS_BUILD_FAILED] = N_("%s failed to build a kernel."),
        [CLA_STATUS_ERROR] = N_("%s returned errors."),
        [CLA_STATUS_CRASHED] = N_("%s crashed."),
        [CLA_STATUS_TIMEOUT] = N_("%s timed out."),
    };
    /* A culprit is named for a wrong answer, a crash and a hang, and for lesser things only if it
     * did none of those. */
    static const ClaStatus gravest_first[] = {CLA_STATUS_WRONG, CLA_STATUS_CRASHED,
                                              CLA_STATUS_TIMEOUT, CLA_STATUS_BUILD_FAILED,
                                              CLA_STATUS_ERROR};
    g_autoptr(GHashTable) named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < G_N_ELEMENTS(gravest_first); i++) {
        g_auto(GStrv) culprits = g_new0(char *, 1);
        gboolean grave = i < GRAVE_DEEDS;

        for (guint j = 0; j < rows->len; j++) {
            const ClaRow *row = rows->pdata[j];

            if (row->status != gravest_first[i] || row->kernel_at_fault)
                continue;

            const char *host = cla_row_remote(row);
            g_autofree char *name = *host ? g_strdup_printf(_("%s on %s"), cla_row_label(row), host)
                                          : g_strdup(cla_row_label(row));
            if (g_hash_table_add(named, g_strdup(name)) || grave)
                cla_text_append_once(&culprits, name);
        }

        g_autofree char *list = cla_hosts_abridge(culprits);

        if (*list)
            cla_text_add_sentence(text, _(deeds[gravest_first[i]]), list);
    }
}

static void mention_load(GString *text, const GPtrArray *rows)
{
    guint timed = 0;
    guint met = 0;
    guint disturbed = 0;

    for (guint i = 0; i < rows->len; i++) {
        const ClaRow *row = rows->pdata[i];

        timed += cla_row_is_timed(row);
        met += row->met_others;
        disturbed += cla_row_is_timed(row) && (row->flags & CLA_FLAG_DISTURBED);
    }
    if (disturbed > 0)
        cla_text_add_sentence(
            text,
            ngettext("The machine was busy with other programs, which disturbed %u of %u figure.",
                     "The machine was busy with other programs, which disturbed %u of %u figures.",
                     timed),
            disturbed, timed);
    else if (met > timed * BUSY_SHARE)
        cla_text_add_sentence(text, "%s",
                              _("The machine was busy with other programs at times; the figures "
                                "are from the quiet moments."));
}

static guint count_differing_tests(const GPtrArray *rows)
{
    const ClaRow *last = NULL;
    guint count = 0;

    for (guint i = 0; i < rows->len; i++) {
        const ClaRow *row = rows->pdata[i];

        if (!(row->flags & CLA_FLAG_DIFFERS))
            continue;
        count += !last || !cla_row_same_group(last, row);
        last = row;
    }
    return count;
}

static void mention_differences(GString *text, guint tests)
{
    if (tests > 0)
        cla_text_add_sentence(
            text,
            ngettext("The outputs differ in %u test, and nothing shows which is right.",
                     "The outputs differ in %u tests, and nothing shows which is right.", tests),
            tests);
}

static void mention_unchecked(GString *text, const GPtrArray *rows)
{
    guint built = 0;
    guint ran = 0;

    for (guint i = 0; i < rows->len; i++) {
        const ClaRow *row = rows->pdata[i];

        if ((row->flags & CLA_FLAG_UNCHECKED) && !(row->flags & CLA_FLAG_DIFFERS))
            ++*(row->attempt->job->builds_only ? &built : &ran);
    }
    if (built > 0)
        cla_text_add_sentence(text, ngettext("%u was only built.", "%u were only built.", built),
                              built);
    if (ran > 0)
        cla_text_add_sentence(text,
                              ngettext("%u ran, with nothing to show that it is right.",
                                       "%u ran, with nothing to show that they are right.", ran),
                              ran);
}

static void mention_tailored(GString *text, const GPtrArray *rows)
{
    guint count = 0;

    for (guint i = 0; i < rows->len; i++)
        count += (((const ClaRow *) rows->pdata[i])->flags & CLA_FLAG_TAILORED) != 0;
    if (count > 0)
        cla_text_add_sentence(text,
                              ngettext("%u was skipped, as tailored to the capturing device.",
                                       "%u were skipped, as tailored to the capturing device.",
                                       count),
                              count);
}

static void mention_faulty_kernels(GString *text, const GPtrArray *rows)
{
    guint count = 0;

    for (guint i = 0; i < rows->len; i++)
        count += ((const ClaRow *) rows->pdata[i])->kernel_at_fault;
    if (count > 0)
        cla_text_add_sentence(text,
                              ngettext("In %u failure the kernel is probably at fault itself.",
                                       "In %u failures the kernel is probably at fault itself.",
                                       count),
                              count);
}

static char *judge_measurements(const ClaAnalysis *analysis)
{
    const ClaSystem *system = analysis->run->system;
    const GPtrArray *rows = cla_analysis_get_all_rows(analysis);
    g_autofree char *formats = cla_verdict_of_sparse_formats(analysis->sparse_rankings);
    GString *text = g_string_new(NULL);

    /* Among many hosts, the odd one is the answer. */
    for (guint i = 0; analysis->host_scores->len == 0 && i < system->contexts->len;)
        i = judge_hardware(text, system, i, analysis->groups);
    if (text->len == 0 && analysis->host_scores->len == 0)
        cla_text_add_sentence(text, "%s", _("No benchmark has a verified figure."));
    mention_differences(text, count_differing_tests(rows));
    mention_unchecked(text, rows);
    mention_tailored(text, rows);
    mention_load(text, rows);
    name_culprits(text, rows);
    mention_faulty_kernels(text, rows);
    /* Whoever brings a matrix wants its best format before all else. */
    if (*formats && analysis->run->plan->matrices->len > 0)
        g_string_prepend(g_string_prepend_c(text, ' '), formats);
    return g_string_free(text, FALSE);
}

static char *judge_health(const ClaAnalysis *analysis)
{
    g_autofree char *verdict = cla_verdict_of_health(analysis->run->system, analysis->all_health);
    GString *text = g_string_new(verdict);

    name_culprits(text, cla_analysis_get_all_rows(analysis));
    return g_string_free(text, FALSE);
}

static char *judge_check(const GPtrArray *rows)
{
    GString *text = g_string_new(NULL);
    guint passed = 0;
    guint failed = 0;
    guint differing = count_differing_tests(rows);

    for (guint i = 0; i < rows->len; i++) {
        const ClaRow *row = rows->pdata[i];

        passed += cla_row_has_passed(row);
        failed += cla_status_is_misbehaviour(row->status);
    }
    mention_differences(text, differing);
    if (failed > 0)
        cla_text_add_sentence(
            text, ngettext("%u of %u check failed.", "%u of %u checks failed.", passed + failed),
            failed, passed + failed);
    else if (passed > 0 && differing > 0)
        cla_text_add_sentence(text, ngettext("%u check passed.", "%u checks passed.", passed),
                              passed);
    else if (passed > 0)
        cla_text_add_sentence(text,
                              ngettext("%u check passed, and none failed.",
                                       "%u checks passed, and none failed.", passed),
                              passed);
    else if (differing == 0)
        cla_text_add_sentence(text, "%s", _("Nothing could be checked."));
    mention_unchecked(text, rows);
    mention_tailored(text, rows);
    name_culprits(text, rows);
    mention_faulty_kernels(text, rows);
    return g_string_free(text, FALSE);
}

static char *judge_results(const ClaAnalysis *analysis)
{
    guint count = analysis->comparisons->len;

    if (count > 0 && analysis->host_scores->len > 0)
        return g_strdup("");
    if (count == 0 && analysis->run->plan->kind == CLA_RUN_STRESS)
        return cla_verdict_of_stress(analysis->run->system, analysis->all_stress_results);
    if (count == 0 && analysis->run->plan->kind == CLA_RUN_HEALTH)
        return judge_health(analysis);
    if (count == 0 && cla_plan_kind(analysis->run->plan)->timed)
        return judge_measurements(analysis);
    if (count == 0)
        return judge_check(cla_analysis_get_all_rows(analysis));

    g_autofree char *last = cla_verdict_of_comparison(analysis->comparisons->pdata[count - 1]);
    return g_strdup_printf(_("(%u) against (1): %s"), count + 1, last);
}

char *cla_verdict_of_results(const ClaAnalysis *analysis)
{
    g_return_val_if_fail(analysis != NULL, NULL);

    g_autofree char *hosts = cla_verdict_of_hosts(analysis);
    g_autofree char *results = judge_results(analysis);

    return g_strconcat(hosts, *hosts && *results ? " " : "", results, NULL);
}

char *cla_verdict(const ClaAnalysis *analysis)
{
    g_return_val_if_fail(analysis != NULL, NULL);

    g_autofree char *notice = cla_unfinished_notice(analysis->runs);
    g_autofree char *results = cla_verdict_of_results(analysis);

    return g_strconcat(notice, *notice && *results ? " " : "", results, NULL);
}
