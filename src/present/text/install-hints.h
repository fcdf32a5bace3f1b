/* What to install when a machine has no OpenCL SDK. */
#pragma once

#include <glib.h>

#define CLA_INSTALL_HINTS 5

/* What the hint at @index is for, such as "an AMD GPU". */
const char *cla_install_hardware(guint index);

/* Its package's name in this machine's distribution, or in Debian if that is unknown. */
const char *cla_install_package(guint index);
