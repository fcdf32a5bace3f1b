/* What comes before the causes: a hunt's counts, the findings, and a program's times. */
#pragma once

#include "app/run-controller.h"

#include <gtk/gtk.h>

G_DECLARE_FINAL_TYPE(ClaAnswersView, cla_answers_view, CLA, ANSWERS_VIEW, GtkBox)

/* It follows the view model of the compatibility page. */
GtkWidget *cla_answers_view_new(ClaRunController *controller);
