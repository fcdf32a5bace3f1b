/* A section of a document's answers: its findings, each with its action, and its card. It
 * emits "show-figure" (row) when the user wants to see more of a row. */
#pragma once

#include "present/document/document.h"

#include <gtk/gtk.h>

G_DECLARE_FINAL_TYPE(ClaOverviewSection, cla_overview_section, CLA, OVERVIEW_SECTION, GtkBox)

/* It keeps @document, which @section is of. */
void cla_overview_section_set(ClaOverviewSection *self, ClaDocument *document,
                              const ClaSection *section);
