/* Text in columns. All text here is valid UTF-8 on one line. */
#pragma once

#include "present/table/table.h"

/* The columns of the terminal at @fd, or 0 if it is none or cannot move its cursor. */
guint cla_terminal_columns(int fd);

/* Cuts @text to at most @columns. */
void cla_terminal_truncate(GString *text, guint columns);

/* Appends a line after @indent spaces. For a terminal it is broken between words. */
void cla_terminal_add_paragraph(GString *text, guint indent, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Rows of cells that are printed aligned. */
typedef struct ClaGrid ClaGrid;

typedef enum {
    CLA_CELL_LEFT = 0,
    CLA_CELL_RIGHT = 1 << 0,
    CLA_CELL_BOLD = 1 << 1,
    CLA_CELL_ALARM = 1 << 2,
    CLA_CELL_SPAN = 1 << 3, /* it is alone in its row, and widens no column */
    CLA_CELL_WRAP = 1 << 4, /* it is the last of its row, and goes on below if it does not fit */
} ClaCellStyle;

ClaGrid *cla_grid_new(void);
void cla_grid_free(ClaGrid *grid);
void cla_grid_start_row(ClaGrid *grid);
void cla_grid_add(ClaGrid *grid, guint style, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* The columns that are left for a CLA_CELL_WRAP, of the terminal's or else of the usual 80. */
int cla_grid_room(const ClaGrid *grid);

/* Appends the rows to @text, each after @indent spaces, and frees @grid. */
void cla_grid_finish(ClaGrid *grid, GString *text, guint indent);

/* Appends @table, unless it has only headings, and its notes. */
void cla_terminal_add_table(GString *text, const ClaTable *table);
