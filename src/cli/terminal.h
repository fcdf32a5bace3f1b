/* Text in columns. All text here is valid UTF-8 on one line. */
#pragma once

#include "table/table.h"

/* The columns of the terminal at @fd, or 0 if it is none or cannot move its cursor. */
guint cla_terminal_columns(int fd);

/* Cuts @text to at most @columns. */
void cla_terminal_truncate(GString *text, guint columns);

/* Rows of cells that are printed aligned. */
typedef struct ClaGrid ClaGrid;

typedef enum {
    CLA_CELL_LEFT = 0,
    CLA_CELL_RIGHT = 1 << 0,
    CLA_CELL_BOLD = 1 << 1,
    CLA_CELL_ALARM = 1 << 2,
} ClaCellStyle;

ClaGrid *cla_grid_new(void);
void cla_grid_start_row(ClaGrid *grid);
void cla_grid_add(ClaGrid *grid, guint style, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Appends the rows to @text, each after @indent spaces, and frees @grid. */
void cla_grid_finish(ClaGrid *grid, GString *text, guint indent);

/* Appends @table, unless it has only headings, and its notes. */
void cla_terminal_add_table(GString *text, const ClaTable *table);
