/* Failures that the machine caused: a full disk, a folder in which nothing may run, a missing tool
 * or a limit. */
#pragma once

#include "engine/supervisor/sdk-sandbox.h"
#include "model/attempt.h"

/* Makes the failed @attempt a fault of the machine, if there is evidence of that. @status is the
 * worker's last /proc/PID/status. Returns whether memory was what it lacked. */
gboolean cla_machine_fault_detect(ClaAttempt *attempt, const ClaSdkSandbox *sandbox,
                                  const char *status);
