/* One of the user's matrices, in a box. It removes itself on request or if the file is refused, and
 * emits "changed" then and when the file has been read. */
#pragma once

#include "formats/matrix/matrix.h"

#include <gtk/gtk.h>

G_DECLARE_FINAL_TYPE(ClaMatrixRow, cla_matrix_row, CLA, MATRIX_ROW, GtkBox)

/* Starts reading @path. */
GtkWidget *cla_matrix_row_new(const char *path);

/* NULL while the file is being read. */
ClaMatrix *cla_matrix_row_get_matrix(ClaMatrixRow *self);
