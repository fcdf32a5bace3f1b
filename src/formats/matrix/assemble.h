/* From a file's entries to compressed sparse rows. */
#pragma once

#include "formats/matrix/entries.h"
#include "model/csr.h"

/* The most memory that reading and assembling a matrix with this header can take. */
guint64 cla_assemble_bytes(const ClaMatrixHeader *header);

/* Sorts @entries, sums duplicates and mirrors a triangle, using the entries up. The caller frees
 * the result, which is not yet sealed. */
ClaCsr *cla_assemble(ClaEntries *entries, GCancellable *cancellable, GError **error);
