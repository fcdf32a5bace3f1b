/* The details of misbehaviour. */
#pragma once

#include "core/row.h"

#include <gtk/gtk.h>

/* Shows @count rows in a dialog over @widget's window. They need not outlive the call. */
void cla_failures_show(gpointer widget, const ClaRow *const *rows, guint count);
