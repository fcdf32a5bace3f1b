#include "worker/stress-loop.h"

#include "worker/call-tracer.h"
#include "worker/channel.h"
#include "worker/clock.h"
#include "worker/host-load.h"
#include "worker/standstill.h"

#include <math.h>

#define POINT_SECONDS 0.5
#define BATCH_SECONDS 0.1
#define MAX_QUEUED_STEPS 1024
#define MAX_UNREAD_POINTS 4
#define GLANCE_MICROSECONDS 50000

/* Each second of a pulsed load has these parts. Within one, the load is on for the first half of
 * every period. They go by the machine's clock, so that all its devices switch together. */
static const struct {
    double end;
    double period;
} pulse_parts[] = {{0.5, 0.5}, {0.8, 0.1}, {1, 0.02}};

typedef struct {
    const ClaOperation *operation;
    double each;  /* the seconds of one operation in the last batch, */
    double least; /* and in the fastest */
} Pace;

/* Runs as many operations as should take @seconds, and one at least. */
static void run_batch(Pace *pace, double seconds)
{
    guint most = MAX(MAX_QUEUED_STEPS / pace->operation->task->steps->len, 1);
    guint count = (guint) CLAMP(seconds / pace->each, 1, most);

    cla_channel_expect(pace->each * count);
    pace->each = MAX(cla_timing_batch(pace->operation, count) / count, 1e-6);
    pace->least = pace->least > 0 ? MIN(pace->least, pace->each) : pace->each;
}

static void run_until(Pace *pace, double end)
{
    do
        run_batch(pace, MIN(BATCH_SECONDS, end - cla_clock_now()));
    while (cla_task_ok(pace->operation->task) && cla_clock_now() < end);
}

static double find_period(double time)
{
    guint part = 0;

    while (part + 1 < G_N_ELEMENTS(pulse_parts) && time - floor(time) >= pulse_parts[part].end)
        part++;
    return pulse_parts[part].period;
}

/* Returns the seconds of rest that it meant to take, so that a stall in one still shows. */
static double pulse_until(Pace *pace, double end)
{
    guint earlier = pace->operation->task->operations;
    double rest = 0;

    for (;;) {
        double now = cla_clock_now();
        double period = find_period(now);
        double rise = floor(now / period) * period;

        if (!cla_task_ok(pace->operation->task) ||
            (now >= end && pace->operation->task->operations > earlier))
            return rest;
        if (now < rise + period / 2) {
            run_until(pace, rise + period / 2);
        } else {
            rest += rise + period - now;
            g_usleep((gulong) ceil((rise + period - now) * G_USEC_PER_SEC));
        }
    }
}

static void run_point(Pace *pace, double start, double left, ClaPoint *point)
{
    const ClaOperation *operation = pace->operation;
    ClaTask *task = operation->task;
    ClaHostLoad host = cla_host_load_now();
    guint earlier = task->operations;
    double rest = 0;

    /* A whole second of pulses makes the speeds of points comparable. */
    if (g_str_equal(task->job->benchmark, CLA_BENCHMARK_STRESS_PULSE))
        rest = pulse_until(pace, start + MIN(1, left));
    else
        run_until(pace, start + MIN(POINT_SECONDS, left));
    operation->method->inspect(task, operation->state, point);
    if (!cla_task_ok(task))
        return;
    point->checks = task->operations - earlier;
    point->work = point->checks * task->attempt->work;
    point->rest = rest;
    point->seconds = cla_clock_now() - start - rest;
    point->fastest = task->attempt->work / pace->least / 1e9;
    if (task->device->device_type == CLA_DEVICE_CPU)
        point->taken = point->seconds * cla_host_load_since(host);
}

/* The engine is what ends a test at a critical temperature, so while it is suspended, as by Ctrl-Z,
 * the load is off. Returns the seconds that it was. */
static double wait_for_engine(void)
{
    double start = cla_clock_now();

    while (cla_channel_measure_unread() > 0)
        g_usleep(GLANCE_MICROSECONDS);
    return cla_clock_now() - start;
}

void cla_stress_loop_run(const ClaOperation *operation)
{
    ClaTask *task = operation->task;
    Pace pace = {operation, .each = BATCH_SECONDS};

    cla_timing_first(operation);
    /* Hours of calls would fill the memory, and reproduce nothing. */
    cla_trace_end();
    /* Without this, a stall in the first batch would have no speed to be held against. */
    run_batch(&pace, 0);

    guint unread = 0;
    int backlog = 0;
    double start = cla_clock_now();
    for (double end = start + task->job->duration; cla_task_ok(task) && start < end;) {
        g_autoptr(ClaPoint) point = cla_point_new();

        run_point(&pace, start, end - start, point);
        start += point->seconds + point->rest;
        point->standstill = cla_standstill_take();
        cla_channel_send("point", point);

        int before = backlog;
        backlog = cla_channel_measure_unread();
        unread = backlog > before ? unread + 1 : 0;
        if (unread < MAX_UNREAD_POINTS)
            continue;

        double paused = wait_for_engine();
        start += paused;
        end += paused;
    }
    cla_buffers_check_guards(task);
}
