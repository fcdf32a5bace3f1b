/* A vendor library that does not load, since it or one that it needs is not on the search path. */
#pragma once

#include "engine/doctor/checkup.h"

/* Gives the cause for @sdk, of which the dynamic linker has made @complaint. */
void cla_lost_library_explain(ClaCheckup *checkup, const ClaSdk *sdk, const char *complaint);
