/* A scrolling table whose cells its owner makes and fills, by line and column. */
#pragma once

#include <adwaita.h>

G_DECLARE_FINAL_TYPE(ClaCellView, cla_cell_view, CLA, CELL_VIEW, AdwBin)

typedef struct {
    GtkWidget *(*create)(guint column, gpointer data);
    void (*fill)(GtkWidget *cell, guint line, guint column, gpointer data);
    /* What a screen reader says of a line. The caller frees it. */
    char *(*speak)(guint line, gpointer data);
} ClaCellMaker;

ClaCellView *cla_cell_view_new(const ClaCellMaker *maker, gpointer data, const char *name);

/* Sets its shape, and has every cell filled again. The place that it is scrolled to stays. New
 * lines come a few at a time, while it is in view. */
void cla_cell_view_update(ClaCellView *self, guint lines, guint columns);

void cla_cell_view_set_column(ClaCellView *self, guint column, const char *title, int width);

/* Where @cell was last filled for. */
void cla_cell_view_locate(GtkWidget *cell, guint *line, guint *column);
