/* The devices page: which profile applies to each context and why, and the user's tuning. */
#pragma once

#include "app/outcome.h"

#include <adwaita.h>

G_DECLARE_FINAL_TYPE(ClaDevices, cla_devices, CLA, DEVICES, AdwBin)

void cla_devices_show_notice(ClaDevices *self, const char *icon, const char *title,
                             const char *text);

/* Shows the tuning as it is stored now, and what @search found, unless that is NULL. */
void cla_devices_show(ClaDevices *self, const ClaSystem *system, const ClaOutcome *search);

/* Adds the time to search for and, unless the user has put it aside for runs, the stored tuning. */
gboolean cla_devices_fill_plan(ClaDevices *self, ClaPlan *plan, GError **error);
