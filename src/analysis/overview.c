#include "analysis/overview.h"

#include "analysis/overlay.h"

#include <math.h>

/* A result group in which every scored context has a figure. */
typedef struct {
    const ClaResultGroup *group;
    const ClaRanking *ranking; /* those at one size; NULL for each one's headline */
    double weight;
} Contest;

static gboolean counts(const ClaRow *row)
{
    return row && cla_row_is_credible(row);
}

static const ClaRow *find_entry(const Contest *contest, const ClaContext *context)
{
    const ClaRanking *ranking = contest->ranking
                                    ? contest->ranking
                                    : cla_result_group_find_headline(contest->group, context);

    return ranking ? cla_ranking_find_row(ranking, context) : NULL;
}

static gboolean is_complete(const ClaOverview *overview, const Contest *contest)
{
    for (guint i = 0; i < overview->scores->len; i++) {
        const ClaScore *score = cla_overview_score(overview, i);

        if (score->scored && !counts(find_entry(contest, score->context)))
            return FALSE;
    }
    return TRUE;
}

/* On one piece of hardware, it is held at the largest size that all reached. */
static gboolean find_contest(const ClaOverview *overview, Contest *contest)
{
    if (!overview->hardware)
        return is_complete(overview, contest);
    for (guint i = contest->group->rankings->len; i-- > 0;) {
        contest->ranking = contest->group->rankings->pdata[i];
        if (is_complete(overview, contest))
            return TRUE;
    }
    return FALSE;
}

static GArray *list_contests(const ClaOverview *overview, const GPtrArray *groups)
{
    GArray *contests = g_array_new(FALSE, FALSE, sizeof(Contest));
    g_autoptr(GHashTable) members = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);

    for (guint i = 0; i < groups->len; i++) {
        Contest contest = {.group = groups->pdata[i]};
        char *family = contest.group->benchmark->family;

        if (!find_contest(overview, &contest))
            continue;
        g_array_append_val(contests, contest);
        if (!g_hash_table_contains(members, family))
            g_hash_table_insert(members, family, g_new0(guint, 1));
        ++*(guint *) g_hash_table_lookup(members, family);
    }
    for (guint i = 0; i < contests->len; i++) {
        Contest *contest = &g_array_index(contests, Contest, i);

        contest->weight =
            1.0 / *(guint *) g_hash_table_lookup(members, contest->group->benchmark->family);
    }
    return contests;
}

static double find_program_seconds(const Contest *contest, const ClaScore *score)
{
    const ClaRow *row = find_entry(contest, score->context);

    return (double) row->attempt->job->launch_count * row->seconds;
}

/* The time of all launches together; or 0 unless each says how often it is made. */
static double sum_program_seconds(const GArray *contests, const ClaScore *score)
{
    double total = 0;

    for (guint i = 0; i < contests->len; i++) {
        double seconds = find_program_seconds(&g_array_index(contests, Contest, i), score);

        if (seconds <= 0)
            return 0;
        total += seconds;
    }
    return total;
}

/* With the logarithmic mean of a launch's two shares for its weight, the geometric mean of the
 * ratios is the ratio of the totals. */
static double weigh_shares(double a, double b)
{
    return fabs(a - b) > 1e-9 * a ? (a - b) / log(a / b) : a;
}

static ClaRatio compare(const GArray *contests, const ClaScore *score, const ClaScore *base)
{
    double total = sum_program_seconds(contests, score);
    double base_total = sum_program_seconds(contests, base);
    ClaRatioSum sum = {0};

    for (guint i = 0; i < contests->len; i++) {
        const Contest *contest = &g_array_index(contests, Contest, i);
        double weight = total > 0 && base_total > 0
                            ? weigh_shares(find_program_seconds(contest, score) / total,
                                           find_program_seconds(contest, base) / base_total)
                            : contest->weight;

        cla_ratio_add(&sum, find_entry(contest, score->context), find_entry(contest, base->context),
                      weight);
    }
    return cla_ratio_mean(&sum);
}

static void rank(ClaOverview *overview, const GPtrArray *groups)
{
    g_autoptr(GArray) contests = list_contests(overview, groups);
    const ClaScore *first = NULL;
    const ClaScore *second = NULL;

    for (guint i = 0; i < overview->scores->len && contests->len > 0; i++) {
        const ClaScore *score = cla_overview_score(overview, i);

        if (!score->scored)
            continue;
        if (!first || compare(contests, score, first).value > 1) {
            second = first;
            first = score;
        } else if (!second || compare(contests, score, second).value > 1) {
            second = score;
        }
    }
    if (!second)
        return;
    overview->leader = first;
    overview->runner_up = second;
    overview->lead = compare(contests, first, second);
    overview->benchmarks = contests->len;
    for (guint i = 0; i < overview->scores->len; i++) {
        ClaScore *score = cla_overview_score(overview, i);

        if (score->scored)
            score->overall = compare(contests, score, first);
    }
}

/* How well @group stands for its family: 0 if none of the contexts has a row in it. */
static int merit(const ClaOverview *overview, const ClaResultGroup *group)
{
    const ClaBenchmarkInfo *benchmark = group->benchmark;
    gboolean judged = g_str_equal(benchmark->name, CLA_BENCHMARK_PEAK) ||
                      (g_str_equal(benchmark->name, CLA_BENCHMARK_LINK) &&
                       g_str_equal(group->case_name, CLA_CASE_LINK));

    for (guint i = 0; i < overview->scores->len; i++)
        if (cla_result_group_find_headline(group, cla_overview_score(overview, i)->context))
            return 1 + 2 * (judged || benchmark->rank == CLA_RANK_HEADLINE) +
                   (group->precision == CLA_PRECISION_FP32);
    return 0;
}

/* A family's result groups are next to each other. */
static void pick_highlights(ClaOverview *overview, const GPtrArray *groups)
{
    GPtrArray *picked = overview->highlights = g_ptr_array_new();

    for (guint i = 0; i < groups->len; i++) {
        ClaResultGroup *group = groups->pdata[i];
        const ClaResultGroup *last = picked->len ? picked->pdata[picked->len - 1] : NULL;
        int own = merit(overview, group);

        if (own > 0 && (!last || !g_str_equal(last->benchmark->family, group->benchmark->family)))
            g_ptr_array_add(picked, group);
        else if (last && own > merit(overview, last))
            picked->pdata[picked->len - 1] = group;
    }
}

void cla_overview_free(ClaOverview *overview)
{
    g_array_unref(overview->scores);
    g_clear_pointer(&overview->highlights, g_ptr_array_unref);
    g_free(overview);
}

static ClaOverview *add_overview(GPtrArray *overviews, const char *hardware)
{
    ClaOverview *overview = g_new0(ClaOverview, 1);

    overview->hardware = hardware;
    overview->scores = g_array_new(FALSE, FALSE, sizeof(ClaScore));
    g_ptr_array_add(overviews, overview);
    return overview;
}

static ClaScore assess(const ClaContext *context, const GPtrArray *rows)
{
    ClaScore score = {.context = context};

    for (guint i = 0; i < rows->len; i++) {
        const ClaRow *row = rows->pdata[i];

        if (row->context != context)
            continue;
        score.failed |= cla_status_is_misbehaviour(row->status) && !row->kernel_at_fault &&
                        row->attempt->fault_rank == CLA_FAULT_EVERYDAY;
        score.scored |= counts(row);
    }
    score.scored &= !score.failed;
    return score;
}

/* Its leader, or else its first scored context; or NULL. */
static const ClaScore *find_champion(const ClaOverview *overview)
{
    for (guint i = 0; !overview->leader && i < overview->scores->len; i++)
        if (cla_overview_score(overview, i)->scored)
            return cla_overview_score(overview, i);
    return overview->leader;
}

static void add_across(GPtrArray *overviews, const GPtrArray *groups)
{
    guint pieces = overviews->len;
    ClaOverview *across = add_overview(overviews, NULL);

    for (guint i = 0; i < pieces; i++) {
        const ClaScore *champion = find_champion(overviews->pdata[i]);

        if (champion)
            g_array_append_vals(across->scores, &(ClaScore){champion->context, .scored = TRUE}, 1);
    }
    rank(across, groups);
    pick_highlights(across, groups);
    if (!across->leader)
        g_ptr_array_remove_index(overviews, pieces);
}

GPtrArray *cla_overviews_new(const GPtrArray *groups, const GPtrArray *rows)
{
    GPtrArray *overviews = g_ptr_array_new_with_free_func((GDestroyNotify) cla_overview_free);
    g_autoptr(GPtrArray) contexts = cla_rows_list_contexts(rows);
    ClaOverview *overview = NULL;

    for (guint i = 0; i < contexts->len; i++) {
        ClaScore score = assess(contexts->pdata[i], rows);

        if (!overview || !g_str_equal(overview->hardware, score.context->hardware))
            overview = add_overview(overviews, score.context->hardware);
        g_array_append_val(overview->scores, score);
    }
    for (guint i = 0; i < overviews->len; i++) {
        rank(overviews->pdata[i], groups);
        pick_highlights(overviews->pdata[i], groups);
    }
    add_across(overviews, groups);
    return overviews;
}

static int compare_runs(gconstpointer a, gconstpointer b)
{
    return (int) cla_overlay_find_run(((const ClaScore *) a)->context) -
           (int) cla_overlay_find_run(((const ClaScore *) b)->context);
}

ClaOverview *cla_overview_line_up(const GPtrArray *groups, const GPtrArray *rows, gboolean by_sdk)
{
    g_autoptr(GPtrArray) pieces = cla_overviews_new(groups, rows);
    guint count = pieces->len;
    ClaOverview *all = add_overview(pieces, NULL);

    for (guint i = 0; i < count; i++) {
        const ClaOverview *piece = pieces->pdata[i];
        const ClaScore *champion = by_sdk ? NULL : find_champion(piece);

        if (piece->hardware)
            g_array_append_vals(all->scores, champion ? champion : cla_overview_score(piece, 0),
                                by_sdk ? piece->scores->len : 1);
    }
    all->by_sdk = by_sdk;
    if (!by_sdk) {
        g_array_sort(all->scores, compare_runs);
        rank(all, groups);
    }
    pick_highlights(all, groups);
    return g_ptr_array_steal_index(pieces, count);
}
