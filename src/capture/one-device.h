/* Shows a program one device, on its platform, and hides all others. */
#pragma once

#include "capture/next.h"

#include <stdbool.h>

/* Does nothing, and returns false, unless CLA_DEVICE_VARIABLE names one. */
bool cla_one_device_hook(cl_icd_dispatch *dispatch);
