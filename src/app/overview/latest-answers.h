/* What the last check or stress test found, or what the doctor finds, beside a measurement of the
 * same hardware. */
#pragma once

#include "app/examination.h"

#include <gtk/gtk.h>

G_DECLARE_FINAL_TYPE(ClaLatestAnswers, cla_latest_answers, CLA, LATEST_ANSWERS, GtkBox)

/* Shows the answers of @view. Where it has none for the hardware on show, it invites to get them if
 * that is this machine's. Returns whether there is anything to see. */
gboolean cla_latest_answers_show(ClaLatestAnswers *self, const ClaRunState *state, ClaView view);

/* Likewise for the doctor's, which stand only beside a whole run that was made on this machine. */
gboolean cla_latest_answers_show_doctor(ClaLatestAnswers *self, const ClaRunState *state,
                                        ClaExamination *examination);
