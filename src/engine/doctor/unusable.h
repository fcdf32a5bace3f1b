/* Why an SDK has no device, even for Clarena. */
#pragma once

#include "engine/doctor/checkup.h"

/* Gives the cause for each such SDK, unless it only lacks the hardware that it is made for. */
void cla_unusable_examine(ClaCheckup *checkup);
