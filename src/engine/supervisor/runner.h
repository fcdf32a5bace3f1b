/* Runs jobs on one context, replacing its worker after every misbehaviour, and running controls
 * before it records one. Resting it is the context switch: the worker goes, and with it every
 * OpenCL object. */
#pragma once

#include "engine/supervisor/runner-setup.h"

typedef struct ClaRunner ClaRunner;

ClaRunner *cla_runner_new(const ClaRunnerSetup *setup);

/* Runs @job once, from source. The caller unrefs the result. */
ClaAttempt *cla_runner_try(ClaRunner *runner, const ClaJob *job);

/* Runs @job, whose operation should take @predicted seconds (0 if unknown), with cached binaries.
 * It confirms a crash, and tries whether a cache is to blame for a failure. Returns the attempt
 * that decides it, which the caller unrefs. */
ClaAttempt *cla_runner_measure(ClaRunner *runner, const ClaJob *job, double predicted);

/* Records @job as not run, with the neutral @status, for @reason. */
void cla_runner_skip(ClaRunner *runner, const ClaJob *job, ClaStatus status, const char *reason);

/* Why no more jobs should be tried on the context, or NULL. */
const char *cla_runner_gave_up(const ClaRunner *runner);

/* Has the worker release its context, and ends it. The next job starts another. */
void cla_runner_close_worker(ClaRunner *runner);

void cla_runner_free(ClaRunner *runner);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaRunner, cla_runner_free)
