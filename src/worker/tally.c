#include "worker/tally.h"

#include <string.h>

/* As in prelude.cl: witnesses count back from the last group, and the first has the place after
 * theirs. */
#define WITNESSES 64
#define FIRST_GROUP WITNESSES
#define PLACES (WITNESSES + 1)

/* What a place holds until a requested read has arrived. */
#define UNREAD (CLA_POISON_BYTE * 0x01010101U)

struct ClaTally {
    ClaBuffer *buffer;
    const guint32 *requested; /* where the last request is to arrive */
    const guint32 *disagreed; /* what an earlier read gave, if that was off */
    guint32 expected[PLACES];
};

ClaTally *cla_tally_get(ClaTask *task)
{
    if (task->tally)
        return task->tally;

    ClaTally *tally = task->tally = cla_task_array(task, ClaTally, 1);
    tally->buffer = cla_buffer_new(task, CLA_SCALAR_UINT, PLACES, 0);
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
    ClaTally *tally = task->tally;
    const guint32 *counts = tally ? cla_buffer_read(task, tally->buffer, 0, PLACES) : NULL;

    if (!counts || find_miscount(tally, counts) == PLACES)
        return TRUE;
    tally->disagreed = cla_task_keep(task, g_memdup2(counts, sizeof tally->expected), g_free);
    return FALSE;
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

/* The tally is right now, but @arrived, which was read with the batch, is off at @place. */
static void report_arrival(ClaTask *task, const guint32 *arrived, guint place)
{
    guint32 expected = task->tally->expected[place];

    cla_buffer_expect_arrival(task, task->tally->buffer, place, expected);
    if (arrived[place] == UNREAD)
        cla_task_fail(task, CLA_STATUS_WRONG,
                      "clFinish returned before the commands in its queue had been carried out.");
    else
        cla_task_fail(task, CLA_STATUS_WRONG,
                      "One read of the kernels’ count of their launches gave %u, and the next the "
                      "right %u.",
                      arrived[place], expected);
}

void cla_tally_check(ClaTask *task, gboolean requested)
{
    const ClaTally *tally = task->tally;
    guint32 arrived[PLACES];

    if (!tally || !cla_task_ok(task))
        return;

    const guint32 *earlier = requested ? tally->requested : tally->disagreed;
    memcpy(arrived, earlier ? earlier : tally->expected, sizeof arrived);

    guint first_miscount = find_miscount(tally, arrived);
    if (requested && first_miscount == PLACES)
        return;

    const guint32 *counts = cla_buffer_read(task, tally->buffer, 0, PLACES);
    guint place = counts ? find_miscount(tally, counts) : PLACES;
    if (place < PLACES)
        report_miscount(task, counts, place);
    else if (first_miscount < PLACES)
        report_arrival(task, arrived, first_miscount);
}
