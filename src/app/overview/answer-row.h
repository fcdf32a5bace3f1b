/* A finding: its sign, its text, and its action, which goes below where there is no room beside.
 * It emits "show-figure" (row). */
#pragma once

#include "present/document/document.h"

#include <gtk/gtk.h>

G_DECLARE_FINAL_TYPE(ClaAnswerRow, cla_answer_row, CLA, ANSWER_ROW, GtkWidget)

/* Gives @box a row for each ClaFinding in @findings, which are of @document, and hides it if there
 * are none. They pass their signal to @owner. If that is a button, the findings are of another
 * page, to which it leads. */
void cla_answer_rows_fill(GtkBox *box, ClaDocument *document, const GPtrArray *findings,
                          gpointer owner);
