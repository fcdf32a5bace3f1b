#include "engine/stress/stress.h"

#include "base/host-memory.h"
#include "base/text.h"
#include "engine/stress/load.h"
#include "model/run.h"
#include "model/stress-plan.h"

#include <glib/gi18n.h>
#include <math.h>

/* Of the host's free memory, for all devices that share it. */
#define HOST_SHARE 0.5

#define GLANCE_MICROSECONDS 50000

/* A device is looked at every second. */
#define LEAST_GAP_SECONDS 4

typedef struct {
    const ClaContext *context;
    ClaMonitor *monitor;
    ClaCounters *counted; /* since its last attempt */
    ClaLoad *load;
    /* When it was last looked at, and when its sensors and its counters last answered; or 0. */
    gint64 looked;
    gint64 sensed;
    gint64 tallied;
    gboolean overheated;
    gboolean ended;
} Device;

static gboolean shares_hardware(gconstpointer a, gconstpointer b)
{
    return g_str_equal(((const ClaContext *) a)->hardware, ((const ClaContext *) b)->hardware);
}

/* Takes a context of each piece of hardware out of @waiting. */
static GPtrArray *take_wave(GPtrArray *waiting)
{
    GPtrArray *wave = g_ptr_array_new();

    for (guint i = 0; i < waiting->len;) {
        if (g_ptr_array_find_with_equal_func(wave, waiting->pdata[i], shares_hardware, NULL))
            i++;
        else
            g_ptr_array_add(wave, g_ptr_array_steal_index(waiting, i));
    }
    return wave;
}

static double find_host_room(const GPtrArray *wave)
{
    guint sharers = 0;

    for (guint i = 0; i < wave->len; i++)
        sharers += cla_context_shares_memory(wave->pdata[i]);
    return HOST_SHARE * cla_host_memory_available() / MAX(sharers, 1);
}

/* A failure comes only once its controls have run, and so later than what was counted with it. */
static void attach_counters(Device *device, const ClaLoadReport *report)
{
    ClaPoint *newest = report->points->pdata[report->points->len - 1];

    cla_monitor_take_counts(device->monitor, TRUE, newest->counters);
    cla_counters_add(device->counted, newest->counters);
    if (report->attempts->len == 0)
        return;

    g_autoptr(ClaCounters) counted = device->counted;
    cla_counters_add(((ClaAttempt *) report->attempts->pdata[0])->counters, counted);
    device->counted = cla_counters_new();
}

/* The seconds since *@last, if they are a gap. That moves on if it @answered. */
static double find_gap(gint64 *last, gboolean answered)
{
    gint64 now = g_get_monotonic_time();
    double seconds = *last ? (double) (now - *last) / G_USEC_PER_SEC : 0;

    if (answered)
        *last = now;
    return seconds >= LEAST_GAP_SECONDS ? seconds : 0;
}

static void note_gaps(Device *device, ClaPoint *newest)
{
    gboolean counted = FALSE;

    for (ClaCounter counter = 0; counter < CLA_COUNTER_KINDS; counter++)
        counted |= newest->counters->counts[counter] >= 0;
    newest->unwatched = find_gap(&device->looked, TRUE);

    double unread = fmax(find_gap(&device->sensed, newest->temperature > 0),
                         find_gap(&device->tallied, counted));
    newest->unread = newest->unwatched > 0 ? 0 : unread;
}

/* Adds @device's newest points to @all, and returns the seconds that it has left. */
static double look_at(ClaJobLoop *loop, Device *device, ClaPoints *all)
{
    g_auto(ClaLoadReport) report = cla_load_take(device->load);
    g_autoptr(ClaReadings) readings = cla_monitor_take(device->monitor, !report.ended);

    device->overheated |= (readings->limits & CLA_LIMIT_CRITICAL) != 0;
    if (device->overheated)
        cla_load_stop(device->load);
    cla_load_note_power(device->load, readings->power);
    attach_counters(device, &report);
    for (guint i = 0; i < report.points->len; i++) {
        ClaPoint *point = report.points->pdata[i];

        point->time = (double) (g_get_monotonic_time() - loop->start) / G_USEC_PER_SEC;
        point->temperature = round(readings->temperature);
        point->clock = round(readings->clock);
        point->power = round(readings->power);
        point->limits = readings->limits;
        g_ptr_array_add(all->points, cla_record_ref(point));
    }
    note_gaps(device, report.points->pdata[report.points->len - 1]);
    for (guint i = 0; i < report.attempts->len; i++)
        cla_job_loop_record(loop, report.attempts->pdata[i]);
    device->ended = report.ended;
    return report.seconds_left;
}

/* Returns at @deadline, or sooner if all have ended. */
static void wait_for(const ClaJobLoop *loop, const Device *devices, guint count, gint64 deadline)
{
    for (guint i = 0; i < count && g_get_monotonic_time() < deadline;) {
        for (guint j = 0; j < count && cla_job_loop_is_stopped(loop); j++)
            cla_load_stop(devices[j].load);
        i += cla_load_wait(devices[i].load,
                           MIN(g_get_monotonic_time() + GLANCE_MICROSECONDS, deadline));
    }
}

/* @later is the seconds that other waves will take. */
static void watch(ClaJobLoop *loop, Device *devices, guint count, double later)
{
    const ClaJobLoopConfig *config = loop->config;
    gint64 next = g_get_monotonic_time();

    for (gboolean going = TRUE; going;) {
        g_autoptr(ClaPoints) points = cla_points_new();
        ClaProgress progress = {devices->context, .seconds_left = later};

        next = MAX(next + G_USEC_PER_SEC, g_get_monotonic_time());
        wait_for(loop, devices, count, next);
        going = FALSE;
        for (Device *device = devices; device < devices + count; device++) {
            double left = device->ended ? 0 : look_at(loop, device, points);

            progress.seconds_left = MAX(progress.seconds_left, later + left);
            going |= !device->ended;
        }
        config->record(points, config->data);

        double elapsed = (double) (g_get_monotonic_time() - loop->start) / G_USEC_PER_SEC;
        progress.fraction = elapsed / (elapsed + progress.seconds_left);
        config->progress(&progress, config->data);
    }
}

static void record_spared(ClaJobLoop *loop, const ClaContext *context)
{
    g_autoptr(GPtrArray) tests = cla_stress_plan_tests(loop->config->plan, loop->config->system);

    for (guint i = 0; i < tests->len; i++) {
        g_autoptr(ClaAttempt) attempt = cla_attempt_new();

        cla_text_set(&attempt->context, context->id);
        cla_text_set(&attempt->job->benchmark, ((const ClaBenchmarkInfo *) tests->pdata[i])->name);
        cla_text_take(&attempt->time, cla_run_timestamp());
        cla_attempt_fail(attempt, CLA_STATUS_SKIPPED, CLA_STAGE_NONE,
                         N_("Its hardware had reached a critical temperature, so it was not loaded "
                            "again."));
        cla_job_loop_record(loop, attempt);
    }
}

/* Takes the other contexts of @hot's hardware out of @waiting. */
static void spare(ClaJobLoop *loop, const ClaContext *hot, GPtrArray *waiting)
{
    for (guint i = 0; g_ptr_array_find_with_equal_func(waiting, hot, shares_hardware, &i);)
        record_spared(loop, g_ptr_array_steal_index(waiting, i));
}

static guint count_waves(const GPtrArray *waiting)
{
    g_autoptr(GPtrArray) rest = g_ptr_array_copy((GPtrArray *) waiting, NULL, NULL);
    guint count = 0;

    for (; rest->len > 0; count++)
        g_ptr_array_unref(take_wave(rest));
    return count;
}

static void run_wave(ClaJobLoop *loop, GPtrArray *waiting)
{
    g_autoptr(GPtrArray) wave = take_wave(waiting);
    g_autofree Device *devices = g_new0(Device, wave->len);
    double host_room = find_host_room(wave);

    for (guint i = 0; i < wave->len; i++) {
        devices[i].context = wave->pdata[i];
        devices[i].counted = cla_counters_new();
        devices[i].monitor = cla_job_loop_monitor(loop, wave->pdata[i]);
    }
    for (guint i = 0; i < wave->len; i++) {
        cla_monitor_begin(devices[i].monitor, FALSE);
        devices[i].looked = g_get_monotonic_time();
        devices[i].load = cla_load_start(loop, wave->pdata[i], host_room);
    }
    watch(loop, devices, wave->len, count_waves(waiting) * loop->config->plan->duration);
    for (guint i = 0; i < wave->len; i++) {
        cla_load_free(devices[i].load);
        cla_record_unref(devices[i].counted);
        if (devices[i].overheated)
            spare(loop, devices[i].context, waiting);
    }
}

void cla_stress(ClaJobLoop *loop)
{
    g_autoptr(GPtrArray) waiting =
        cla_stress_plan_contexts(loop->config->plan, loop->config->system);

    while (waiting->len > 0 && !cla_job_loop_is_stopped(loop))
        run_wave(loop, waiting);
}
