/* The history page, which reads the stored runs only once it is in view. It emits "open" with a
 * list of paths, "renamed" with a path and a name, "deleted" with a path, and "changed" when the
 * trend in view may have. */
#pragma once

#include "app/run-controller.h"
#include "present/text/trend.h"

#include <adwaita.h>

G_DECLARE_FINAL_TYPE(ClaHistoryPage, cla_history_page, CLA, HISTORY_PAGE, AdwBin)

void cla_history_page_observe(ClaHistoryPage *self, ClaRunController *controller);

/* Takes back the deletion of any of @paths that can still be undone. */
void cla_history_page_undelete(ClaHistoryPage *self, char *const *paths);

void cla_history_page_focus_search(ClaHistoryPage *self);

/* NULL unless one is in view. It lasts until "changed". */
const ClaTrend *cla_history_page_get_trend(ClaHistoryPage *self);
