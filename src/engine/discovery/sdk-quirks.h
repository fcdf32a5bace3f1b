/* What is known of particular SDKs' needs. */
#pragma once

#include "model/system.h"

/* Records the variables of this process's environment that steer SDKs, and then the user's
 * NAME=VALUE @settings, which win. */
void cla_sdk_quirks_note_environment(ClaSdk *sdk, char **settings);

/* Whether the NAME=VALUE @setting chooses the devices, or keeps an SDK to the allowed cores. */
gboolean cla_sdk_quirks_is_needed(const char *setting);

/* Asks @sdk, if it is a checker, to look for more of the faults that a user's kernel may have. */
void cla_sdk_quirks_enable_race_checks(ClaSdk *sdk);

/* Adds the setting that brings out @sdk's GPUs, or its contexts among the ids in @wanted, unless
 * the user has made it. Returns a note on it if there is one to fall back on; otherwise NULL. */
const char *cla_sdk_quirks_enable_devices(ClaSdk *sdk, char *const *wanted);

/* Replaces that setting, once it has given no device, and returns a note on the new one. */
const char *cla_sdk_quirks_fall_back(ClaSdk *sdk);

/* For an SDK with no device: names a GPU's device file that this user may not open, if any. */
void cla_sdk_quirks_check_access(ClaSdk *sdk);

/* For an SDK with no device: names the limit on address space, if there is one. */
void cla_sdk_quirks_check_address_space(ClaSdk *sdk);
