/* What the user has chosen to run, as the settings hold it. */
#pragma once

#include "model/plan-scope.h"

/* Keys that hold a text as it was typed, a flag, or a list of paths. */
#define CLA_CHOICE_SIZES "sizes"
#define CLA_CHOICE_SHAPES "shapes"
#define CLA_CHOICE_CASES "cases"
#define CLA_CHOICE_ROUNDS "rounds"
#define CLA_CHOICE_BUILD_OPTIONS "build-options"
#define CLA_CHOICE_PROFILE "profile"
#define CLA_CHOICE_TIMEOUT "timeout"
#define CLA_CHOICE_TOLERANCE "tolerance"
#define CLA_CHOICE_OUTPUT_FOLDER "output-folder"
#define CLA_CHOICE_DURATION "stress-duration"
#define CLA_CHOICE_MEMORY_SHARE "stress-memory"
#define CLA_CHOICE_SAME_KERNELS "same-kernels"
#define CLA_CHOICE_NO_CACHE "no-cache"
#define CLA_CHOICE_NO_TUNING "tuning-off"
#define CLA_CHOICE_TIME_KERNELS "time-kernels"
#define CLA_CHOICE_MATRICES "matrices"
#define CLA_CHOICE_KERNELS "kernels"

/* Whether @key is one of the choices, and so part of a saved set-up. */
gboolean cla_choices_have_key(const char *key);

ClaPreset cla_choices_get_preset(void);

/* Also ticks the preset's precisions. */
void cla_choices_set_preset(ClaPreset preset);

gboolean cla_choices_have_context(const ClaContext *context);
void cla_choices_set_context(const ClaContext *context, gboolean chosen);

/* A stress test has ticks of its own. Until the user changes them, they are what such a test would
 * choose among the contexts of @system that are ticked for other runs. */
gboolean cla_choices_stress_context(const ClaSystem *system, const ClaContext *context);
void cla_choices_set_stressed(const ClaSystem *system, const ClaContext *context, gboolean chosen);

gboolean cla_choices_have_precision(ClaPrecision precision);
void cla_choices_set_precision(ClaPrecision precision, gboolean chosen);

gboolean cla_choices_have_benchmark(const ClaBenchmarkInfo *benchmark);
void cla_choices_set_benchmark(const ClaBenchmarkInfo *benchmark, gboolean chosen);

/* Whether the choice of @benchmark is not what its family's and the preset would make it. */
gboolean cla_choices_single_out(const ClaBenchmarkInfo *benchmark);

/* Chooses what the preset has of @family, or all of it if that is nothing. NULL stands for what the
 * preset has of every family. */
void cla_choices_set_family(const ClaSystem *system, const char *family, gboolean chosen);

/* Ticks the family that takes the user's matrices. */
void cla_choices_use_matrices(void);

/* The smallest or the @largest size of @family; 0 leaves it to the preset. */
gint64 cla_choices_get_end(const char *family, gboolean largest);
void cla_choices_set_end(const char *family, gboolean largest, gint64 size);
