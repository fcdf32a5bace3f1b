/* The pages of the manual, which are built into the program, as blocks of Pango markup. */
#pragma once

#include <glib.h>

typedef enum {
    CLA_MANUAL_PARAGRAPH,
    CLA_MANUAL_TITLE,
    CLA_MANUAL_HEADING,
    CLA_MANUAL_ITEM, /* of a list */
    CLA_MANUAL_CODE,
    CLA_MANUAL_COLUMN, /* a table's heading */
    CLA_MANUAL_CELL,
} ClaManualBlockKind;

typedef struct {
    ClaManualBlockKind kind;
    char *markup;
    char *anchor; /* by which links name a heading; or NULL */
    guint line;   /* these two are of a table's cell */
    guint column;
} ClaManualBlock;

/* The names of the pages' files, in the order in which to offer them. It ends with NULL. */
extern const char *const cla_manual_pages[];

/* The first line of @page, without its mark. The caller frees the result. */
char *cla_manual_read_title(const char *page);

/* The ClaManualBlock items of @page. Only links to the manual and to the web are kept. The caller
 * unrefs the array. */
GArray *cla_manual_read(const char *page);
