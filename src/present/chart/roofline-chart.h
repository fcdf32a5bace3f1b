/* The roofline chart: speed against arithmetic intensity, under the measured roofs. */
#pragma once

#include "analysis/roofline.h"
#include "present/chart/legend.h"

/* As cla_curves_draw(). A kernel whose name has no room anywhere near it goes without. */
GArray *cla_roofline_chart_draw(const ClaCanvas *canvas, const ClaRoofline *roofline,
                                char *const *hidden);
