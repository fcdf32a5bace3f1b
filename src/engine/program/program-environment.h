/* The variables under which another program finds one context, and no other. */
#pragma once

#include "engine/supervisor/sdk-sandbox.h"

/* This process's, with what @context and its @sdk need. They hold for as long as @sandbox, which is
 * that SDK's. The caller frees the result. */
GStrv cla_program_environment_new(const ClaSdk *sdk, const ClaContext *context,
                                  const ClaSdkSandbox *sandbox, GError **error);
