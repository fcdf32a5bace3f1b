/* Identity: what a context is called, and which piece of hardware it runs on. */
#pragma once

#include "model/system.h"

/* A short name for @context's SDK, such as "PoCL 3.1". The caller frees the result. */
char *cla_context_sdk_label(const ClaContext *context);

/* Gives every context of @system its id, label and hardware, takes the CPU's name and caches from
 * the host, and sorts the contexts. The outcome does not depend on their order. */
void cla_context_ids_assign(ClaSystem *system);
