/* The main matrix of a tar archive, found in one pass so that pipes work too. */
#pragma once

#include "formats/matrix/stream.h"
#include "model/csr.h"

/* How much of a stream cla_tar_detect() needs in the window. */
#define CLA_TAR_BLOCK 512

/* Whether @stream starts with a tar header. */
gboolean cla_tar_detect(const ClaStream *stream);

/* Reads @stream to its end and returns NAME/NAME.mtx or, failing that, the only .mtx file that is
 * not a companion such as NAME/NAME_b.mtx. The caller frees the result, which is not yet sealed. */
ClaCsr *cla_tar_read(ClaStream *stream, GError **error);
