/* The user's matrices and the data files of kernels, sent along to a host and taken in there. */
#pragma once

#include "engine/remote/messages.h"
#include "engine/remote/wire.h"

/* The contents of the files that a run of @plan with the ClaMatrix items of @matrices needs, by
 * path. The caller unrefs the table. */
GHashTable *cla_remote_inputs_gather(const ClaPlan *plan, const GPtrArray *matrices);

void cla_remote_inputs_send(GHashTable *inputs, ClaWire *wire);

/* On the host: stores @part under @folder. */
gboolean cla_remote_inputs_store(const char *folder, const ClaFilePart *part, GError **error);

/* Has the kernels of @plan look under @folder, and returns the ClaMatrix items that it lists. The
 * caller unrefs the array. */
GPtrArray *cla_remote_inputs_unpack(const char *folder, ClaPlan *plan, GError **error);
