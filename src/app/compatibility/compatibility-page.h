/* The compatibility page: a notice while there is no check, then its verdicts and the details of
 * one. */
#pragma once

#include "app/run-controller.h"

#include <adwaita.h>

G_DECLARE_FINAL_TYPE(ClaCompatibilityPage, cla_compatibility_page, CLA, COMPATIBILITY_PAGE, AdwBin)

void cla_compatibility_page_observe(ClaCompatibilityPage *self, ClaRunController *controller);
