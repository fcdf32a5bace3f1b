/* What to say where a device cannot be used, by Clarena or by other programs. All of it goes to
 * standard error, and leaves causes and cures to the doctor. */
#pragma once

#include "model/system.h"

/* Says that there is nothing to measure, perhaps under the SDKs that the user has @chosen. */
void cla_no_device_explain(const ClaSystem *system, gboolean chosen);

/* Says which GPUs have no SDK, and what to install. */
void cla_no_device_name_unserved(const ClaSystem *system);

/* Says which contexts other programs do not see. @system must have all SDKs, since all are loaded.
 */
void cla_no_device_name_unseen(const ClaSystem *system);
