/* The numbers that a row has. CSV, JSON, tables and charts walk this table, so a new one needs a
 * row in it, and a field of ClaAttempt if the worker measures it. */
#pragma once

#include "model/row.h"

typedef enum {
    CLA_BETTER_NEITHER,
    CLA_BETTER_MORE,
    CLA_BETTER_LESS,
} ClaBetter;

extern const char *const cla_better_names[];

typedef struct {
    const char *name; /* its column in CSV, and its member in JSON */
    const char *unit; /* NULL for the benchmark's own, which also says what is better */
    ClaBetter better;
    double (*read)(const ClaRow *row); /* NaN if the row has none */
    /* For people. These are NULL if views have a place of their own for it. */
    const char *label; /* untranslated */
    char *(*print)(double value);
} ClaMetric;

/* Ends with one that has no name. New ones go last, as the columns of CSV do. */
extern const ClaMetric cla_metrics[];

/* @name is one of those. */
const ClaMetric *cla_metric_find(const char *name);
