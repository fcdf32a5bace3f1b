/* One stored run in the history's list. It emits "action" with a ClaHistoryAction. */
#pragma once

#include "app/history/summaries.h"

#include <gtk/gtk.h>

G_DECLARE_FINAL_TYPE(ClaHistoryRow, cla_history_row, CLA, HISTORY_ROW, GtkBox)

typedef enum {
    CLA_HISTORY_ACTION_OPEN,
    CLA_HISTORY_ACTION_SELECT,
    CLA_HISTORY_ACTION_DESELECT,
    CLA_HISTORY_ACTION_RENAME,
    CLA_HISTORY_ACTION_DELETE,
} ClaHistoryAction;

GtkWidget *cla_history_row_new(ClaSummaries *summaries);

void cla_history_row_set(ClaHistoryRow *self, const ClaHistoryEntry *stored, gboolean selected);
const ClaHistoryEntry *cla_history_row_get(ClaHistoryRow *self);

/* Enter opens the run, and Space selects it. Returns whether @key is one of those. */
gboolean cla_history_row_take_key(ClaHistoryRow *self, guint key);
