/* Small things that many widgets need. Text is never taken as markup. */
#pragma once

#include "chart/canvas.h"

#include <adwaita.h>

#define CLA_UI_RESOURCE(name) "/io/github/clarena/Clarena/" name

#define CLA_FOR_EACH_CHILD(child, widget)                                                          \
    for (GtkWidget *child = gtk_widget_get_first_child(GTK_WIDGET(widget)); child;                 \
         child = gtk_widget_get_next_sibling(child))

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

/* Asks before doing something, and calls @accepted with @window if the user agrees. */
void cla_widgets_confirm(GtkWindow *window, const char *heading, const char *body, const char *verb,
                         AdwResponseAppearance appearance, GCallback accepted);

/* Shows a plain message for a moment. */
void cla_widgets_toast(AdwToastOverlay *toasts, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Fills in @page; @text is plain. */
void cla_widgets_set_notice(AdwStatusPage *page, const char *icon, const char *title,
                            const char *text);

void cla_widgets_empty(GtkBox *box);

/* Declares the signal "changed", which has no arguments. */
void cla_widgets_add_changed_signal(gpointer class);
