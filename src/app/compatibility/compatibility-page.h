/* The compatibility page: a notice while there is no check, then its verdicts and the details of
 * one. Its functions are as the results page's. */
#pragma once

#include "analysis/analysis.h"

#include <adwaita.h>

G_DECLARE_FINAL_TYPE(ClaCompatibilityPage, cla_compatibility_page, CLA, COMPATIBILITY_PAGE, AdwBin)

void cla_compatibility_page_show_notice(ClaCompatibilityPage *self, const char *icon,
                                        const char *title, const char *text);

void cla_compatibility_page_show_analysis(ClaCompatibilityPage *self, ClaAnalysis *analysis);
