/* The devices page: the doctor's findings, a summary of the hardware with the tuning, the contexts'
 * properties side by side, and the SDKs. */
#pragma once

#include "app/devices/tuning-view.h"
#include "app/examination.h"
#include "app/setup/setup.h"

G_DECLARE_FINAL_TYPE(ClaDevicesPage, cla_devices_page, CLA, DEVICES_PAGE, AdwBin)

void cla_devices_page_observe(ClaDevicesPage *self, ClaSetup *setup, ClaExamination *examination);

void cla_devices_page_focus_search(ClaDevicesPage *self);

ClaTuningView *cla_devices_page_get_tuning(ClaDevicesPage *self);

void cla_devices_page_show_doctor(ClaDevicesPage *self);
void cla_devices_page_show_hosts(ClaDevicesPage *self);
