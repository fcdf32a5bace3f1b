#include "present/table/hosts.h"

#include "analysis/outlier-hosts.h"
#include "model/remote.h"
#include "present/text/hosts-text.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_LINES 24

/* The contexts of one kind that have no line of their own. */
typedef struct {
    const ClaHostScore *first;
    guint count;
    guint shared_failures; /* the most that one has */
    double slowest;
    double fastest;
} Rest;

static void add_device(ClaTable *table, const ClaHostScore *score)
{
    const ClaContext *context = score->context;

    cla_table_add(table, CLA_STYLE_PLAIN, score->missing ? "" : context->driver);
    cla_table_add(table, CLA_STYLE_PLAIN,
                  cla_remote_own_name(context->host, context->hardware_name));
}

static void add_score(ClaTable *table, const ClaHostScore *score)
{
    const ClaContext *context = score->context;

    cla_table_add(table, score->odd ? CLA_STYLE_STRONG : CLA_STYLE_PLAIN, score->host);
    cla_table_add(table, CLA_STYLE_PLAIN,
                  cla_remote_own_name(context->host, score->missing ? context->sdk : context->id));
    cla_table_take(table, CLA_STYLE_PLAIN,
                   score->figures ? g_strdup_printf("%.2f×", score->ratio) : g_strdup(""));
    cla_table_take(table, CLA_STYLE_ALARM, cla_host_score_explain(score));
    add_device(table, score);
}

static void add_to_rest(GArray *rests, const ClaHostScore *score)
{
    g_array_set_size(rests, MAX(rests->len, score->kind + 1));

    Rest *rest = &g_array_index(rests, Rest, score->kind);
    rest->first = rest->first ? rest->first : score;
    rest->count++;
    rest->shared_failures = MAX(rest->shared_failures, score->shared_failures);
    if (score->figures == 0)
        return;
    rest->slowest = rest->slowest > 0 ? MIN(rest->slowest, score->ratio) : score->ratio;
    rest->fastest = MAX(rest->fastest, score->ratio);
}

static char *describe_speeds(const Rest *rest)
{
    if (rest->fastest <= 0)
        return g_strdup("");
    if (round(100 * rest->slowest) == round(100 * rest->fastest))
        return g_strdup_printf("%.2f×", rest->fastest);
    return g_strdup_printf("%.2f–%.2f×", rest->slowest, rest->fastest);
}

static void add_rest(ClaTable *table, const Rest *rest)
{
    const ClaContext *context = rest->first->context;

    cla_table_take(table, CLA_STYLE_DIM,
                   g_strdup_printf(ngettext("%u device", "%u devices", rest->count), rest->count));
    cla_table_add(table, CLA_STYLE_PLAIN, cla_remote_own_name(context->host, context->sdk));
    cla_table_take(table, CLA_STYLE_PLAIN, describe_speeds(rest));
    cla_table_take(
        table, CLA_STYLE_ALARM,
        cla_host_score_explain(&(ClaHostScore){.shared_failures = rest->shared_failures}));
    add_device(table, rest->first);
}

ClaTable *cla_table_of_hosts(const GArray *host_scores)
{
    ClaTable *table = cla_table_new();
    g_autoptr(GArray) rests = g_array_new(FALSE, TRUE, sizeof(Rest));
    guint left_out = 0;
    gboolean timed = FALSE;

    cla_table_add_column(table, CLA_STYLE_PLAIN, _("Host"));
    cla_table_add_column(table, CLA_STYLE_PLAIN, _("Context"));
    cla_table_add_column(table, CLA_STYLE_NUMBER, _("Speed"));
    cla_table_add_column(table, CLA_STYLE_PLAIN, _("Finding"));
    cla_table_add_column(table, CLA_STYLE_PLAIN, _("Driver"));
    cla_table_add_column(table, CLA_STYLE_PLAIN, _("Hardware"));
    for (guint i = 0; i < host_scores->len; i++) {
        const ClaHostScore *score = &g_array_index(host_scores, ClaHostScore, i);

        timed |= score->figures > 0;
        if (host_scores->len > MAX_LINES && !score->odd)
            add_to_rest(rests, score);
        else if (i < MAX_LINES)
            add_score(table, score);
        else
            left_out++;
    }
    for (guint i = 0; i < rests->len; i++)
        if (g_array_index(rests, Rest, i).count > 0)
            add_rest(table, &g_array_index(rests, Rest, i));
    if (timed)
        cla_table_add_note(
            table, _("Speed"),
            _("The median over all figures, against the median host with that SDK and hardware."));

    g_autofree char *count = g_strdup_printf("%u", left_out);
    if (left_out > 0)
        cla_table_add_note(table, _("Devices that stand out less than these"), count);
    return table;
}
