#include "capture/wait.h"

#include "capture/text.h"

#include <stdatomic.h>
#include <unistd.h>

#define PATIENCE_MICROSECONDS 1000000

/* Each pause is about this part of the wait so far, so the end is noticed that much too late. */
#define PAUSE_DIVISOR 32
#define LONG_PAUSE_MICROSECONDS 2000

typedef void(CL_CALLBACK *Notify)(cl_event, cl_int, void *);

typedef struct {
    Notify notify;
    void *data;
} Callback;

static atomic_int holders;

bool cla_wait_may_be_held_up(void)
{
    return holders > 0;
}

static void flush_queue_of(cl_event event)
{
    cl_command_queue queue = NULL;

    cla_next->clGetEventInfo(event, CL_EVENT_COMMAND_QUEUE, sizeof queue, &queue, NULL);
    if (queue)
        cla_next->clFlush(queue);
}

static ClaCaptureEvent watch(cl_event event, bool must_flush, cl_uint count, const cl_event *others)
{
    int pause = 0;

    for (int held = 0; held<PATIENCE_MICROSECONDS; held = holders> 0 ? held + pause : 0) {
        cl_int status = CL_INVALID_EVENT;

        if (must_flush && holders == 0) {
            for (cl_uint i = 0; i < count; i++)
                flush_queue_of(others[i]);
            flush_queue_of(event);
            must_flush = false;
        }
        cla_next->clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status,
                                 NULL);
        if (status <= CL_COMPLETE)
            return status == CL_COMPLETE ? CLA_CAPTURE_OK : CLA_CAPTURE_FAILED;
        if (pause < LONG_PAUSE_MICROSECONDS)
            pause += 1 + pause / PAUSE_DIVISOR;
        usleep(pause);
    }
    return CLA_CAPTURE_HELD_UP;
}

ClaCaptureEvent cla_wait_for(cl_event event)
{
    flush_queue_of(event);
    return watch(event, false, 0, NULL);
}

ClaCaptureEvent cla_wait_for_program(cl_event marker, cl_uint count, const cl_event *others)
{
    return watch(marker, true, count, others);
}

static cl_event create_user_event(cl_context context, cl_int *error)
{
    cl_event event = cla_next->clCreateUserEvent(context, error);

    holders += event != NULL;
    return event;
}

static cl_int set_user_event_status(cl_event event, cl_int value)
{
    cl_int status = cla_next->clSetUserEventStatus(event, value);

    holders -= status == CL_SUCCESS;
    return status;
}

static void CL_CALLBACK call_back(cl_event event, cl_int status, void *data)
{
    CLA_AUTOFREE Callback *callback = data;

    holders++;
    callback->notify(event, status, callback->data);
    holders--;
}

static cl_int set_event_callback(cl_event event, cl_int type, Notify notify, void *data)
{
    if (!notify)
        return cla_next->clSetEventCallback(event, type, notify, data);

    Callback *callback = cla_allocate(1, sizeof *callback);

    *callback = (Callback){notify, data};

    cl_int status = cla_next->clSetEventCallback(event, type, call_back, callback);
    if (status != CL_SUCCESS)
        free(callback);
    return status;
}

void cla_wait_hook(cl_icd_dispatch *dispatch)
{
    dispatch->clCreateUserEvent = create_user_event;
    dispatch->clSetUserEventStatus = set_user_event_status;
    dispatch->clSetEventCallback = set_event_callback;
}
