/* The sign beside a finding in a picture. */
#pragma once

#include "present/chart/canvas.h"
#include "present/document/document.h"

/* Draws it around the point, in the colour of @finding's severity. */
void cla_badge_draw(const ClaCanvas *canvas, const ClaFinding *finding, double x, double y,
                    double radius);
