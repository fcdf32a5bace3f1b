/* Counts and times a program's builds, transfers and launches, into a ClaMeterFile. */
#pragma once

#include "capture/next.h"

#include <stdbool.h>

/* Does nothing, and returns false, unless CLA_METER_VARIABLE names such a file. */
bool cla_meter_hook(cl_icd_dispatch *dispatch);
