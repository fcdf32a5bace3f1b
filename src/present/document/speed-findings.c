#include "present/document/speed-findings.h"

#include "analysis/health.h"
#include "base/text.h"
#include "present/text/caption.h"
#include "present/text/health-text.h"
#include "present/text/hosts-text.h"

#include <glib/gi18n.h>

static const ClaHealthCheck *check_at(const ClaHealth *health, guint index)
{
    return &g_array_index(health->checks, ClaHealthCheck, index);
}

static char *name_context(const ClaDocument *document, const ClaHealth *health,
                          const char *hardware)
{
    return hardware
               ? g_strdup(health->context->label)
               : cla_caption_subject(document->analysis->run->system, check_at(health, 0)->row);
}

/* That has a finding of its own. */
static gboolean misbehaved(const ClaHealth *health)
{
    for (guint i = 0; i < health->checks->len; i++)
        if (cla_status_is_misbehaviour(check_at(health, i)->row->status))
            return TRUE;
    return FALSE;
}

static GPtrArray *select_health(const ClaDocument *document, const char *hardware,
                                ClaHealthVerdict verdict)
{
    const GPtrArray *all = document->analysis->all_health;
    GPtrArray *selected = g_ptr_array_new();

    for (guint i = 0; i < all->len; i++) {
        ClaHealth *health = all->pdata[i];

        if (health->verdict == verdict && (verdict == CLA_HEALTH_LOW || !misbehaved(health)) &&
            (!hardware || g_str_equal(health->context->hardware, hardware)))
            g_ptr_array_add(selected, health);
    }
    return selected;
}

/* "PoCL 3.1 (arithmetic, memory)", so that it is plain what has been judged. */
static char *name_with_checks(const char *name, const ClaHealth *health)
{
    g_autoptr(GString) words = g_string_new(NULL);

    for (guint i = 0; i < health->checks->len; i++)
        if (health->verdict == CLA_HEALTH_GOOD && check_at(health, i)->verdict == CLA_HEALTH_GOOD)
            g_string_append_printf(words, "%s%s", words->len ? ", " : "",
                                   _(check_at(health, i)->word));
    return words->len ? g_strdup_printf("%s (%s)", name, words->str) : g_strdup(name);
}

/* The contexts of the ClaHealth items in @all share a sentence, which @format gives. */
static void add_list(ClaDocument *document, const char *hardware, const GPtrArray *all,
                     ClaSeverity severity, const char *format, const char *reason)
{
    g_auto(GStrv) names = g_new0(char *, all->len + 1);

    for (guint i = 0; i < all->len; i++) {
        g_autofree char *name =
            i < CLA_MOST_NAMED ? name_context(document, all->pdata[i], hardware) : g_strdup("");

        names[i] = hardware ? name_with_checks(name, all->pdata[i]) : g_steal_pointer(&name);
    }

    g_autofree char *list =
        all->len > CLA_MOST_NAMED && !hardware
            ? g_strdup_printf(ngettext("%u device", "%u devices", all->len), all->len)
            : cla_hosts_abridge(names);
    if (all->len > 0)
        cla_document_add_finding(document, severity, format, list, reason)->context =
            all->len == 1 ? ((const ClaHealth *) all->pdata[0])->context->id : "";
}

/* What left the first check that was tried in vain without a verdict, or else why none was tried.
 */
static const char *find_doubt(const ClaHealth *health)
{
    for (guint i = 0; i < health->checks->len; i++) {
        const ClaHealthCheck *check = check_at(health, i);

        if (*check->doubt || !cla_row_is_credible(check->row))
            return *check->doubt ? check->doubt : check->basis;
    }
    return check_at(health, 0)->basis;
}

/* A sentence for each reason. */
static void add_doubts(ClaDocument *document, const char *hardware)
{
    g_autoptr(GPtrArray) left = select_health(document, hardware, CLA_HEALTH_UNKNOWN);

    while (left->len > 0) {
        const char *reason = find_doubt(left->pdata[0]);
        g_autoptr(GPtrArray) alike = g_ptr_array_new();

        for (guint i = left->len; i-- > 0;)
            if (g_str_equal(find_doubt(left->pdata[i]), reason))
                g_ptr_array_insert(alike, 0, g_ptr_array_steal_index(left, i));
        add_list(document, hardware, alike, CLA_SEVERITY_NOTE, _("No verdict on speed for %s. %s"),
                 reason);
    }
}

/* @health's check called @name, if that is low; or NULL. */
static const ClaHealthCheck *find_low(const ClaHealth *health, const char *name)
{
    for (guint i = 0; i < health->checks->len; i++)
        if (g_str_equal(check_at(health, i)->name, name) &&
            check_at(health, i)->verdict == CLA_HEALTH_LOW)
            return check_at(health, i);
    return NULL;
}

/* The fastest of the checks called @name, if @hardware has several SDKs and all are low in it. */
static const ClaHealthCheck *find_common_shortfall(const ClaDocument *document,
                                                   const char *hardware, const char *name)
{
    const GPtrArray *all = document->analysis->all_health;
    const ClaHealthCheck *fastest = NULL;
    guint count = 0;

    for (guint i = 0; hardware && i < all->len; i++) {
        const ClaHealth *health = all->pdata[i];

        if (!g_str_equal(health->context->hardware, hardware))
            continue;

        const ClaHealthCheck *check = find_low(health, name);
        if (!check)
            return NULL;
        if (!fastest || check->share > fastest->share)
            fastest = check;
        count++;
    }
    return count > 1 ? fastest : NULL;
}

/* What falls short under every SDK is the hardware's, and is said once. */
static void add_common_shortfalls(ClaDocument *document, const char *hardware, ClaEffect effect)
{
    g_autoptr(GPtrArray) low = select_health(document, hardware, CLA_HEALTH_LOW);
    const ClaHealth *first = low->len > 0 ? low->pdata[0] : NULL;

    for (guint i = 0; first && i < first->checks->len; i++) {
        const ClaHealthCheck *check =
            find_common_shortfall(document, hardware, check_at(first, i)->name);

        if (!check)
            continue;

        g_autofree char *summary = cla_health_check_summarise(check);
        ClaFinding *finding = cla_document_add_finding(
            document, effect == CLA_EFFECT_FAILED ? CLA_SEVERITY_PROBLEM : CLA_SEVERITY_WARNING,
            cla_context_is_card(first->context)
                ? _("This card falls short under every SDK. At best, under %s: %s")
                : _("This processor falls short under every SDK. At best, under %s: %s"),
            check->row->context->label, summary);

        finding->action = CLA_ACTION_SHOW_FIGURE;
        finding->row = check->row;
    }
}

/* Whether the hardware's finding says all that there is to say of @check. */
static gboolean is_said(const ClaDocument *document, const char *hardware,
                        const ClaHealthCheck *check)
{
    return !check->behind && find_common_shortfall(document, hardware, check->name);
}

/* Why @health is low or unknown, in the words of the checks that make it so. Empty if that has been
 * said. */
static char *explain(const ClaDocument *document, const char *hardware, const ClaHealth *health,
                     const ClaRow **row)
{
    g_autofree char *counters = cla_health_summarise_counters(health);
    GString *text = g_string_new(health->faulty ? counters : NULL);

    for (guint i = 0; i < health->checks->len; i++) {
        const ClaHealthCheck *check = check_at(health, i);
        g_autofree char *summary = cla_health_check_summarise(check);

        if (check->verdict != health->verdict || is_said(document, hardware, check))
            continue;
        cla_text_add_sentence(text, "%s", summary);
        *row = *row ? *row : check->row;
    }
    return g_string_free(text, FALSE);
}

/* "arithmetic 7%, memory 18%", if all that is amiss is that another SDK does better; or NULL. */
static char *list_lags(const ClaDocument *document, const char *hardware, const ClaHealth *health)
{
    g_autoptr(GString) lags = g_string_new(NULL);

    for (guint i = 0; i < health->checks->len; i++) {
        const ClaHealthCheck *check = check_at(health, i);
        g_autofree char *percentage = cla_health_percentage(check->share);

        if (check->behind)
            g_string_append_printf(lags, "%s%s %s%%", lags->len ? ", " : "", _(check->word),
                                   percentage);
        else if (check->verdict == CLA_HEALTH_LOW && !is_said(document, hardware, check))
            return NULL;
    }
    return lags->len && !health->faulty ? g_strdup(lags->str) : NULL;
}

/* Each context that has @verdict gets its own. */
static void add_each(ClaDocument *document, const char *hardware, ClaHealthVerdict verdict,
                     ClaEffect effect)
{
    g_autoptr(GPtrArray) all = select_health(document, hardware, verdict);
    ClaSeverity severity =
        effect == CLA_EFFECT_FAILED ? CLA_SEVERITY_PROBLEM : CLA_SEVERITY_WARNING;
    gboolean low = verdict == CLA_HEALTH_LOW;

    for (guint i = 0; i < MIN(all->len, CLA_MOST_NAMED); i++) {
        const ClaHealth *health = all->pdata[i];
        const ClaRow *row = NULL;
        g_autofree char *name = name_context(document, health, hardware);
        g_autofree char *reason = explain(document, hardware, health, &row);

        if (!*reason)
            continue;

        g_autofree char *lags =
            effect == CLA_EFFECT_NONE ? list_lags(document, hardware, health) : NULL;
        const char *format = low ? "%s: %s" : _("%s cannot be judged. %s");
        ClaFinding *finding = cla_document_add_finding(
            document, severity,
            lags ? _("%s reaches only part of what this hardware should: %s.") : format, name,
            lags ? lags : reason);

        finding->effect = effect;
        finding->context = health->context->id;
        finding->action = row ? CLA_ACTION_SHOW_FIGURE : CLA_ACTION_NONE;
        finding->row = row;
    }
    if (all->len > CLA_MOST_NAMED)
        cla_document_add_finding(document, severity,
                                 low ? _("Further contexts that fall short: %u.")
                                     : _("Further contexts that cannot be judged: %u."),
                                 all->len - CLA_MOST_NAMED);
}

/* What holds sound hardware back by design. Its SDKs share that. */
static void add_notes(ClaDocument *document, const GPtrArray *all)
{
    g_autoptr(GHashTable) said = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < all->len; i++) {
        const ClaHealth *health = all->pdata[i];

        for (guint j = 0; j < health->checks->len; j++)
            if (*check_at(health, j)->note && g_hash_table_add(said, check_at(health, j)->note))
                cla_document_add_finding(document, CLA_SEVERITY_NOTE, "%s",
                                         check_at(health, j)->note)
                    ->context = health->context->id;
    }
}

/* One SDK that reaches the yardstick shows that the hardware can. It is the one with most checks.
 */
static void add_praise(ClaDocument *document, const GPtrArray *good)
{
    const ClaHealth *fullest = good->pdata[0];

    for (guint i = 1; i < good->len; i++)
        if (((const ClaHealth *) good->pdata[i])->checks->len > fullest->checks->len)
            fullest = good->pdata[i];

    g_autofree char *claim = name_with_checks(cla_context_is_card(fullest->context)
                                                  ? _("This card is as fast as it should be")
                                                  : _("This processor is as fast as it should be"),
                                              fullest);
    cla_document_add_finding(document, CLA_SEVERITY_GOOD, "%s.", claim)->context =
        good->len == 1 ? fullest->context->id : "";
}

void cla_speed_findings_add(ClaDocument *document, const char *hardware)
{
    gboolean demanded = cla_plan_kind(document->analysis->run->plan)->demands_health;
    g_autoptr(GPtrArray) good = select_health(document, hardware, CLA_HEALTH_GOOD);
    GArray *findings =
        ((ClaSection *) document->sections->pdata[document->sections->len - 1])->findings;
    gboolean praised = hardware && good->len > 0;
    ClaEffect shortfall = demanded ? CLA_EFFECT_FAILED : CLA_EFFECT_NONE;
    guint first = findings->len;

    if (praised)
        add_praise(document, good);
    else
        add_list(document, hardware, good, CLA_SEVERITY_GOOD, _("As fast as it should be: %s."),
                 NULL);
    add_notes(document, good);
    if (demanded)
        add_each(document, hardware, CLA_HEALTH_UNKNOWN, CLA_EFFECT_UNJUDGED);
    else if (!praised)
        add_doubts(document, hardware);
    add_common_shortfalls(document, hardware, shortfall);
    add_each(document, hardware, CLA_HEALTH_LOW, shortfall);
    if (hardware && findings->len > first)
        g_array_index(findings, ClaFinding, first).leads = TRUE;
}

/* Takes @text. The SDKs of one piece of hardware share a yardstick, which is said once. */
static void add_once(ClaDocument *document, GHashTable *said, const ClaHealth *health, char *text)
{
    g_autofree char *own = text;
    char *item = document->analysis->overviews->len > 1
                     ? g_strjoin(": ", health->context->hardware_name, own, NULL)
                     : g_strdup(own);

    if (g_hash_table_add(said, item) && *own)
        cla_document_add_item(document, "%s", item);
}

void cla_speed_section_add_basis(ClaDocument *document, ClaDepth depth)
{
    const GPtrArray *all = document->analysis->health;
    g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    if (!cla_document_begin(document, depth, _("What the hardware should reach")))
        return;
    for (guint i = 0; i < all->len; i++) {
        const ClaHealth *health = all->pdata[i];

        for (guint j = 0; j < health->checks->len; j++)
            add_once(document, said, health, cla_health_check_describe_basis(check_at(health, j)));
        add_once(document, said, health, cla_health_describe_counters(health));
    }
}
