/* The folder in which workers leave the outputs of users' kernels, for as long as a run lasts. */
#pragma once

#include "model/attempt.h"

/* Copies what @attempt's kernel has changed, as .npy files, to a folder for its case in @target. */
gboolean cla_output_store_save(const ClaAttempt *attempt, const char *target, GError **error);
