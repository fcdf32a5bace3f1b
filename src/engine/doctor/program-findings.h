/* What each installed program will do on this machine. */
#pragma once

#include "engine/doctor/checkup.h"

/* Adds a finding for each program in @names, or if that is empty for each that is installed.
 * Returns their ClaProgramVerdict items, which the caller unrefs. */
GPtrArray *cla_program_findings_add(ClaCheckup *checkup, char *const *names);
