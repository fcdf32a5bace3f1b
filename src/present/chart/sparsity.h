/* Where a matrix has its entries. */
#pragma once

#include "model/density.h"
#include "present/chart/canvas.h"

/* Fills the canvas as far as the matrix's shape allows. Denser cells are darker. */
void cla_sparsity_draw(const ClaCanvas *canvas, const ClaDensity *density);
