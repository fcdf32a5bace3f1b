/* What a page says while it has nothing else to show. */
#pragma once

#include "app/run-controller.h"

#include <adwaita.h>

/* Fills in @page with how the search for SDKs is going, or else with what a run of @kind needs. */
void cla_notice_show(AdwStatusPage *page, const ClaRunState *state, ClaRunKind kind);
