/* An SDK may bring newer versions of libraries that a program has loaded already, by the time it
 * asks for the SDK. That then fails, or crashes, on the older ones. */
#pragma once

#include <glib.h>

/* Takes @environment, and returns it with those of the vendor's @library in LD_PRELOAD. */
GStrv cla_preload_add(GStrv environment, const char *library);
