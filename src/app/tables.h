/* Results as tables of labels, which a screen reader can follow. Each keeps @outcome alive. */
#pragma once

#include "app/outcome.h"

#include <gtk/gtk.h>

/* Sizes down and contexts across, with each flag and each missing figure explained below. */
GtkWidget *cla_tables_new_sweep(ClaOutcome *outcome, const ClaTopic *topic);

/* The sparse formats in order of speed, for each matrix and context. */
GtkWidget *cla_tables_new_formats(ClaOutcome *outcome);
