/* The main window: the pages and the footer around one run controller. It emits
 * "changed" when what can be done may have changed, and "acting" when an action on a failure needs
 * the user's eyes on it. */
#pragma once

#include "app/devices/devices-page.h"
#include "app/history/history-page.h"
#include "app/results/results-page.h"
#include "app/setup/setup.h"

G_DECLARE_FINAL_TYPE(ClaWindow, cla_window, CLA, WINDOW, AdwApplicationWindow)

/* What actions work on. The window owns all of it. */
typedef struct {
    ClaRunController *controller;
    const ClaRunState *state;
    ClaSetup *setup;
    AdwToastOverlay *toasts;
    AdwViewStack *pages;
    ClaResultsPage *results;
    ClaDevicesPage *devices;
    ClaHistoryPage *history;
} ClaWindowParts;

/* It keeps @controller, and closes it when it goes. */
ClaWindow *cla_window_new(GtkApplication *application, ClaRunController *controller);

/* @window is a ClaWindow, or a dialog over one. */
const ClaWindowParts *cla_window_get_parts(gpointer window);

/* Those of the page in view. */
ClaView cla_window_get_view(ClaWindow *self);

/* Turns to a page for @view; or to one that has something to show of @analysis. */
void cla_window_show_view(ClaWindow *self, ClaView view);
void cla_window_show_analysis(ClaWindow *self, ClaView view, const ClaAnalysis *analysis);

/* Opens the Set Up dialog, at @page unless that is NULL. */
void cla_window_show_set_up(ClaWindow *self, const char *page);

/* The dialog that the user is in, or else @self. */
GtkWindow *cla_window_get_front(ClaWindow *self);

const ClaViewModel *cla_window_get_model(ClaWindow *self);

/* NULL unless the page in view shows runs. */
ClaAnalysis *cla_window_get_shown_analysis(ClaWindow *self);

/* Whether the user's choices for @view can be run now. */
gboolean cla_window_can_start(ClaWindow *self, ClaView view);
