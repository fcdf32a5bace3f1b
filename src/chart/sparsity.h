/* Where a matrix has its entries. */
#pragma once

#include "chart/canvas.h"
#include "core/density.h"

/* Fills the canvas as far as the matrix's shape allows. Denser cells are darker. */
void cla_sparsity_draw(const ClaCanvas *canvas, const ClaDensity *density);
