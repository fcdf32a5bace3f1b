/* The little of a run that a list of many runs keeps. */
#pragma once

#include "analysis/analysis.h"

/* A verified headline figure. */
typedef struct {
    ClaRecord record;
    char *title; /* tells the benchmark, case, precision and size */
    char *unit;
    ClaContext *context; /* with only its names and its driver */
    double value;
    double margin; /* as cla_ratio_margin() gives it */
} ClaFigure;

typedef struct {
    ClaRecord record;
    char *host;
    char *date;
    char *day;
    char *devices; /* the names of its hardware */
    char *overall; /* its chief result in a few words; or empty */
    gint64 failures;
    gboolean troubled;  /* it has a problem, which need not be among those */
    GPtrArray *figures; /* of ClaFigure; only a measurement has them */
} ClaRunSummary;

CLA_DECLARE_RECORD(ClaFigure, cla_figure)
CLA_DECLARE_RECORD(ClaRunSummary, cla_run_summary)

/* The caller unrefs the result. */
ClaRunSummary *cla_run_summary_of(const ClaRun *run);
