/* Small things that many widgets need. Text is never taken as markup. */
#pragma once

#include "chart/canvas.h"

#include <adwaita.h>

#define CLA_UI_RESOURCE(name) "/io/github/clarena/Clarena/" name

/* A label at the start of its space, with the style class @style unless that is NULL. */
GtkWidget *cla_widgets_label(const char *text, const char *style);

/* As cla_widgets_label(), wrapping. */
GtkWidget *cla_widgets_paragraph(const char *text, const char *style);

/* What a screen reader calls @widget. */
void cla_widgets_name(gpointer widget, const char *name);

/* A canvas for the draw function of @area, in its font and the current colour scheme. */
ClaCanvas cla_widgets_canvas(GtkDrawingArea *area, cairo_t *cr, const ClaSystem *system);

/* Shows @error in a dialog over @widget's window. */
void cla_widgets_alert(gpointer widget, const char *heading, const GError *error);

/* Declares the signal "changed", which has no arguments. */
void cla_widgets_add_changed_signal(gpointer class);
