#include "app/outcome.h"

#include "core/formats.h"

ClaOutcome *cla_outcome_new(const ClaRun *run)
{
    ClaOutcome *outcome = g_rc_box_new(ClaOutcome);

    outcome->run = cla_record_ref(run);
    outcome->rows = cla_rows_fold(run);
    outcome->topics = cla_topics_new(outcome->rows);
    outcome->rankings = cla_formats_rank(outcome->rows);
    outcome->failures = g_ptr_array_new();
    for (guint i = 0; i < outcome->rows->len; i++)
        if (cla_status_is_misbehaviour(((ClaRow *) outcome->rows->pdata[i])->status))
            g_ptr_array_add(outcome->failures, outcome->rows->pdata[i]);
    return outcome;
}

static void clear(gpointer data)
{
    ClaOutcome *outcome = data;

    g_ptr_array_unref(outcome->failures);
    g_ptr_array_unref(outcome->rankings);
    g_ptr_array_unref(outcome->topics);
    g_ptr_array_unref(outcome->rows);
    cla_record_unref(outcome->run);
}

void cla_outcome_unref(ClaOutcome *outcome)
{
    g_rc_box_release_full(outcome, clear);
}

void cla_outcome_set(ClaOutcome **field, ClaOutcome *outcome)
{
    if (outcome)
        g_rc_box_acquire(outcome);
    g_clear_pointer(field, cla_outcome_unref);
    *field = outcome;
}
