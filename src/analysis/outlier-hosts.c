#include "analysis/outlier-hosts.h"

#include "analysis/overlay.h"
#include "analysis/ratio.h"
#include "analysis/statistics.h"
#include "model/device-name.h"

/* A context that was run. */
typedef struct {
    ClaHostScore score;
    GPtrArray *rows;
} Peer;

static void free_peer(gpointer peer)
{
    g_ptr_array_unref(((Peer *) peer)->rows);
    g_free(peer);
}

static GHashTable *new_groups(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                 (GDestroyNotify) g_ptr_array_unref);
}

/* Takes @key. */
static void add_to_group(GHashTable *groups, char *key, gpointer item)
{
    GPtrArray *group = g_hash_table_lookup(groups, key);

    group = group ? g_ptr_array_ref(group) : g_ptr_array_new();
    g_ptr_array_add(group, item);
    g_hash_table_insert(groups, key, group);
}

static char *name_kind(const ClaContext *context)
{
    g_autofree char *model = cla_device_name_model(context->hardware_name);

    return g_strjoin("\n", context->sdk, model, NULL);
}

static void add_peers(GPtrArray *peers, const ClaRun *run, const GPtrArray *rows)
{
    for (guint i = 0; i < run->system->contexts->len; i++) {
        Peer peer = {{.run = run, .context = run->system->contexts->pdata[i]}, g_ptr_array_new()};

        for (guint j = 0; j < rows->len; j++)
            if (((ClaRow *) rows->pdata[j])->context == peer.score.context)
                g_ptr_array_add(peer.rows, rows->pdata[j]);
        if (peer.rows->len > 0)
            g_ptr_array_add(peers, g_memdup2(&peer, sizeof peer));
        else
            g_ptr_array_unref(peer.rows);
    }
}

/* The figures come first, in order. */
static int compare_figures(gconstpointer pa, gconstpointer pb)
{
    const ClaRow *a = *(ClaRow *const *) pa;
    const ClaRow *b = *(ClaRow *const *) pb;
    int order = cla_row_is_credible(b) - cla_row_is_credible(a);

    return order ? order : (a->value < b->value) - (a->value > b->value);
}

/* @alike holds the rows of all peers for @row's task, in the order of compare_figures(). */
static void judge_row(ClaHostScore *score, const ClaRow *row, const GPtrArray *alike, guint peers,
                      GArray *ratios)
{
    guint timed = 0;
    guint failed = 0;

    for (guint i = 0; i < alike->len; i++) {
        timed += cla_row_is_credible(alike->pdata[i]);
        failed += cla_status_is_misbehaviour(((ClaRow *) alike->pdata[i])->status);
    }
    if (cla_status_is_misbehaviour(row->status))
        ++*(2 * failed <= peers ? &score->failures : &score->shared_failures);
    else if (!cla_row_is_credible(row) && 2 * timed > peers)
        score->gaps++;
    if (!cla_row_is_credible(row) || timed < CLA_OUTLIER_LEAST_HOSTS)
        return;

    ClaRatio ratio = cla_ratio_of(row, alike->pdata[(timed - 1) / 2]);

    score->figures++;
    score->slower += ratio.change == CLA_SPEED_SLOWER;
    score->faster += ratio.change == CLA_SPEED_FASTER;
    g_array_append_val(ratios, ratio.value);
}

/* A slower host may skip the largest sizes, so a few gaps say nothing. */
gboolean cla_host_score_has_gaps(const ClaHostScore *score)
{
    return !score->failures && score->gaps > score->figures;
}

static void judge_peer(GArray *scores, const Peer *peer, const GPtrArray *kind, GHashTable *tasks)
{
    g_autoptr(GArray) ratios = g_array_new(FALSE, FALSE, sizeof(double));
    ClaHostScore score = peer->score;
    guint same_driver = 0;

    for (guint i = 0; i < peer->rows->len; i++) {
        g_autofree char *task = cla_row_key_on(((ClaRow *) peer->rows->pdata[i])->attempt, "");

        judge_row(&score, peer->rows->pdata[i], g_hash_table_lookup(tasks, task), kind->len,
                  ratios);
    }
    for (guint i = 0; i < kind->len; i++)
        same_driver +=
            g_str_equal(((Peer *) kind->pdata[i])->score.context->driver, score.context->driver);
    score.ratio = cla_statistics_median(ratios);
    score.other_driver = 2 * same_driver < kind->len;
    score.odd = score.failures || cla_host_score_has_gaps(&score) || score.other_driver ||
                MAX(score.slower, score.faster) > CLA_OUTLIER_SHARE * score.figures;
    g_array_append_val(scores, score);
}

static void add_missing(GArray *scores, const GPtrArray *kind, const GPtrArray *runs)
{
    g_autoptr(GArray) counts = g_array_new(FALSE, TRUE, sizeof(double));

    g_array_set_size(counts, runs->len);
    for (guint i = 0; i < runs->len; i++)
        for (guint j = 0; j < kind->len; j++)
            g_array_index(counts, double, i) +=
                ((Peer *) kind->pdata[j])->score.run == runs->pdata[i];

    double usual = cla_statistics_median(counts);

    for (guint i = 0; i < runs->len; i++)
        if (g_array_index(counts, double, i) + 1 <= usual)
            g_array_append_vals(scores,
                                &(ClaHostScore){runs->pdata[i],
                                                ((Peer *) kind->pdata[0])->score.context,
                                                .missing = TRUE, .odd = TRUE},
                                1);
}

static void judge_kind(GArray *scores, const GPtrArray *kind, const GPtrArray *runs)
{
    g_autoptr(GHashTable) tasks = new_groups();
    GHashTableIter iter;
    gpointer alike = NULL;

    for (guint i = 0; i < kind->len; i++) {
        const GPtrArray *rows = ((Peer *) kind->pdata[i])->rows;

        for (guint j = 0; j < rows->len; j++)
            add_to_group(tasks, cla_row_key_on(((ClaRow *) rows->pdata[j])->attempt, ""),
                         rows->pdata[j]);
    }
    g_hash_table_iter_init(&iter, tasks);
    while (g_hash_table_iter_next(&iter, NULL, &alike))
        g_ptr_array_sort(alike, compare_figures);
    for (guint i = 0; i < kind->len; i++)
        judge_peer(scores, kind->pdata[i], kind, tasks);
    add_missing(scores, kind, runs);
}

static int compare_oddness(gconstpointer a, gconstpointer b)
{
    return ((const ClaHostScore *) b)->odd - ((const ClaHostScore *) a)->odd;
}

GArray *cla_outlier_hosts_find(const GPtrArray *runs, const GPtrArray *folds)
{
    GArray *scores = g_array_new(FALSE, FALSE, sizeof(ClaHostScore));
    g_autoptr(GPtrArray) peers = g_ptr_array_new_with_free_func(free_peer);
    g_autoptr(GHashTable) kinds = new_groups();

    if (cla_overlay_count_hosts(runs) < CLA_OUTLIER_LEAST_HOSTS)
        return scores;
    for (guint i = 0; i < runs->len; i++)
        add_peers(peers, runs->pdata[i], folds->pdata[i]);
    for (guint i = 0; i < peers->len; i++)
        add_to_group(kinds, name_kind(((Peer *) peers->pdata[i])->score.context), peers->pdata[i]);
    for (guint i = 0; i < peers->len; i++) {
        g_autofree char *name = name_kind(((Peer *) peers->pdata[i])->score.context);
        const GPtrArray *kind = g_hash_table_lookup(kinds, name);

        if (kind->pdata[0] == peers->pdata[i])
            judge_kind(scores, kind, runs);
    }
    g_array_sort(scores, compare_oddness);
    return scores;
}
