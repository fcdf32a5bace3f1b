/* A document laid out for a picture: panels of one width, to stack on a sheet or deal onto pages.
 */
#pragma once

#include "present/document/document.h"
#include "present/text/trend.h"

#include <cairo.h>

#define CLA_CHART_PAGE_WIDTH 960

typedef enum {
    CLA_PANEL_FINDINGS, /* a section's title and its findings */
    CLA_PANEL_BLOCK,
    CLA_PANEL_OVERVIEW, /* a section with a card, whole */
    CLA_PANEL_CARDS,    /* the bars of a few result groups side by side */
    CLA_PANEL_SOURCE,   /* which runs it is of */
    CLA_PANEL_CREDIT,   /* what made it, and when; without the host's name */
    CLA_PANEL_TREND,    /* which has no analysis */
} ClaPanelKind;

typedef struct {
    const ClaAnalysis *analysis;
    ClaPanelKind kind;
    const ClaSection *section;
    const ClaBlock *blocks;
    guint count;
    const ClaTrend *trend;
} ClaPanel;

/* The ClaPanel items for @document: its findings and then its pictured sections, with the result
 * groups as cards or else @in_detail. The caller unrefs the array. */
GArray *cla_chart_page_new(const ClaDocument *document, gboolean in_detail);

/* Likewise for a picture to post: its answers with their figures, and the credit. */
GArray *cla_chart_page_new_card(const ClaDocument *document);

/* Draws @panel at the origin, dark on light, and returns its height. */
double cla_panel_draw(const ClaPanel *panel, cairo_t *cr);

double cla_panel_height(const ClaPanel *panel);
