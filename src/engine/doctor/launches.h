/* Whether each context can build and launch a kernel. */
#pragma once

#include "engine/doctor/checkup.h"

/* Tries them all, with empty caches, and adds a finding for each. */
void cla_launches_examine(ClaCheckup *checkup);

/* If @sdk's @log shows that the machine lacks a tool, says so of the context or SDK @id. */
gboolean cla_launches_blame_tool(ClaCheckup *checkup, const ClaSdk *sdk, const char *id,
                                 const char *log);
