/* One stored run in the history's list. It emits "wish" with a ClaWish. */
#pragma once

#include "engine/storage/history.h"

#include <gtk/gtk.h>

G_DECLARE_FINAL_TYPE(ClaHistoryRow, cla_history_row, CLA, HISTORY_ROW, GtkBox)

typedef enum {
    CLA_WISH_OPEN,
    CLA_WISH_SELECT,
    CLA_WISH_DESELECT,
    CLA_WISH_RENAME,
    CLA_WISH_DELETE,
} ClaWish;

void cla_history_row_set(ClaHistoryRow *self, const ClaPastRun *past, gboolean selected);
const ClaPastRun *cla_history_row_get(ClaHistoryRow *self);
