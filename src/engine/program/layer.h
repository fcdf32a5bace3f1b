/* Putting Clarena's layer of the ICD loader, which is in src/capture, into another program. */
#pragma once

#include <glib.h>

/* The path of its library, or NULL. The caller frees the result. */
char *cla_layer_find(GError **error);

/* Takes @environment, and returns it with @layer next to the SDK, ahead of the user's layers. */
GStrv cla_layer_add(GStrv environment, const char *layer);
