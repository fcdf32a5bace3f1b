/* The SDKs that were found, and those that the user has added, which can be removed again. */
#pragma once

#include "core/system.h"

#include <adwaita.h>

G_DECLARE_FINAL_TYPE(ClaSdkList, cla_sdk_list, CLA, SDK_LIST, AdwBin)

void cla_sdk_list_show(ClaSdkList *self, const ClaSystem *system);

/* Registers the .icd file or library at @path, for the command line too. */
gboolean cla_sdk_list_add(const char *path, GError **error);

/* Appends the added SDKs' .icd files to *@paths, so that they count whatever OCL_ICD_VENDORS says.
 */
void cla_sdk_list_append_added(char ***paths);
