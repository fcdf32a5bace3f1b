/* Tries generated kernels on one context, in several workers side by side. Nothing is recorded. */
#pragma once

#include "engine/job-loop.h"

typedef struct ClaExperiments ClaExperiments;

/* No stage of an experiment gets more than @seconds. */
ClaExperiments *cla_experiments_new(const ClaJobLoop *loop, const ClaContext *context,
                                    double seconds);

/* How many it runs at a time. */
guint cla_experiments_width(const ClaExperiments *experiments);

/* A ClaAttempt for each of the kernel @files, a list that ends with NULL. A file that has been
 * tried lately is not tried again. The caller unrefs the array. */
GPtrArray *cla_experiments_run(ClaExperiments *experiments, char *const *files);

/* Leaves no worker behind. */
void cla_experiments_free(ClaExperiments *experiments);

/* A job that runs the kernel @file under @plan. The caller unrefs the result. */
ClaJob *cla_experiments_make_job(const ClaPlan *plan, const char *file);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaExperiments, cla_experiments_free)
