/* The options by which `check` and `run` take the user's own kernels. */
#pragma once

#include "cli/run/run-options.h"

/* Entries for the ClaRunOptions @options. */
/* clang-format off */
#define CLA_OPTION_ALLOW_READ(options)                                                             \
    {"allow-read", 0, 0, CLA_OPTION_MANY, &(options).readable,                                     \
     N_("Let kernels read this file or folder, outside their own"), "PATH"}

#define CLA_OPTION_TOLERANCE(options)                                                              \
    {"tolerance", 0, 0, CLA_OPTION_ONE, &(options).tolerance,                                      \
     N_("Let reals differ between SDKs by this share, such as 1e-3"), "SHARE"}

#define CLA_KERNEL_OPTIONS(options)                                                                \
    {"kernel", 0, 0, CLA_OPTION_MANY, &(options).kernels,                                          \
     N_("Run only this .cl or .spv file, or the .cl files in this folder"), "FILE|DIR"},           \
    CLA_OPTION_ALLOW_READ(options),                                                                \
    CLA_OPTION_TOLERANCE(options),                                                                 \
    {"save-outputs", 0, 0, CLA_OPTION_ONE, &(options).saved_outputs,                               \
     N_("Save what they write in this folder, as .npy files"), "DIR"}
/* clang-format on */

/* Reads the kernels into @plan, whose other options have been filled in. */
gboolean cla_kernel_options_fill_plan(const ClaRunOptions *options, ClaPlan *plan, GError **error);
