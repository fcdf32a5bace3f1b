#include "worker/tally.h"

/* As in prelude.cl: witnesses count back from the last group, and the first has the place after
 * theirs. */
#define WITNESSES 64
#define FIRST_GROUP WITNESSES
#define PLACES (WITNESSES + 1)

struct ClaTally {
    ClaBuffer *buffer;
    const guint32 *requested; /* where the last request is to arrive */
    guint32 expected[PLACES];
};

ClaTally *cla_tally_get(ClaTask *task)
{
    if (task->tally)
        return task->tally;

    ClaTally *tally = task->tally = cla_task_array(task, ClaTally, 1);
    tally->buffer = cla_buffer_new(task, CLA_ELEMENT_UINT, PLACES, 0);
    cla_buffer_write(task, tally->buffer, 0, PLACES, tally->expected);
    return tally;
}

const ClaBuffer *cla_tally_buffer(const ClaTally *tally)
{
    return tally->buffer;
}

guint cla_tally_shift(gsize groups)
{
    return groups > WITNESSES ? g_bit_storage((groups - 1) / WITNESSES) : 0;
}

void cla_tally_expect(ClaTally *tally, gsize groups, guint launches)
{
    guint shift = cla_tally_shift(groups);

    for (gsize place = 0; place < WITNESSES; place++)
        if ((place << shift) + place % ((gsize) 1 << shift) < groups)
            tally->expected[place] += launches;
    tally->expected[FIRST_GROUP] += launches;
}

void cla_tally_request(ClaTask *task)
{
    if (task->tally)
        task->tally->requested = cla_buffer_enqueue_staged_read(task, task->tally->buffer);
}

/* The first place at which @counts is off, or PLACES. */
static guint find_miscount(const ClaTally *tally, const guint32 *counts)
{
    guint place = 0;

    while (place < PLACES && counts[place] == tally->expected[place])
        place++;
    return place;
}

gboolean cla_tally_agrees(ClaTask *task)
{
    const guint32 *counts =
        task->tally ? cla_buffer_read(task, task->tally->buffer, 0, PLACES) : NULL;

    return !counts || find_miscount(task->tally, counts) == PLACES;
}

static void report_miscount(ClaTask *task, const guint32 *counts, guint place)
{
    guint32 launches = task->tally->expected[FIRST_GROUP];

    cla_buffer_expect_element(task, place, task->tally->expected[place], 0);
    if (counts[FIRST_GROUP] < launches)
        cla_task_fail(task, CLA_STATUS_WRONG,
                      "Launches were dropped: the kernels counted %u of the %u that were enqueued.",
                      counts[FIRST_GROUP], launches);
    else if (counts[place] < task->tally->expected[place])
        cla_task_fail(task, CLA_STATUS_WRONG,
                      "Launches ran only part of their range: a work-group ran in %u of %u.",
                      counts[place], task->tally->expected[place]);
    else
        cla_task_fail(task, CLA_STATUS_WRONG,
                      "The kernels’ count of their launches is %u; it should be %u.", counts[place],
                      task->tally->expected[place]);
}

void cla_tally_check(ClaTask *task, gboolean requested)
{
    const ClaTally *tally = task->tally;

    if (!tally || !cla_task_ok(task))
        return;

    guint late = requested ? find_miscount(tally, tally->requested) : PLACES;
    if (requested && late == PLACES)
        return;

    const guint32 *counts = cla_buffer_read(task, tally->buffer, 0, PLACES);
    guint place = counts ? find_miscount(tally, counts) : PLACES;
    if (place < PLACES) {
        report_miscount(task, counts, place);
    } else if (late < PLACES) {
        cla_buffer_expect_arrival(task, tally->buffer, late, tally->expected[late]);
        cla_task_fail(task, CLA_STATUS_WRONG,
                      "clFinish returned before the commands in its queue had been carried out.");
    }
}
