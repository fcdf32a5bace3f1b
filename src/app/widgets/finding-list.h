/* Findings in a boxed list, each with its cure to copy. */
#pragma once

#include "present/document/document.h"

#include <gtk/gtk.h>

/* It keeps nothing of the ClaFinding items in @findings. A screen reader calls it @name. */
GtkWidget *cla_finding_list_new(const GPtrArray *findings, const char *name);
