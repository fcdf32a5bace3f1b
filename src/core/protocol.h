/* What engine and worker say to each other: one JSON object a line, named by its "type".
 *
 *   request     carries      the worker answers with
 *   catalogue                `system` (benchmarks only)
 *   enumerate                `system` (contexts only)
 *   open        ClaContext
 *   job         ClaJob       `size` with the true size, then `result` with a ClaAttempt
 *   close                    nothing
 *
 * It sends `stage` before each piece of work, and ends every answer with `done`: a ClaAttempt whose
 * status says whether the request succeeded (for a job: whether its buffers were released). */
#pragma once

#include "core/names.h"
#include "core/record.h"

#define CLA_PROTOCOL_FD 3

/* The plan's matrices follow the channel, in order. */
#define CLA_PROTOCOL_MATRIX_FD(number) (CLA_PROTOCOL_FD + (int) (number))

typedef struct {
    ClaRecord record;
    ClaStage stage;
    gboolean ours;     /* host-only work follows: no OpenCL call until the next announcement */
    gboolean compiles; /* a first launch, in which the driver may compile */
    double work;       /* of the operation that is about to be launched */
} ClaAnnouncement;

CLA_DECLARE_RECORD(ClaAnnouncement, cla_announcement)
