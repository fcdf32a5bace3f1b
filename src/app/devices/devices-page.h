/* The devices page: the contexts' properties side by side, the SDKs, and the tuning. It emits
 * "changed" when the user turns from one of those to another. */
#pragma once

#include "app/devices/tuning-view.h"
#include "app/run-controller.h"

G_DECLARE_FINAL_TYPE(ClaDevicesPage, cla_devices_page, CLA, DEVICES_PAGE, AdwBin)

void cla_devices_page_observe(ClaDevicesPage *self, ClaRunController *controller);

/* The properties are of the contexts that @plan runs. */
void cla_devices_page_choose(ClaDevicesPage *self, const ClaPlan *plan);

void cla_devices_page_focus_search(ClaDevicesPage *self);

ClaTuningView *cla_devices_page_get_tuning(ClaDevicesPage *self);
gboolean cla_devices_page_shows_tuning(ClaDevicesPage *self);
