/* What to install when a machine, or one of its GPUs, has no OpenCL SDK. Packages have their names
 * in this machine's distribution, or in Debian if that is unknown. */
#pragma once

#include "model/system.h"

/* A line for each kind of hardware. The caller frees the result. */
GStrv cla_install_hints_list(void);

/* Names @gpu, which is among @system's unserved, and says what would serve it. The caller frees the
 * result. */
char *cla_install_hints_for_gpu(const ClaSystem *system, const ClaGpu *gpu);
