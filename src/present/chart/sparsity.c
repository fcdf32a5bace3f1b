#include "present/chart/sparsity.h"

#include <math.h>

/* A single entry must still show. */
#define FAINTEST 0.35

void cla_sparsity_draw(const ClaCanvas *canvas, const ClaDensity *density)
{
    cairo_t *cr = canvas->cr;
    double cell = MIN(canvas->width / density->cols, canvas->height / density->rows);
    cairo_surface_t *mask =
        cairo_image_surface_create(CAIRO_FORMAT_A8, (int) density->cols, (int) density->rows);
    guint8 *pixels = cairo_image_surface_get_data(mask);

    for (gsize row = 0; row < density->rows; row++) {
        for (gsize column = 0; column < density->cols; column++) {
            double count = density->counts[row][column];

            pixels[row * cairo_image_surface_get_stride(mask) + column] =
                count ? (guint8) (255 * (FAINTEST + (1 - FAINTEST) * sqrt(count / density->most)))
                      : 0;
        }
    }
    cairo_surface_mark_dirty(mask);

    cairo_pattern_t *pattern = cairo_pattern_create_for_surface(mask);
    cairo_pattern_set_filter(pattern, CAIRO_FILTER_NEAREST);
    cairo_save(cr);
    cairo_translate(cr, floor((canvas->width - cell * density->cols) / 2),
                    floor((canvas->height - cell * density->rows) / 2));
    cairo_scale(cr, cell, cell);
    cla_canvas_use_ink(canvas, CLA_INK_GRID);
    cairo_rectangle(cr, 0, 0, density->cols, density->rows);
    cairo_fill(cr);
    cla_canvas_use_ink(canvas, CLA_INK_TEXT);
    cairo_mask(cr, pattern);
    cairo_restore(cr);
    cairo_pattern_destroy(pattern);
    cairo_surface_destroy(mask);
}
