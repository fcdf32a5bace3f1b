/* The matrix of verdicts as a table of buttons. It emits "changed" when the user picks a cell. */
#pragma once

#include "analysis/compatibility.h"

#include <adwaita.h>

G_DECLARE_FINAL_TYPE(ClaVerdicts, cla_verdicts, CLA, VERDICTS, AdwBin)

/* Shows a later moment of the same check, or with NULL nothing. @matrix must last until the next
 * call. */
void cla_verdicts_set_matrix(ClaVerdicts *self, const ClaCompatibility *matrix);

/* The cell that the user picked, or else the first failure; and its line. NULL if there is none. */
const ClaCell *cla_verdicts_get_selected(ClaVerdicts *self, const ClaLine **line);
