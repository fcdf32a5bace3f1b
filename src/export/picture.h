/* Charts as PNG, SVG and PDF. */
#pragma once

#include "present/chart/chart-page.h"

typedef enum {
    CLA_PICTURE_PNG,
    CLA_PICTURE_SVG,
    CLA_PICTURE_PDF,
} ClaPictureFormat;

/* Tells the format by @path's extension. */
gboolean cla_picture_find_format(const char *path, ClaPictureFormat *format, GError **error);

/* The file for @count @panels: one sheet, or for PDF as many pages as they take. The caller unrefs
 * the result. */
GBytes *cla_picture_render(const ClaPanel *panels, guint count, ClaPictureFormat format,
                           GError **error);

/* Saves @analysis's charts at @path. A PDF has every sweep, and so has a picture @in_detail. */
gboolean cla_picture_save(ClaAnalysis *analysis, gboolean in_detail, const char *path,
                          GError **error);

/* A picture of @analysis's answers, to post. It fails if they have no figures. The caller unrefs
 * the result. */
GBytes *cla_picture_render_card(ClaAnalysis *analysis, ClaPictureFormat format, GError **error);
gboolean cla_picture_save_card(ClaAnalysis *analysis, const char *path, GError **error);

/* Likewise for @trend, which has a point at least. */
GBytes *cla_picture_render_trend(const ClaTrend *trend, ClaPictureFormat format, GError **error);
