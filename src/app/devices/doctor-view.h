/* The doctor's findings, each with its cure to copy. */
#pragma once

#include "app/examination.h"

#include <adwaita.h>

G_DECLARE_FINAL_TYPE(ClaDoctorView, cla_doctor_view, CLA, DOCTOR_VIEW, GtkBox)

void cla_doctor_view_observe(ClaDoctorView *self, ClaExamination *examination);
