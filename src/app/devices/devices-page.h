/* The devices page: the contexts' properties side by side, the SDKs, and the tuning. It emits
 * "changed" when the user turns from one of those to another. */
#pragma once

#include "app/devices/tuning-view.h"

G_DECLARE_FINAL_TYPE(ClaDevices, cla_devices, CLA, DEVICES, AdwBin)

void cla_devices_show_notice(ClaDevices *self, const char *icon, const char *title,
                             const char *text);

void cla_devices_show(ClaDevices *self, const ClaSystem *system);

/* The properties are of the contexts that @plan runs. */
void cla_devices_choose(ClaDevices *self, const ClaPlan *plan);

void cla_devices_focus_search(ClaDevices *self);

ClaTuningView *cla_devices_get_tuning(ClaDevices *self);
gboolean cla_devices_shows_tuning(ClaDevices *self);
