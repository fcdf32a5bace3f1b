/* The count that launches keep of themselves on the device, so that one that is dropped or cut
 * short shows, even where the next would overwrite its results.
 *
 * Up to 65 work-groups of a launch are witnesses: the first, the last and others evenly between.
 * Each adds 1 to its place in the tally; COUNT_LAUNCH in prelude.cl is the device's half. */
#pragma once

#include "worker/buffer.h"

/* The task's tally, which it owns, made at the first call. */
ClaTally *cla_tally_get(ClaTask *task);

/* What a kernel of @groups work-groups takes as the arguments that TALLY declares. */
const ClaBuffer *cla_tally_buffer(const ClaTally *tally);
guint cla_tally_shift(gsize groups);

/* Adds what @launches launches of @groups work-groups each should have counted. */
void cla_tally_expect(ClaTally *tally, gsize groups, guint launches);

/* Enqueues a read of the tally, which has arrived once the queue has finished. */
void cla_tally_request(ClaTask *task);

/* Reads the tally, and returns whether it is what was expected. If not, the next check fails. */
gboolean cla_tally_agrees(ClaTask *task);

/* Fails the task unless the tally is what was expected. With @requested, it must have arrived
 * already. */
void cla_tally_check(ClaTask *task, gboolean requested);
