/* What engine and worker say to each other: one JSON object a line, named by its "type".
 *
 *   request     carries      the worker answers with
 *   catalogue                `system` (benchmarks only)
 *   enumerate, survey        `system` (contexts only); a survey has all that the loader offers
 *   open        ClaContext
 *   file        ClaKernelFile, for the jobs that follow
 *   job         ClaJob       `size` with the true size, then `result` with a ClaAttempt
 *   save                     nothing; the last job's new binaries go into the cache
 *   close                    nothing
 *
 * Within a job, `load` and `rest` enclose the samples, and a stress test sends a `point` with a
 * ClaPoint twice a second. It sends `stage` before each piece of work, and ends every answer with
 * `done`: a ClaAttempt whose status says whether the request succeeded (for a job: whether its
 * buffers were released). */
#pragma once

#include "base/record.h"
#include "model/status.h"

#define CLA_PROTOCOL_FD 3

/* Files in memory that outlast the worker: for the record of its calls, for its backtrace, and for
 * its last /proc/self/status. */
#define CLA_PROTOCOL_CALLS_FD 4
#define CLA_PROTOCOL_BACKTRACE_FD 5
#define CLA_PROTOCOL_STATUS_FD 6

/* Names a folder for what a driver leaves behind. */
#define CLA_PROTOCOL_SCRATCH_VARIABLE "CLARENA_SCRATCH"

/* The plan's matrices follow, in order. */
#define CLA_PROTOCOL_MATRIX_FD(number) (CLA_PROTOCOL_STATUS_FD + (int) (number))

typedef struct {
    ClaRecord record;
    ClaStage stage;
    gboolean ours;     /* host-only work follows: no OpenCL call until the next announcement */
    gboolean compiles; /* a first launch, in which the driver may compile */
    double work;       /* of the operation that is about to be launched */
    double expected;   /* the seconds that the launches should take; 0 if it cannot tell */
} ClaAnnouncement;

CLA_DECLARE_RECORD(ClaAnnouncement, cla_announcement)
