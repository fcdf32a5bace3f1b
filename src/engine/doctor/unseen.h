/* Why programs do not see a device that Clarena can use. */
#pragma once

#include "engine/doctor/checkup.h"
#include "engine/doctor/vendors.h"

/* Gives the cause for each SDK of which programs miss a context. */
void cla_unseen_examine(ClaCheckup *checkup, const ClaVendors *vendors);
