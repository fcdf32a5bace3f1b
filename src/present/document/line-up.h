/* Several measurements side by side. */
#pragma once

#include "present/document/document.h"

/* Adds a section with their card, if they are few enough. For different hardware it also says which
 * is faster, and what else differs. Returns whether it did. */
gboolean cla_line_up_add(ClaDocument *document);
