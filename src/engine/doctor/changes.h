/* What has changed since the last stored run in which a device worked. */
#pragma once

#include "engine/doctor/checkup.h"

/* Adds a finding for each context of that run which has since gone, or fails. */
void cla_changes_examine(ClaCheckup *checkup);
