/* What a card's link to the host should carry. */
#pragma once

#include "analysis/expectation.h"

/* As cla_expect_fp32(). */
ClaExpectation cla_expect_link(const ClaRow *best, const GPtrArray *peers);

/* The figure of the fastest sample of @row, which is timed. */
static inline double cla_fastest_rate(const ClaRow *row)
{
    return row->fastest > 0 ? row->value * row->seconds / row->fastest : row->value;
}

/* "PCIe 4.0 ×16". The caller frees the result. */
char *cla_pcie_name(ClaPcie link);
