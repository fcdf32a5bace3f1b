/* The summaries of stored runs, which are read in the background, a few at a time. It emits
 * "changed" when it has more. */
#pragma once

#include "engine/storage/history.h"
#include "present/text/run-summary.h"

#include <glib-object.h>

G_DECLARE_FINAL_TYPE(ClaSummaries, cla_summaries, CLA, SUMMARIES, GObject)

/* Reads some of the ClaHistoryEntry items in @entries that it lacks, unless it is reading already.
 */
void cla_summaries_read_some(ClaSummaries *self, const GPtrArray *entries);

/* NULL until it has been read. */
const ClaRunSummary *cla_summaries_get(ClaSummaries *self, const ClaHistoryEntry *entry);
