/* Charts laid out for a file: panels of one width, to stack on a sheet or deal onto pages. */
#pragma once

#include "analysis/analysis.h"

#include <cairo.h>

#define CLA_CHART_PAGE_WIDTH 960

typedef enum {
    CLA_PANEL_HEADING, /* the verdict, and which runs it is of */
    CLA_PANEL_CARDS,   /* the bars of a few result groups side by side */
    CLA_PANEL_SWEEP,   /* a result group's bars beside its curves */
    CLA_PANEL_ROOFLINE,
    CLA_PANEL_TIMELINE, /* a context's stress tests */
    CLA_PANEL_FORMATS,  /* a sparse ranking */
    CLA_PANEL_OVERVIEW,
    CLA_PANEL_CREDIT, /* what made it, and when; without the host's name */
} ClaPanelKind;

typedef struct {
    const ClaAnalysis *analysis;
    ClaPanelKind kind;
    guint index; /* of its first result group or result, or of what else it shows */
} ClaPanel;

/* The ClaPanel items for @analysis: the heading, the result groups as cards or else @in_detail,
 * the sparse rankings and the rooflines; or for a stress test, the heading and the timelines. The
 * caller unrefs the array.
 */
GArray *cla_chart_page_new(const ClaAnalysis *analysis, gboolean in_detail);

/* Likewise for a picture to post: the overviews, and the credit. */
GArray *cla_chart_page_new_card(const ClaAnalysis *analysis);

/* Draws @panel at the origin, dark on light, and returns its height. */
double cla_panel_draw(const ClaPanel *panel, cairo_t *cr);

double cla_panel_height(const ClaPanel *panel);
