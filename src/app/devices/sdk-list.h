/* The SDKs that were found, and those that the user has added, which can be removed again. */
#pragma once

#include "model/system.h"

#include <adwaita.h>

G_DECLARE_FINAL_TYPE(ClaSdkList, cla_sdk_list, CLA, SDK_LIST, AdwBin)

void cla_sdk_list_show(ClaSdkList *self, const ClaSystem *system);
