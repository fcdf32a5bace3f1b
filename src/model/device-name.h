/* What stays of a device's name from one SDK, and one update, to the next. */
#pragma once

#include <glib.h>

/* @name without what Mesa and Vulkan add to it: the driver, and the versions of LLVM and the
 * kernel. The caller frees the result. */
char *cla_device_name_model(const char *name);

/* Whether two names come to the same model. */
gboolean cla_device_names_match(const char *a, const char *b);

/* Whether @model is a chip's code, such as "gfx1010", and not what the product is sold as. */
gboolean cla_device_name_is_code(const char *model);
