/* Streams that decode another stream, which must outlive them. The caller frees each result. */
#pragma once

#include "formats/matrix/stream.h"

/* The contents of one gzip member or several. Reading fails on a wrong checksum or length, an early
 * end, or contents out of all proportion to @packed. */
ClaStream *cla_unpack_gzip(ClaStream *packed);

/* UTF-16 that starts with a byte-order mark, as UTF-8. */
ClaStream *cla_unpack_utf16(ClaStream *packed, GError **error);
