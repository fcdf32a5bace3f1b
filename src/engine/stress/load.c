#include "engine/stress/load.h"

#include "base/text.h"
#include "engine/stress/blame.h"
#include "engine/stress/workload.h"
#include "engine/supervisor/control-claims.h"
#include "engine/supervisor/executor.h"
#include "model/run.h"
#include "model/stress-plan.h"

/* Trials of the product: for its speed, and for the power that it draws. */
#define SPEED_SECONDS 0.1
#define POWER_SECONDS 3

/* Where both kernels reach the power limit, the one that also loads the matrix units is taken. */
#define POWER_MARGIN 0.97

/* After a failure. An SDK that never gets to work is given up. */
#define PAUSE_SECONDS 1
#define MAX_FRUITLESS_JOBS 3
#define MAX_RECORDED_FAILURES 20

/* If the device has not so much memory free, it is asked for this share of that, so often. */
#define SHRINKAGE 0.85
#define MAX_SHRINKINGS 12

typedef struct {
    gboolean on_matrix_units;
    gint64 order; /* 0 if not even the smallest runs */
    double seconds;
} Product;

struct ClaLoad {
    const ClaPlan *plan;
    const ClaSystem *system;
    GPtrArray *tests; /* of ClaBenchmarkInfo */
    ClaRunnerSetup setup;
    double host_room;
    GThread *thread;

    /* These belong to the thread. */
    ClaExecutor *executor;
    ClaStressBlame *blame;
    Product product;   /* once it has been chosen */
    const ClaJob *job; /* in hand */
    ClaPoint *sum;     /* of that job's points */
    gboolean trying;   /* its work does not count, though its errors do */
    guint failures;    /* that have been recorded in this test */
    gboolean was_wrong;

    GMutex mutex;
    GCond ended;
    ClaLoadReport report;
    const char *benchmark;
    double watts;
};

static void begin_report(ClaLoad *load)
{
    load->report.points = g_ptr_array_new_with_free_func(cla_record_unref);
    load->report.attempts = g_ptr_array_new_with_free_func(cla_record_unref);
}

/* The point to add to. The mutex is held. */
static ClaPoint *find_point(ClaLoad *load)
{
    GPtrArray *points = load->report.points;

    if (points->len == 0 ||
        !g_str_equal(((ClaPoint *) points->pdata[points->len - 1])->benchmark, load->benchmark)) {
        ClaPoint *point = cla_point_new();

        cla_text_set(&point->context, load->setup.context->id);
        cla_text_set(&point->benchmark, load->benchmark);
        g_ptr_array_add(points, point);
    }
    return points->pdata[points->len - 1];
}

static void add_point(ClaLoad *load, const ClaPoint *point)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&load->mutex);

    cla_point_add(find_point(load), point, 1);
    load->report.seconds_left -= point->seconds + point->rest;
}

static void record(ClaLoad *load, ClaAttempt *attempt, const ClaJob *job)
{
    if (cla_status_is_misbehaviour(attempt->status) && ++load->failures > MAX_RECORDED_FAILURES)
        return;
    cla_text_set(&attempt->context, load->setup.context->id);
    cla_text_take(&attempt->time, cla_run_timestamp());
    cla_record_set(&attempt->job, job);
    attempt->size = job->size;
    /* They end where the load begins. */
    g_ptr_array_set_size(attempt->calls, 0);

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&load->mutex);
    g_ptr_array_add(load->report.attempts, cla_record_ref(attempt));
}

static void on_reported(const ClaPoint *reported, gpointer data)
{
    ClaLoad *load = data;
    g_autoptr(ClaPoint) point = cla_record_copy(reported);

    cla_point_add(load->sum, point, 1);
    if (load->trying)
        point->seconds = point->work = point->taken = point->fastest = 0;
    else
        point->precision = load->job->precision;
    add_point(load, point);
    if (point->errors == 0 || load->was_wrong)
        return;

    g_autoptr(ClaAttempt) attempt = cla_attempt_new();
    cla_attempt_fail(attempt, CLA_STATUS_WRONG, CLA_STAGE_VERIFY,
                     "Under load, words were wrong from byte %" G_GINT64_FORMAT
                     " on, in the bits 0x%08X.",
                     point->offset, (guint32) point->bits);
    record(load, attempt, load->job);
    load->was_wrong = TRUE;
}

static void record_failure(ClaLoad *load, ClaAttempt *failure, const ClaJob *job)
{
    g_autoptr(ClaPoint) point = cla_point_new();

    point->errors = failure->status == CLA_STATUS_WRONG;
    point->failures = cla_status_is_misbehaviour(failure->status) && !point->errors;
    add_point(load, point);
    record(load, failure, job);
}

/* Too little memory at the start only makes the job smaller. */
static gboolean needs_controls(const ClaLoad *load, const ClaExecution *execution)
{
    return cla_status_is_misbehaviour(execution->attempt->status) &&
           !((execution->hints & CLA_HINT_REFUSED_MEMORY) && load->sum->checks == 0);
}

/* Runs a copy of *@job in its place, with the first profile that fits. The caller clears the
 * result. */
static ClaExecution execute(ClaLoad *load, ClaJob **job, double seconds)
{
    ClaSweep sweep = {load->setup.context, cla_system_benchmark(load->system, (*job)->benchmark),
                      .job = *job};
    g_autoptr(ClaProfileFallback) fallback = cla_profile_fallback_new(load->plan, &sweep);

    for (;;) {
        g_autoptr(ClaJob) last = *job;
        g_autoptr(ClaPoint) nothing = cla_point_new();

        load->job = *job = cla_record_copy(last);
        cla_text_clear(&(*job)->parameters);
        (*job)->duration = seconds;
        cla_profile_fallback_apply(fallback, *job);
        cla_record_set(&load->sum, nothing);

        g_auto(ClaExecution) execution = cla_executor_run(load->executor, *job, 0);
        if (execution.opened && load->sum->checks == 0)
            cla_control_claims(load->setup.context, *job, execution.attempt);
        if (execution.release)
            record_failure(load, execution.release, *job);
        if (execution.attempt->unfit && cla_profile_fallback_advance(fallback))
            continue;
        if (!needs_controls(load, &execution) ||
            !cla_stress_blame_settle(load->blame, load->executor, *job, load->sum->seconds,
                                     &execution))
            return (ClaExecution){g_steal_pointer(&execution.attempt), .hints = execution.hints};
    }
}

/* Returns whether it ran to its end. */
static gboolean try_product(ClaLoad *load, gboolean on_matrix_units, gint64 order, double seconds)
{
    g_autoptr(ClaJob) job = cla_workload_new_compute(on_matrix_units, order);

    load->trying = TRUE;

    g_auto(ClaExecution) execution = execute(load, &job, seconds);
    load->trying = FALSE;
    if ((cla_status_is_misbehaviour(execution.attempt->status) || execution.attempt->ours) &&
        !(execution.hints & CLA_HINT_REFUSED_MEMORY))
        record_failure(load, execution.attempt, job);
    return execution.attempt->status == CLA_STATUS_OK && load->sum->checks > 0;
}

static Product fit_product(ClaLoad *load, gboolean on_matrix_units)
{
    Product product = {.on_matrix_units = on_matrix_units};

    for (gint64 next = CLA_WORKLOAD_FIRST_ORDER;
         next > product.order && try_product(load, on_matrix_units, next, SPEED_SECONDS);) {
        product.order = next;
        product.seconds = load->sum->seconds / load->sum->checks;
        next = cla_workload_fit_order(load->setup.context, product.order, product.seconds);
    }
    return product;
}

static double read_watts(ClaLoad *load)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&load->mutex);

    return load->watts;
}

static double try_power(ClaLoad *load, Product product)
{
    return try_product(load, product.on_matrix_units, product.order, POWER_SECONDS)
               ? read_watts(load)
               : 0;
}

static gboolean draws_enough(ClaLoad *load, Product matrix, Product plain)
{
    double plain_watts = try_power(load, plain);
    double matrix_watts = try_power(load, matrix);

    g_debug("The plain product draws %.0f W, and that on matrix units %.0f W", plain_watts,
            matrix_watts);
    return matrix_watts >= POWER_MARGIN * plain_watts;
}

static Product choose_product(ClaLoad *load)
{
    Product plain = fit_product(load, FALSE);
    Product matrix = cla_workload_trusts_matrix_units(load->setup.context) ? fit_product(load, TRUE)
                                                                           : (Product){0};

    if (matrix.order > 0 &&
        (plain.order == 0 || !(read_watts(load) > 0) || draws_enough(load, matrix, plain)))
        return matrix;
    plain.order = MAX(plain.order, CLA_WORKLOAD_FIRST_ORDER);
    return plain;
}

static void record_figure(ClaLoad *load, const ClaJob *job)
{
    g_autoptr(ClaAttempt) attempt = cla_attempt_new();

    if (load->failures > 0 || load->sum->checks == 0)
        return;
    attempt->work = load->sum->work / load->sum->checks;
    g_array_append_vals(attempt->samples, &(double){load->sum->seconds / load->sum->checks}, 1);
    record(load, attempt, job);
}

static gboolean lacks_memory(const ClaLoad *load, const ClaExecution *execution)
{
    return (execution->hints & CLA_HINT_REFUSED_MEMORY) && load->sum->checks == 0 &&
           g_str_equal(load->benchmark, CLA_BENCHMARK_STRESS_MEMORY);
}

static void pause_a_moment(const ClaLoad *load)
{
    for (int i = 0; i < 10 && !g_cancellable_is_cancelled(load->setup.cancellable); i++)
        g_usleep(PAUSE_SECONDS * G_USEC_PER_SEC / 10);
}

/* Takes @first. After a failure, a fresh worker goes on for the time that is left. */
static void run_test(ClaLoad *load, ClaJob *first, double seconds)
{
    g_autoptr(ClaJob) job = first;

    for (int fruitless = 0, shrinkings = 0; seconds > 0 && fruitless < MAX_FRUITLESS_JOBS;) {
        g_auto(ClaExecution) execution = execute(load, &job, seconds);
        ClaStatus status = execution.attempt->status;

        if (status == CLA_STATUS_OK) {
            record_figure(load, job);
            return;
        }
        if (lacks_memory(load, &execution) && shrinkings++ < MAX_SHRINKINGS) {
            job->size = MAX((gint64) (SHRINKAGE * job->size), 1);
            continue;
        }
        record_failure(load, execution.attempt, job);
        if (!cla_status_is_misbehaviour(status))
            return;
        pause_a_moment(load);
        seconds -= load->sum->seconds + load->sum->rest + PAUSE_SECONDS;
        fruitless = load->sum->checks > 0 ? 0 : fruitless + 1;
    }
}

static void begin_test(ClaLoad *load, const char *name, double seconds_left)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&load->mutex);

    load->benchmark = name;
    load->report.seconds_left = seconds_left;
    load->failures = 0;
    load->was_wrong = FALSE;
}

/* For the test in hand. The caller unrefs the result. */
static ClaJob *make_job(ClaLoad *load)
{
    if (g_str_equal(load->benchmark, CLA_BENCHMARK_STRESS_MEMORY))
        return cla_workload_new_memory(load->setup.context, load->plan->memory_share,
                                       load->host_room);
    if (load->product.order == 0)
        load->product = choose_product(load);

    Product product = load->product;
    if (g_str_equal(load->benchmark, CLA_BENCHMARK_STRESS_PULSE))
        return cla_workload_new_pulse(product.on_matrix_units, product.order, product.seconds);
    return cla_workload_new_compute(product.on_matrix_units, product.order);
}

static gpointer run_tests(gpointer data)
{
    ClaLoad *load = data;
    double left = load->plan->duration;

    load->executor = cla_executor_new(&load->setup);
    load->blame = cla_stress_blame_new(&load->setup);
    for (guint i = 0; i < load->tests->len; i++) {
        const ClaBenchmarkInfo *test = load->tests->pdata[i];
        double seconds = cla_stress_plan_seconds(load->plan, load->system, test);

        if (g_cancellable_is_cancelled(load->setup.cancellable))
            break;
        begin_test(load, test->name, left);
        run_test(load, make_job(load), seconds);
        left -= seconds;
    }
    cla_stress_blame_free(load->blame);
    cla_executor_free(load->executor);

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&load->mutex);
    load->report.ended = TRUE;
    load->report.seconds_left = 0;
    g_cond_signal(&load->ended);
    return NULL;
}

ClaLoad *cla_load_start(const ClaJobLoop *loop, const ClaContext *context, double host_room)
{
    g_return_val_if_fail(loop != NULL && context != NULL, NULL);

    ClaLoad *load = g_new0(ClaLoad, 1);

    load->plan = loop->config->plan;
    load->system = loop->config->system;
    load->setup = cla_job_loop_runner_setup(loop, context);
    load->setup.cancellable = g_cancellable_new();
    /* Several SDKs are waited for at once. */
    load->setup.watch = NULL;
    load->setup.report = on_reported;
    load->setup.data = load;
    load->host_room = host_room;
    load->sum = cla_point_new();
    load->tests = cla_stress_plan_tests(load->plan, load->system);
    load->benchmark =
        load->tests->len > 0 ? ((ClaBenchmarkInfo *) load->tests->pdata[0])->name : "";
    load->report.seconds_left = load->plan->duration;
    g_mutex_init(&load->mutex);
    g_cond_init(&load->ended);
    begin_report(load);
    load->thread = g_thread_new("load", run_tests, load);
    return load;
}

void cla_load_stop(ClaLoad *load)
{
    g_cancellable_cancel(load->setup.cancellable);
}

void cla_load_free(ClaLoad *load)
{
    cla_load_stop(load);
    g_thread_join(load->thread);
    g_object_unref(load->setup.cancellable);
    cla_record_unref(load->sum);
    g_ptr_array_unref(load->tests);
    cla_load_report_clear(&load->report);
    g_mutex_clear(&load->mutex);
    g_cond_clear(&load->ended);
    g_free(load);
}

void cla_load_note_power(ClaLoad *load, double watts)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&load->mutex);

    load->watts = watts;
}

ClaLoadReport cla_load_take(ClaLoad *load)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&load->mutex);

    if (load->report.points->len == 0)
        find_point(load);

    ClaLoadReport report = load->report;
    begin_report(load);
    return report;
}

gboolean cla_load_wait(ClaLoad *load, gint64 deadline)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&load->mutex);

    while (!load->report.ended)
        if (!g_cond_wait_until(&load->ended, &load->mutex, deadline))
            break;
    return load->report.ended;
}

void cla_load_report_clear(ClaLoadReport *report)
{
    g_clear_pointer(&report->points, g_ptr_array_unref);
    g_clear_pointer(&report->attempts, g_ptr_array_unref);
}
