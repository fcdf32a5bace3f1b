/* The compatibility page: a notice, and then the answers and causes of a check, a hunt or a
 * program. A check also has its functions, and its verdicts with the details of one. */
#pragma once

#include "app/setup/setup.h"

#include <adwaita.h>

G_DECLARE_FINAL_TYPE(ClaCompatibilityPage, cla_compatibility_page, CLA, COMPATIBILITY_PAGE, AdwBin)

void cla_compatibility_page_observe(ClaCompatibilityPage *self, ClaSetup *setup);
