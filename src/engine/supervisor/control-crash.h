/* The control for a crash in Clarena's own code, which an SDK can cause by damaging memory. */
#pragma once

#include "engine/supervisor/executor.h"

/* Settles whose fault the crash of @job in @crash is, by running it again and under the machine's
 * other SDKs. Its attempt stays `crashed` only if that shows it to be the SDK's. */
void cla_control_crash(const ClaRunnerSetup *setup, const ClaJob *job, const ClaExecution *crash);
