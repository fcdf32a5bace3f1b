/* Which instructions reach a device's matrix units. */
#pragma once

#include "worker/device.h"

/* Sets the device's matrix units, and what its context says of them, from its other members. */
void cla_matrix_units_detect(ClaDevice *device);
