#include "kinds/try/verdict.h"

#include "base/text.h"

/* One turn cannot show that an output stays the same. */
#define LEAST_TURNS 2

#define WENT_ON "%s The program went on, so it may have done that work without OpenCL."

static const ClaEntrant *get_entrant(const ClaLineUp *line_up, guint index)
{
    return line_up->entrants->pdata[index];
}

static gboolean has_finished(const ClaEntrant *entrant)
{
    return entrant->last && entrant->last->status == CLA_STATUS_OK;
}

static gboolean has_any_finished(const ClaLineUp *line_up)
{
    for (guint i = 0; i < line_up->entrants->len; i++)
        if (has_finished(get_entrant(line_up, i)))
            return TRUE;
    return FALSE;
}

/* A failure outside OpenCL counts against a context only where a control has passed. */
static gboolean excuse(ClaAttempt *verdict, const ClaLineUp *line_up, const ClaEntrant *entrant)
{
    const ClaAttempt *failure = entrant->last;
    gboolean crashed = failure->status == CLA_STATUS_CRASHED && entrant->has_launched;

    if (entrant->opencl_failed || crashed)
        return FALSE;
    if (line_up->workload ? entrant->has_launched || failure->status == CLA_STATUS_CRASHED
                          : has_any_finished(line_up))
        return FALSE;
    cla_attempt_fail(verdict, CLA_STATUS_SKIPPED, CLA_STAGE_NONE, "%s %s",
                     entrant->has_launched ? "No call to OpenCL failed." : "It launched no kernel.",
                     failure->detail);
    return TRUE;
}

static ClaSteadiness get_steadiness(const ClaEntrant *entrant, guint output)
{
    return entrant->turns < LEAST_TURNS
               ? CLA_UNSTEADY
               : g_array_index(entrant->steadinesses, ClaSteadiness, output);
}

static gboolean was_refused_more(const ClaLineUp *line_up, const ClaEntrant *entrant)
{
    for (guint i = 0; i < line_up->entrants->len; i++)
        if (has_finished(get_entrant(line_up, i)) &&
            get_entrant(line_up, i)->refusals < entrant->refusals)
            return TRUE;
    return FALSE;
}

static const char *name_output(const ClaLineUp *line_up, guint output)
{
    return output == 0 ? "Its standard output" : line_up->results[output - 1];
}

static char *find_difference(const ClaLineUp *line_up, const ClaEntrant *own,
                             const ClaEntrant *other)
{
    for (guint i = 0; i < own->outputs->len; i++) {
        if (MAX(get_steadiness(own, i), get_steadiness(other, i)) == CLA_UNSTEADY)
            continue;

        g_autofree char *name = cla_system_name_context(line_up->system, other->context);
        g_autofree char *difference = cla_outputs_compare(
            own->outputs->pdata[i], other->outputs->pdata[i], &line_up->leeways[i]);
        if (difference)
            return g_strdup_printf("%s differs from that under %s. %s", name_output(line_up, i),
                                   name, difference);
    }
    return NULL;
}

/* Why its outputs could not bear it out, even if they were another's too; or NULL. Beside named
 * files, standard output may vary. */
static char *find_doubt(const ClaLineUp *line_up, const ClaEntrant *entrant)
{
    gsize size = 0;

    if (entrant->turns < LEAST_TURNS)
        return g_strdup("It had only one turn.");
    if (entrant->refusals > 0)
        return g_strdup_printf(WENT_ON, entrant->refusal);
    for (guint i = *line_up->results ? 1 : 0; i < entrant->outputs->len; i++) {
        if (get_steadiness(entrant, i) != CLA_STEADY || line_up->leeways[i].varying)
            return g_strdup_printf("%s changes from turn to turn under one SDK%s.",
                                   name_output(line_up, i),
                                   i == 0 ? "; name a file of results" : "");
        size += g_bytes_get_size(entrant->outputs->pdata[i]);
    }
    return size > 0 ? NULL : g_strdup("It gives nothing to compare; name a file of results.");
}

static gboolean can_bear_out(const ClaLineUp *line_up, const ClaEntrant *other)
{
    g_autofree char *doubt = find_doubt(line_up, other);

    return doubt == NULL;
}

static void compare_with_others(ClaAttempt *verdict, const ClaLineUp *line_up,
                                const ClaEntrant *entrant)
{
    g_autofree char *doubt = find_doubt(line_up, entrant);
    g_autofree char *difference = NULL;
    g_auto(GStrv) alike = g_new0(char *, 1);
    g_autoptr(GString) text = g_string_new(NULL);

    for (guint i = 0; i < line_up->entrants->len; i++) {
        const ClaEntrant *other = get_entrant(line_up, i);

        if (other == entrant || !has_finished(other) || was_refused_more(line_up, other))
            continue;

        g_autofree char *found = find_difference(line_up, entrant, other);
        g_autofree char *name = cla_system_name_context(line_up->system, other->context);
        if (!found && !doubt && can_bear_out(line_up, other))
            cla_text_append(&alike, name);
        if (!difference)
            difference = g_steal_pointer(&found);
    }

    g_autofree char *list = g_strjoinv(", ", alike);
    if (difference)
        cla_text_add_sentence(text, "%s", difference);
    if (*alike)
        cla_text_add_sentence(text, "Its outputs agree with those under %s.", list);
    if (text->len == 0)
        g_string_assign(text, doubt ? doubt : "No other context has outputs to hold it against.");
    cla_text_take(&verdict->detail, cla_text_line(text->str));
    if (difference || !*alike)
        verdict->flags = CLA_FLAG_UNCHECKED | (difference ? CLA_FLAG_DIFFERS : 0);
}

/* A program's kernels may differ from its CPU path by themselves, unless an SDK shows otherwise. */
static void hold_against_reference(ClaAttempt *verdict, const ClaLineUp *line_up,
                                   const ClaEntrant *entrant)
{
    gboolean attainable = line_up->workload->check != NULL;

    if (!entrant->deviation)
        return;
    for (guint i = 0; i < line_up->entrants->len; i++)
        attainable |= has_finished(get_entrant(line_up, i)) && !get_entrant(line_up, i)->deviation;
    cla_attempt_fail(verdict, attainable ? CLA_STATUS_WRONG : CLA_STATUS_OK,
                     attainable ? CLA_STAGE_VERIFY : CLA_STAGE_NONE, "%s", entrant->deviation);
    verdict->flags = attainable ? 0 : CLA_FLAG_UNCHECKED | CLA_FLAG_DIFFERS;
}

gboolean cla_verdict_reach(ClaAttempt *verdict, const ClaLineUp *line_up, const ClaEntrant *entrant)
{
    const ClaAttempt *last = entrant->last;

    if (!last || last->status == CLA_STATUS_CANCELLED)
        return FALSE;
    verdict->launches = last->launches;
    if (cla_status_is_misbehaviour(last->status))
        return excuse(verdict, line_up, entrant);
    /* This outweighs the turns that were ok. */
    if (last->status == CLA_STATUS_SKIPPED) {
        cla_attempt_fail(verdict, last->status, last->stage, "%s", last->detail);
        return TRUE;
    }
    if (line_up->workload) {
        hold_against_reference(verdict, line_up, entrant);
        return TRUE;
    }
    if (was_refused_more(line_up, entrant))
        cla_attempt_fail(verdict, CLA_STATUS_SKIPPED, CLA_STAGE_NONE, WENT_ON, entrant->refusal);
    else
        compare_with_others(verdict, line_up, entrant);
    return TRUE;
}
