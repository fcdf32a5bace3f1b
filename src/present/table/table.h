/* A table of plain text, which the window, the terminal, HTML and Markdown each show in their way.
 */
#pragma once

#include "model/row.h"

typedef enum {
    CLA_STYLE_PLAIN = 0,
    CLA_STYLE_NUMBER = 1 << 0, /* its column is aligned at its end */
    CLA_STYLE_STRONG = 1 << 1,
    CLA_STYLE_DIM = 1 << 2,
    CLA_STYLE_ALARM = 1 << 3,
    CLA_STYLE_GOOD = 1 << 4,
    CLA_STYLE_MARKED = 1 << 5,
} ClaStyle;

typedef struct {
    char *text;
    guint style;       /* ClaStyle */
    const ClaRow *row; /* that it tells of, or NULL */
    double share;      /* of a whole, which views with pictures draw as a bar; or 0 */
} ClaTableEntry;

typedef struct {
    guint columns;
    guint keys; /* the first columns, which name a line, if the others stand side by side; or 0 */
    GArray *entries; /* of ClaTableEntry, line by line; the first line holds the headings */
    char **notes;    /* to stand below it */
} ClaTable;

ClaTable *cla_table_new(void);
void cla_table_free(ClaTable *table);

/* All columns come before any other entry. */
void cla_table_add_column(ClaTable *table, guint style, const char *heading);
void cla_table_add_context_columns(ClaTable *table, const ClaSystem *system,
                                   const GPtrArray *contexts);

/* Each fills the next place. The second takes @text, and its result is valid until the next. */
void cla_table_add(ClaTable *table, guint style, const char *text);
ClaTableEntry *cla_table_take(ClaTable *table, guint style, char *text);

/* Adds "@subject: @text", unless @text is empty or that has been said. */
void cla_table_add_note(ClaTable *table, const char *subject, const char *text);

/* The word for the best of several, with a note if the next is @close. */
const char *cla_table_name_lead(ClaTable *table, gboolean close);

/* The headings count as line 0. */
guint cla_table_count_lines(const ClaTable *table);
const ClaTableEntry *cla_table_get(const ClaTable *table, guint line, guint column);

/* A copy with at most @most lines below the headings, and as many notes. Its first note says how
 * many lines are left out. The caller frees it. */
ClaTable *cla_table_abridge(const ClaTable *table, guint most);

/* Drops the lines in which no entry holds @wanted, in any case, or has all of @style. */
void cla_table_filter(ClaTable *table, const char *wanted, guint style);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaTable, cla_table_free)
