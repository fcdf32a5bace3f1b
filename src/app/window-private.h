/* What the window's state, in window.c, and its actions share. It emits "acting" when an action on
 * a failure needs the user's eyes on it. */
#pragma once

#include "app/compatibility.h"
#include "app/devices.h"
#include "app/results.h"
#include "app/sidebar.h"
#include "app/window.h"
#include "engine/backend.h"

typedef enum {
    CLA_PHASE_DISCOVERING,
    CLA_PHASE_IDLE,
    CLA_PHASE_RUNNING,
} ClaPhase;

/* The run that one page shows. */
typedef struct {
    ClaRun *run; /* NULL until one has begun */
    ClaOutcome *outcome;
    guint shown;         /* how many attempts that is of */
    GPtrArray *matrices; /* of ClaMatrix */
    char *path;          /* NULL until it has ended */
} ClaSheet;

struct _ClaWindow {
    AdwApplicationWindow parent;
    GtkWidget *run_button;
    GtkWidget *check_button;
    GtkWidget *tune_button;
    GtkWidget *stop_button;
    GtkLabel *hint;
    ClaSidebar *sidebar;
    AdwToastOverlay *toasts;
    AdwViewStack *pages;
    ClaResults *results;
    ClaCompatibilityPage *compatibility;
    ClaDevices *devices;
    GtkWidget *footer;
    GtkProgressBar *bar;
    GtkLabel *status;

    ClaBackend *backend; /* NULL once the window is closed */
    char **icd_paths;
    ClaPhase phase;
    ClaSystem *system;  /* NULL unless discovery has succeeded */
    ClaSheet sheets[3]; /* by ClaAim */
    ClaAim aim;         /* of the run that is going, or went last */
    const ClaContext *busy;
    char *failure; /* the key of the row that is being diagnosed or reported */
    gboolean diagnosing;
    guint refresh_source;
};

void cla_window_add_actions(ClaWindow *self);

/* Brings the controls into line with the phase, the page and the choices. */
void cla_window_update(ClaWindow *self);

/* That of the page in view. */
ClaAim cla_window_get_aim(ClaWindow *self);

void cla_window_rescan(ClaWindow *self);

/* Shows the devices page anew, with the tuning as it is stored now. */
void cla_window_show_devices(ClaWindow *self);

/* Replaces what the page for @plan's aim shows. */
void cla_window_start(ClaWindow *self, const ClaPlan *plan, const GPtrArray *matrices);

/* The row of @aim's sheet that `failure` names, or NULL. */
const ClaRow *cla_window_find_failure(ClaWindow *self, ClaAim aim);
