/* A table in the terminal. */
#pragma once

#include "present/table/table.h"

/* Appends the lines of @table, each after @indent spaces; its headings only if one has words, and
 * not its notes. If it is too wide, on a terminal its widest cells are wrapped. Where that is not
 * enough, or takes more lines, its contexts go on in a table below. */
void cla_terminal_add_table(GString *text, const ClaTable *table, guint indent);
