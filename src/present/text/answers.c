#include "present/text/answers.h"

#include "analysis/causes.h"
#include "base/text.h"
#include "present/text/comparison-text.h"
#include "present/text/health-text.h"

#include <glib/gi18n.h>

const char *cla_answers_title(const ClaOverview *overview)
{
    return overview->hardware ? cla_overview_score(overview, 0)->context->hardware_name
                              : _("All devices, each with its best SDK");
}

char *cla_answers_name(const ClaOverview *overview, const ClaContext *context)
{
    guint namesakes = 0;

    if (overview->hardware)
        return g_strdup(context->label);
    for (guint i = 0; i < overview->scores->len; i++)
        namesakes += g_str_equal(cla_overview_score(overview, i)->context->hardware_name,
                                 context->hardware_name);
    return namesakes > 1 ? g_strdup_printf("%s (%s)", context->hardware_name, context->hardware)
                         : g_strdup(context->hardware_name);
}

/* Takes @text. */
static void add(GArray *answers, ClaAnswerKind kind, const ClaRow *row, char *text)
{
    g_array_append_vals(answers, &(ClaAnswer){kind, text, row}, 1);
}

static void name_leader(GArray *answers, const ClaOverview *overview)
{
    g_autofree char *first = cla_answers_name(overview, overview->leader->context);
    g_autofree char *second = cla_answers_name(overview, overview->runner_up->context);
    g_autofree char *ratio = cla_ratio_describe(overview->lead);
    const char *format = overview->hardware ? _("Use %s: overall it is %s as fast as %s.")
                                            : _("Overall, %s is %s as fast as %s.");

    add(answers, CLA_ANSWER_ADVICE, NULL,
        overview->lead.change == CLA_SPEED_CLOSE
            ? g_strdup_printf(_("Overall, %s and %s are too close to call: %s."), first, second,
                              ratio)
            : g_strdup_printf(format, first, ratio, second));
}

static void advise(GArray *answers, const ClaOverview *overview)
{
    const ClaContext *sound = NULL;
    guint failed = 0;

    for (guint i = 0; i < overview->scores->len; i++) {
        const ClaScore *score = cla_overview_score(overview, i);

        failed += score->failed;
        sound = score->scored ? score->context : sound;
    }
    if (overview->leader)
        name_leader(answers, overview);
    else if (sound && failed > 0 && failed + 1 == overview->scores->len)
        add(answers, CLA_ANSWER_ADVICE, NULL,
            g_strdup_printf(_("Use %s: it is the only SDK here that did not misbehave."),
                            sound->label));
}

static void list_shortfalls(GArray *answers, const ClaHealth *health)
{
    g_autofree char *counters = cla_health_summarise_counters(health);

    if (health->faulty)
        add(answers, CLA_ANSWER_SHORTFALL, NULL,
            g_strjoin(": ", health->context->label, counters, NULL));
    for (guint i = 0; i < health->checks->len; i++) {
        const ClaHealthCheck *check = &g_array_index(health->checks, ClaHealthCheck, i);
        g_autofree char *summary = cla_health_check_summarise(check);

        if (check->verdict == CLA_HEALTH_LOW)
            add(answers, CLA_ANSWER_SHORTFALL, check->row,
                g_strjoin(": ", health->context->label, summary, NULL));
    }
}

/* "PoCL 3.1 (arithmetic 96%, memory 90%)", so that it is plain what has been judged. NULL for a
 * context that cannot be judged since it misbehaved, which has a sentence of its own. */
static char *name_with_shares(const ClaHealth *health)
{
    g_autoptr(GString) shares = g_string_new(NULL);

    for (guint i = 0; i < health->checks->len; i++) {
        const ClaHealthCheck *check = &g_array_index(health->checks, ClaHealthCheck, i);

        if (cla_status_is_misbehaviour(check->row->status))
            return NULL;
        if (health->verdict == CLA_HEALTH_GOOD && check->verdict == CLA_HEALTH_GOOD)
            g_string_append_printf(shares, "%s%s %.0f%%", shares->len ? ", " : "", _(check->word),
                                   100 * check->share);
    }
    return shares->len ? g_strdup_printf("%s (%s)", health->context->label, shares->str)
                       : g_strdup(health->context->label);
}

/* The contexts that have @verdict share a sentence, but each shortfall gets its own. */
static void judge_speed(GArray *answers, const GPtrArray *all, const char *hardware,
                        ClaHealthVerdict verdict)
{
    g_auto(GStrv) names = g_new0(char *, 1);

    for (guint i = 0; i < all->len; i++) {
        const ClaHealth *health = all->pdata[i];

        if (health->verdict != verdict || !g_str_equal(health->context->hardware, hardware))
            continue;

        g_autofree char *name = name_with_shares(health);

        if (name)
            cla_text_append(&names, name);
        list_shortfalls(answers, health);
    }

    g_autofree char *list = g_strjoinv(", ", names);
    if (*list && verdict == CLA_HEALTH_GOOD)
        add(answers, CLA_ANSWER_GOOD, NULL,
            g_strdup_printf(_("As fast as it should be: %s."), list));
    else if (*list && verdict == CLA_HEALTH_UNKNOWN)
        add(answers, CLA_ANSWER_REMARK, NULL,
            g_strdup_printf(_("Its speed cannot be judged: %s."), list));
}

static void list_failures(GArray *answers, const GPtrArray *all, const ClaContext *context)
{
    g_auto(GStrv) statuses = g_new0(char *, 1);
    const ClaRow *row = NULL;
    guint causes = 0;
    guint failures = 0;

    for (guint i = 0; i < all->len; i++) {
        const ClaCause *cause = all->pdata[i];

        if (cause->row->context != context)
            continue;
        row = cause->row;
        causes++;
        failures += 1 + cause->others->len;
        cla_text_append_once(&statuses, cla_status_label(row->status));
    }
    if (!row)
        return;

    g_autofree char *job = cla_row_describe(row);
    g_autofree char *list = g_strjoinv(", ", statuses);
    GString *text = g_string_new(NULL);
    if (failures == 1) {
        cla_text_add_sentence(text, _("%s misbehaves in %s: %s."), context->label, job, list);
    } else {
        cla_text_add_sentence(text,
                              ngettext("%s misbehaves in %u result: %s.",
                                       "%s misbehaves in %u results: %s.", failures),
                              context->label, failures, list);
        cla_text_add_sentence(
            text, ngettext("They look like %u cause.", "They look like %u causes.", causes),
            causes);
    }
    add(answers, CLA_ANSWER_FAILURE, causes == 1 ? row : NULL, g_string_free(text, FALSE));
}

static void mention_disturbance(GArray *answers, const ClaOverview *overview, const GPtrArray *rows)
{
    guint count = 0;

    for (guint i = 0; i < rows->len; i++) {
        const ClaRow *row = rows->pdata[i];

        count += cla_row_is_timed(row) && (row->flags & CLA_FLAG_DISTURBED) && row->context &&
                 g_str_equal(row->context->hardware, overview->hardware);
    }
    if (count > 0)
        add(answers, CLA_ANSWER_REMARK, NULL,
            g_strdup_printf(ngettext("Other programs disturbed %u figure.",
                                     "Other programs disturbed %u figures.", count),
                            count));
}

static void clear_answer(gpointer answer)
{
    g_free(((ClaAnswer *) answer)->text);
}

GArray *cla_answers_new(const ClaAnalysis *analysis, const ClaOverview *overview)
{
    GArray *answers = g_array_new(FALSE, FALSE, sizeof(ClaAnswer));

    g_array_set_clear_func(answers, clear_answer);
    advise(answers, overview);
    if (!overview->hardware)
        return answers;
    judge_speed(answers, analysis->health, overview->hardware, CLA_HEALTH_GOOD);
    judge_speed(answers, analysis->health, overview->hardware, CLA_HEALTH_LOW);
    for (guint i = 0; i < overview->scores->len; i++)
        list_failures(answers, analysis->causes, cla_overview_score(overview, i)->context);
    judge_speed(answers, analysis->health, overview->hardware, CLA_HEALTH_UNKNOWN);
    mention_disturbance(answers, overview, analysis->rows);
    return answers;
}
