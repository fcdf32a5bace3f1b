/* Which SDKs could serve a GPU that has none. */
#pragma once

#include "model/system.h"

/* The ClaSdk items of @system that are made for @gpu's kind, the maker's own first. The caller
 * unrefs the array. */
GPtrArray *cla_install_hints_list_sdks(const ClaSystem *system, const ClaGpu *gpu);

/* Whether @sdk is its maker's own, whose current versions have dropped @gpu's generation. */
gboolean cla_install_hints_has_dropped(const ClaSdk *sdk, const ClaGpu *gpu);

/* The command that installs an SDK for @gpu which @system lacks, or NULL if the distribution is not
 * known to have one. The caller frees the result. */
char *cla_install_hints_command(const ClaSystem *system, const ClaGpu *gpu);

/* Names @gpu, which is among @system's unserved, and says what would serve it. The caller frees the
 * result. */
char *cla_install_hints_for_gpu(const ClaSystem *system, const ClaGpu *gpu);
