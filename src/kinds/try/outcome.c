#include "kinds/try/outcome.h"

#include "base/text.h"
#include "engine/supervisor/missing-tool.h"
#include "model/error-name.h"
#include "model/spent.h"

#include <string.h>

#define MAX_LOG_CHARACTERS 4000
#define ENTRIES (CLA_METER_KERNELS + 2)

typedef struct {
    const ClaMeterEntry *entry;
    ClaSpentOn on;
    ClaStage stage;
} Part;

static Part get_part(const ClaTurn *turn, guint index)
{
    if (index < CLA_METER_KERNELS)
        return (Part){&turn->meter->kernels[index], CLA_SPENT_KERNEL, CLA_STAGE_LAUNCH};
    if (index == CLA_METER_KERNELS)
        return (Part){&turn->meter->building, CLA_SPENT_BUILDING, CLA_STAGE_BUILD};
    return (Part){&turn->meter->transfers, CLA_SPENT_TRANSFERS, CLA_STAGE_ALLOCATE};
}

/* The program may have written anything there. */
static char *read_name(const ClaMeterEntry *entry)
{
    g_autofree char *name = g_strndup(entry->name, sizeof entry->name);

    return cla_text_line(name);
}

static char *describe_part(Part part)
{
    g_autofree char *name = read_name(part.entry);

    if (part.on == CLA_SPENT_KERNEL)
        return g_strconcat("the kernel ", name, NULL);
    return g_strdup(part.on == CLA_SPENT_BUILDING ? "a build" : "a transfer or an allocation");
}

static gint64 count_launches(const ClaTurn *turn)
{
    guint64 count = 0;

    for (guint i = 0; i < CLA_METER_KERNELS; i++)
        count += turn->meter->kernels[i].count;
    return (gint64) MIN(count, G_MAXINT64);
}

/* The first with calls that have failed, or else with calls that never ended; or one with no entry.
 */
static Part find_part(const ClaTurn *turn, gboolean failed)
{
    for (guint i = 0; i < ENTRIES; i++) {
        Part part = get_part(turn, i);

        if ((failed ? part.entry->failures : part.entry->pending) > 0)
            return part;
    }
    return (Part){0};
}

static char *describe_refusal(const ClaTurn *turn, Part part)
{
    int code = part.entry->error;
    g_autofree char *what = describe_part(part);
    g_autofree char *written = g_strndup(turn->meter->build_error, sizeof turn->meter->build_error);
    g_autofree char *said = cla_text_line(written);
    GString *text = g_string_new(NULL);

    g_string_printf(text, "OpenCL gave %s (%d) for %s.", cla_error_name_find(code), code, what);
    if (part.on == CLA_SPENT_BUILDING && *said)
        cla_text_add_sentence(text, "The compiler said: “%s”.", said);
    return g_string_free(text, FALSE);
}

guint cla_outcome_count_refusals(const ClaTurn *turn, char **sentence)
{
    Part part = find_part(turn, TRUE);
    guint count = 0;

    for (guint i = 0; i < ENTRIES; i++)
        count += get_part(turn, i).entry->failures;
    if (part.entry)
        *sentence = describe_refusal(turn, part);
    return count;
}

static const char *find_missing(const ClaTurn *turn, char *const *results)
{
    for (guint i = 1; i < turn->outputs->len; i++)
        if (!turn->outputs->pdata[i])
            return results[i - 1];
    return NULL;
}

static gboolean has_ended_well(const ClaTurn *turn, const ClaWorkload *workload)
{
    return turn->end == CLA_TURN_EXITED && turn->code == (workload ? workload->exit_status : 0);
}

gboolean cla_outcome_has_finished(const ClaTurn *turn, const ClaWorkload *workload)
{
    return has_ended_well(turn, workload) && !g_ptr_array_find(turn->outputs, NULL, NULL);
}

static char *describe_end(const ClaTurn *turn, const ClaTurnSetup *setup,
                          const ClaWorkload *workload)
{
    const char *signal = turn->end == CLA_TURN_SIGNALLED ? sigabbrev_np(turn->code) : NULL;

    if (signal)
        return g_strdup_printf("It was ended by SIG%s", signal);
    if (turn->end == CLA_TURN_SIGNALLED)
        return g_strdup_printf("It was ended by signal %d", turn->code);
    if (turn->end == CLA_TURN_HUNG)
        return g_strdup_printf("It was ended after %.0f s with no new call to OpenCL",
                               setup->deadline);
    if (turn->end == CLA_TURN_FLOODED)
        return g_strdup_printf("It was ended once it had printed %d MiB",
                               CLA_TURN_MOST_PRINTED_MIB);
    if (has_ended_well(turn, workload))
        return g_strdup_printf("It did not write %s", find_missing(turn, setup->results));
    return g_strdup_printf("It exited with %d", turn->code);
}

static ClaStatus choose_status(const ClaTurn *turn, Part pending, Part refused)
{
    if (turn->end == CLA_TURN_HUNG)
        return CLA_STATUS_TIMEOUT;
    if (turn->end == CLA_TURN_SIGNALLED || pending.entry)
        return CLA_STATUS_CRASHED;
    return refused.stage == CLA_STAGE_BUILD ? CLA_STATUS_BUILD_FAILED : CLA_STATUS_ERROR;
}

static void describe_failure(ClaAttempt *attempt, const ClaTurn *turn, const ClaTurnSetup *setup,
                             const ClaWorkload *workload)
{
    Part pending = find_part(turn, FALSE);
    Part refused = find_part(turn, TRUE);
    g_autofree char *end = describe_end(turn, setup, workload);
    g_autofree char *place = pending.entry ? describe_part(pending) : NULL;
    g_autofree char *refusal = NULL;
    g_autoptr(GString) text = g_string_new(end);

    /* Where commands are not waited for, a call may be held up by an earlier one. */
    if (place && (setup->waits || pending.on == CLA_SPENT_BUILDING))
        g_string_append_printf(text, ", in %s", place);
    g_string_append_c(text, '.');
    if (cla_outcome_count_refusals(turn, &refusal) > 0)
        cla_text_add_sentence(text, "%s", refusal);
    if (*turn->last_words)
        cla_text_add_sentence(text, "It said: “%s”", turn->last_words);
    cla_attempt_fail(attempt, choose_status(turn, pending, refused),
                     pending.entry ? pending.stage : refused.stage, "%s", text->str);
}

void cla_outcome_judge(ClaAttempt *attempt, const ClaTurn *turn, const ClaTurnSetup *setup,
                       const ClaWorkload *workload)
{
    g_autofree char *refusal = NULL;
    gboolean finished = cla_outcome_has_finished(turn, workload);
    const ClaMissingTool *tool = finished ? NULL : cla_missing_tool_find(turn->printed);

    attempt->launches = count_launches(turn);
    cla_outcome_count_refusals(turn, &refusal);
    if (turn->end == CLA_TURN_CANCELLED)
        cla_attempt_fail(attempt, CLA_STATUS_CANCELLED, CLA_STAGE_NONE, "%s", "");
    else if (tool)
        cla_attempt_fail(attempt, CLA_STATUS_SKIPPED, CLA_STAGE_NONE, "%s", tool->text);
    else if (!finished)
        describe_failure(attempt, turn, setup, workload);
    else if (!turn->meter->loaded)
        cla_attempt_fail(attempt, CLA_STATUS_SKIPPED, CLA_STAGE_NONE,
                         "No call to OpenCL was seen: it made none, or has a loader that takes no "
                         "layers.");
    else if (attempt->launches == 0)
        cla_attempt_fail(attempt, CLA_STATUS_SKIPPED, find_part(turn, TRUE).stage,
                         "It launched no kernel, so it did its work without OpenCL. %s",
                         refusal ? refusal : "");
    if (attempt->status != CLA_STATUS_OK)
        cla_text_take(&attempt->log, cla_text_shorten(turn->printed, MAX_LOG_CHARACTERS));
}

void cla_outcome_add_parts(ClaAttempt *attempt, const ClaTurn *turn)
{
    g_ptr_array_add(attempt->spent, cla_spent_new_on(CLA_SPENT_WHOLE, turn->seconds));
    for (guint i = 0; i < ENTRIES; i++) {
        Part part = get_part(turn, i);

        if (part.entry->count == 0)
            continue;

        ClaSpent *spent = cla_spent_new_on(part.on, (double) part.entry->nanoseconds / 1e9);

        cla_text_take(&spent->name, read_name(part.entry));
        spent->count = (gint64) MIN(part.entry->count, G_MAXINT64);
        g_ptr_array_add(attempt->spent, spent);
    }
}
