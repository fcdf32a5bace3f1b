/* The SDKs that the user has added in the window. */
#pragma once

#include <glib.h>

/* Registers the .icd file or library at @path, for the command line too. */
gboolean cla_added_sdks_add(const char *path, GError **error);

/* Appends the added SDKs' .icd files to *@paths, so that they count whatever OCL_ICD_VENDORS says.
 */
void cla_added_sdks_append(char ***paths);

/* @path is one of those. */
gboolean cla_added_sdks_remove(const char *path, GError **error);
