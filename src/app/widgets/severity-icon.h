/* The icon that stands before a finding. */
#pragma once

#include "present/document/document.h"

#include <gtk/gtk.h>

void cla_severity_icon_set(GtkImage *icon, const ClaFinding *finding);
