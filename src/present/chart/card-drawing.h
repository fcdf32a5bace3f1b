/* A card as tiles and bars, alike in the window and in pictures. It fits any width. */
#pragma once

#include "present/chart/canvas.h"
#include "present/document/card.h"

typedef enum {
    CLA_CARD_TILES, /* each line's best figure: all of them for one context, or else the chief */
    CLA_CARD_BARS,  /* several contexts side by side */
} ClaCardPart;

typedef struct {
    const ClaCardLine *line;
    cairo_rectangle_t area;
} ClaCardPlace;

/* Where the lines of @part go, for text of @line_height: ClaCardPlace items, from the top down.
 * The caller unrefs the array. */
GArray *cla_card_lay_out(const ClaCard *card, ClaCardPart part, double width, double line_height);

/* The height that @places take. */
double cla_card_places_height(const GArray *places);

/* Draws @part from the top left, across the canvas's width, and returns its height. */
double cla_card_draw(const ClaCanvas *canvas, const ClaCard *card, ClaCardPart part,
                     double line_height);
