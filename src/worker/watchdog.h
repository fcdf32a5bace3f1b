/* A GPU's kernel driver resets it if one submission runs for a few seconds; amdgpu's limit is 2 s.
 * So a long operation goes to the device in pieces. */
#pragma once

#include "worker/step.h"

/* Whether the task's steps could take too long on the slowest of GPUs. */
gboolean cla_watchdog_is_a_risk(const ClaTask *task);

/* Runs the steps once, from one work-group at a time upwards, and gives them the pieces that later
 * launches are to keep to. */
void cla_watchdog_run_cautiously(ClaTask *task);

/* Whether that has given any step pieces. */
gboolean cla_watchdog_has_cut(const ClaTask *task);
