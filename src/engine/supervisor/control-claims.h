/* An SDK answers only for what it claims, and for kernels that are known to be right. */
#pragma once

#include "model/attempt.h"
#include "model/system.h"

/* Where @job goes beyond that on @context, turns a misbehaviour in @attempt into `unsupported`. A
 * figure from kernels that have never run on such hardware says so. */
void cla_control_claims(const ClaContext *context, const ClaJob *job, ClaAttempt *attempt);
