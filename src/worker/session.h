/* The OpenCL objects of one context. They end with the worker, so none can reach another. */
#pragma once

#include "model/attempt.h"
#include "model/plan.h"
#include "worker/device.h"

/* A program that the session keeps. */
typedef struct {
    cl_program handle;
    ClaBuildMode mode;
    char *log;
    char *unsaved; /* its key in the cache of binaries, if it belongs there and is not yet */
} ClaBuilt;

typedef struct {
    ClaDevice *device;
    cl_context context;
    cl_command_queue queue;
    cl_command_queue profiling_queue; /* apart, since profiling slows launches down; or NULL */
    cl_command_queue second_queue;    /* NULL until it is needed */
    GHashTable *programs;             /* ClaBuilt, by its options and source */
    ClaKernelFile *kernel_file;       /* the last that the engine sent, or NULL */
} ClaSession;

/* Opens the device of @library that @wanted describes, or returns NULL with @outcome saying why. */
ClaSession *cla_session_open(const char *library, const ClaContext *wanted, ClaAttempt *outcome);

/* A queue for commands that are to run beside the first one's, or NULL with @outcome saying why. */
cl_command_queue cla_session_second_queue(ClaSession *session, ClaAttempt *outcome);

/* Releases everything and frees @session. */
void cla_session_close(ClaSession *session, ClaAttempt *outcome);
