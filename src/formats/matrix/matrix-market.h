/* The Matrix Market text format. */
#pragma once

#include "formats/matrix/stream.h"
#include "model/csr.h"

/* Reads @stream to its end and returns the matrix, not yet sealed, which the caller frees. A
 * refusal gives the line and the cause. */
ClaCsr *cla_market_read(ClaStream *stream, GError **error);
