/* Writing files without holding up the window. Each says on @toasts that it is done, or in a dialog
 * why not. */
#pragma once

#include "analysis/analysis.h"
#include "present/text/trend.h"

#include <adwaita.h>

typedef enum {
    CLA_EXPORT_CSV,
    CLA_EXPORT_SUMMARY,
    CLA_EXPORT_HTML,
    CLA_EXPORT_CHARTS,
    CLA_EXPORT_CARD,
} ClaExport;

/* With a @benchmark, the others are left out. */
void cla_saving_export(AdwToastOverlay *toasts, const char *path, ClaExport kind,
                       ClaAnalysis *analysis, const char *benchmark);

void cla_saving_export_trend(AdwToastOverlay *toasts, const char *path, const ClaTrend *trend);

/* Takes @contents. */
void cla_saving_write(AdwToastOverlay *toasts, const char *path, char *contents);

void cla_saving_copy(AdwToastOverlay *toasts, const char *path, const char *original,
                     ClaAnalysis *analysis);

/* The bug report of @row, which is of @analysis, goes into a new folder under @parent. Its
 * reproducer is tried if the SDK is registered, or among @icd_paths. */
void cla_saving_save_report(AdwToastOverlay *toasts, ClaAnalysis *analysis, const ClaRow *row,
                            const char *parent, char **icd_paths);

/* Likewise, but it only tells what the reproducer did. */
void cla_saving_try_reproducer(AdwToastOverlay *toasts, ClaAnalysis *analysis, const ClaRow *row,
                               char **icd_paths);

void cla_saving_clear_caches(AdwToastOverlay *toasts);

/* To the clipboard. */
void cla_saving_copy_card(AdwToastOverlay *toasts, ClaAnalysis *analysis);
void cla_saving_copy_trend(AdwToastOverlay *toasts, const ClaTrend *trend);
void cla_saving_copy_markdown(AdwToastOverlay *toasts, ClaAnalysis *analysis);
void cla_saving_copy_report(AdwToastOverlay *toasts, ClaAnalysis *analysis, const ClaRow *row);
