/* The window shows four runs at a time, each on its own pages. */
#pragma once

#include "analysis/analysis.h"

typedef enum {
    CLA_VIEW_RESULTS,
    CLA_VIEW_COMPATIBILITY,
    CLA_VIEW_DEVICES,
    CLA_VIEW_STRESS,
    CLA_VIEWS,
} ClaView;

/* The texts are untranslated. */
typedef struct {
    const ClaRunKind *kind; /* that it starts */
    const char *name;       /* of its page with the failures, and the detail of "view-changed" */
    const char *first_page;
    const char *button;   /* in window.ui; or NULL */
    const char *action;   /* and the command of clarena-cli */
    const char *last_run; /* the setting that says where that is; or NULL */
    /* What its pages say until they have results. */
    const char *icon;
    const char *title;
    const char *text;
    const char *verb;
    const char *busy;
    const char *label; /* of its button in Set Up; NULL if it has none */
    /* What it makes of the user's choices. */
    gboolean takes_preset; /* and the choice of benchmarks, and matrices */
    gboolean takes_options;
    gboolean takes_kernels; /* if not, one that takes a preset does when they are to be timed */
    gboolean takes_duration;
    gboolean tunes; /* this machine alone */
    /* Further kinds that it starts and shows. */
    const ClaRunKind *others[2];
} ClaViewInfo;

extern const ClaViewInfo cla_views[CLA_VIEWS];

/* Whether @view starts runs like @plan. */
gboolean cla_view_starts(ClaView view, const ClaPlan *plan);

/* The one that starts runs like @plan, which is of one of their kinds. */
ClaView cla_view_of_plan(const ClaPlan *plan);

/* The one that has most to show of @analysis, of whichever kind that is. */
ClaView cla_view_of_analysis(const ClaAnalysis *analysis);
