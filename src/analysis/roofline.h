/* The figures to place under the roofs of one piece of hardware, in one precision. */
#pragma once

#include "model/row.h"

typedef struct {
    GPtrArray *rows;    /* of ClaRow, result group by result group; never empty */
    double peak;        /* GFLOP/s */
    double matrix_peak; /* 0 unless one of them ran on matrix units */
    double memory_peak; /* GB/s */
    char *title;
} ClaRoofline;

/* The ClaRoofline items for the headlines of the ClaResultGroup items in @groups, into which they
 * point. The caller unrefs the array. */
GPtrArray *cla_rooflines_new(const GPtrArray *groups);
