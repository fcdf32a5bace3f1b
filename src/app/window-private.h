/* What the window's files share. The window emits "acting" when an action on a failure needs the
 * user's eyes on it. */
#pragma once

#include "app/compatibility/compatibility-page.h"
#include "app/devices/devices-page.h"
#include "app/history/history-page.h"
#include "app/results/results-page.h"
#include "app/setup/sidebar.h"
#include "app/window.h"
#include "engine/backend.h"

typedef enum {
    CLA_PHASE_DISCOVERING,
    CLA_PHASE_IDLE,
    CLA_PHASE_RUNNING,
} ClaPhase;

/* What one page shows. */
typedef struct {
    ClaAnalysis *analysis;
    char **paths; /* of its runs' files, once they have them */
    /* The rest is only for a run that was made in this window. */
    ClaRun *run;         /* NULL until it has begun */
    GPtrArray *matrices; /* of ClaMatrix */
} ClaViewModel;

/* How the run that is going, or a diagnosis, gets on. */
typedef struct {
    ClaRunKind kind;
    gboolean diagnosing;
    const ClaContext *busy;
    char *status;
    double fraction; /* negative if unknown */
    gboolean warned; /* of another instance */
    guint refresh_source;
    gint64 fold_start; /* 0 unless an analysis is being worked out */
    guint interval;    /* milliseconds between refreshes */
    gboolean ended;    /* but the page has yet to show all of it */
    gboolean stopped;
    GError *error;
} ClaActivity;

struct _ClaWindow {
    AdwApplicationWindow parent;
    GtkWidget *run_button;
    GtkWidget *check_button;
    GtkWidget *tune_button;
    GtkWidget *stop_button;
    GtkWidget *export_button;
    GtkLabel *hint;
    ClaSidebar *sidebar;
    AdwToastOverlay *toasts;
    AdwViewStack *pages;
    ClaResultsPage *results;
    ClaCompatibilityPage *compatibility;
    ClaDevicesPage *devices;
    ClaHistoryPage *history;
    GtkWidget *footer;
    GtkProgressBar *bar;
    GtkLabel *status;

    ClaBackend *backend; /* NULL once the window is closed */
    char **icd_paths;
    ClaPhase phase;
    gboolean rescan_due;    /* once it is idle */
    ClaSystem *system;      /* NULL unless discovery has succeeded */
    ClaViewModel sheets[3]; /* by ClaRunKind */
    ClaActivity activity;
    char *failure;   /* the key of the row that is being diagnosed or reported */
    guint openings;  /* counted, so that only the last is shown */
    guint inhibitor; /* 0 unless the machine is kept awake */
    gint64 awake_since;
};

#define CLA_ACTION(name)                                                                           \
    static void name(G_GNUC_UNUSED GSimpleAction *action, G_GNUC_UNUSED GVariant *value,           \
                     gpointer data)

/* window.c: the pages and the controls */

/* Brings the controls into line with the phase, the page and the choices. */
void cla_window_update(ClaWindow *self);

/* That of the page in view. */
ClaRunKind cla_window_get_kind(ClaWindow *self);
ClaViewModel *cla_window_get_sheet(ClaWindow *self);

/* Empties the sheet for @kind, and its page. */
void cla_window_clear_sheet(ClaWindow *self, ClaRunKind kind);
void cla_window_show_notice(ClaWindow *self, ClaRunKind kind, const char *icon, const char *title,
                            const char *text);
void cla_window_show_analysis(ClaWindow *self, ClaRunKind kind, ClaAnalysis *analysis);

/* @text may be NULL for none, and a negative @fraction shows no bar. */
void cla_window_show_footer(ClaWindow *self, const char *text, double fraction);

/* Shows the tuning as it is stored now. */
void cla_window_show_tuning(ClaWindow *self);

void cla_window_rescan(ClaWindow *self);

/* window-run.c: following a run */

/* Fills in the members that concern runs. */
void cla_window_listen(ClaBackendListener *listener);

/* Replaces what the page for @plan's kind shows. */
void cla_window_start(ClaWindow *self, const ClaPlan *plan, const GPtrArray *matrices);

/* Diagnoses the row that `failure` names. */
void cla_window_diagnose(ClaWindow *self);

/* The row of the sheet in view that `failure` names, or NULL. */
const ClaRow *cla_window_find_failure(ClaWindow *self);

void cla_window_clear_activity(ClaWindow *self);

/* window-open.c: stored runs */

void cla_window_open_stored(ClaWindow *self, char **paths);
void cla_window_rename(ClaWindow *self, const char *path, const char *name);

/* A run that is on show stays so, without its file. */
void cla_window_forget_file(ClaWindow *self, const char *path);

/* window-desktop.c: getting on with the desktop */

void cla_window_join_desktop(ClaWindow *self);
void cla_window_keep_awake(ClaWindow *self);

/* Lets the machine sleep again. If the user may have gone away, tells them of @analysis, unless
 * that is NULL. */
void cla_window_let_sleep(ClaWindow *self, const ClaAnalysis *analysis);

/* window-actions.c and window-export.c */

void cla_window_add_actions(ClaWindow *self);
void cla_window_add_export_actions(ClaWindow *self);
