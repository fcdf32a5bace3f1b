/* The settings that profiles and tunings give the kernels, and the values that those are written
 * for. Each error names the setting. */
#pragma once

#include "model/attempt.h"
#include "model/catalogue.h"

/* Fails unless there is a setting @key, and it can have @value. */
gboolean cla_parameter_check(const char *key, const char *value, GError **error);

/* Fails unless @job has every setting that @benchmark needs, and they go together. Each has passed
 * cla_parameter_check(). */
gboolean cla_parameters_check_job(const ClaJob *job, const ClaBenchmarkInfo *benchmark,
                                  GError **error);

/* Changes @job's settings so that each work-group has one work-item. FALSE if its kernels cannot
 * be run so. */
gboolean cla_parameters_set_lone_items(ClaJob *job);
