/* The doctor's findings, each with its cure to copy. It examines the machine when it first comes
 * into view after a discovery, and never during a run. */
#pragma once

#include "app/run-controller.h"

#include <adwaita.h>

G_DECLARE_FINAL_TYPE(ClaDoctorView, cla_doctor_view, CLA, DOCTOR_VIEW, GtkBox)

void cla_doctor_view_observe(ClaDoctorView *self, ClaRunController *controller);
