/* A device's properties as text, for people to read and compare. */
#pragma once

#include "worker/device.h"

/* Fills in the properties and extensions of @device's record. A query that fails says so in its own
 * value. */
void cla_properties_ask(const ClaDevice *device);
