#include "kinds/try/rounds.h"

#include "base/error.h"
#include "base/text.h"
#include "engine/program/program-environment.h"
#include "kinds/try/outcome.h"
#include "kinds/try/result-files.h"
#include "kinds/try/subject.h"
#include "kinds/try/verdict.h"
#include "model/program.h"
#include "model/spent.h"

#include <glib/gi18n.h>
#include <unistd.h>

#define USUAL_ROUNDS 3
#define USUAL_DEADLINE 600
#define GUESSED_SECONDS 2

/* Unless the user has asked for them, a context gets no more rounds once a turn has taken this long
 * and its figure is so many times the best. */
#define LONG_SECONDS 5
#define HOPELESS_RATIO 3

typedef enum {
    FIRST,
    TIMED,
    WATCHED,
} Role;

/* An entrant, with what it takes to give it a turn. */
typedef struct {
    ClaEntrant entrant;
    ClaSdkSandbox *sandbox;
    char **words;
    char **environment;
    double seconds; /* of its last turn */
    double figure;  /* of its last round; or 0 */
} Lane;

typedef struct {
    ClaJobLoop *loop;
    ClaLineUp line_up; /* its entrants are Lanes */
    ClaJob *job;
    int rounds;
    GBytes *reference; /* the result of a workload's own CPU path; or NULL */
    double own_figure; /* and its time in this round */
} Session;

static void free_lane(gpointer data)
{
    Lane *lane = data;

    g_clear_pointer(&lane->entrant.last, cla_record_unref);
    g_clear_pointer(&lane->entrant.outputs, g_ptr_array_unref);
    g_array_unref(lane->entrant.steadinesses);
    g_free(lane->entrant.refusal);
    g_free(lane->entrant.deviation);
    g_clear_pointer(&lane->sandbox, cla_sdk_sandbox_free);
    g_strfreev(lane->words);
    g_strfreev(lane->environment);
    g_free(lane);
}

static gboolean add_lane(Session *session, const ClaContext *context, GError **error)
{
    const ClaJobLoopConfig *config = session->loop->config;
    const ClaSdk *sdk = cla_system_sdk(config->system, context->sdk);
    Lane *lane = g_new0(Lane, 1);

    g_ptr_array_add(session->line_up.entrants, lane);
    lane->entrant.context = context;
    lane->entrant.steadinesses = g_array_new(FALSE, TRUE, sizeof(ClaSteadiness));
    lane->seconds = GUESSED_SECONDS;
    lane->words = cla_subject_list_words(config->plan, context, context->id);
    lane->sandbox = cla_sdk_sandbox_new(sdk, FALSE, error);
    if (lane->sandbox)
        lane->environment = cla_program_environment_new(sdk, context, lane->sandbox, error);
    return lane->environment != NULL;
}

static gboolean is_over(const Session *session)
{
    return session->loop->fault || cla_job_loop_is_stopped(session->loop);
}

static gboolean is_running(const Lane *lane)
{
    return !lane->entrant.last || lane->entrant.last->status == CLA_STATUS_OK;
}

static gboolean is_hopeless(const Session *session, const Lane *lane)
{
    const GPtrArray *lanes = session->line_up.entrants;

    if (session->loop->config->plan->repeat > 0 || lane->seconds < LONG_SECONDS)
        return FALSE;
    for (guint i = 0; i < lanes->len; i++) {
        const Lane *other = lanes->pdata[i];

        if (is_running(other) && !other->entrant.deviation && other->figure > 0 &&
            lane->figure > HOPELESS_RATIO * other->figure)
            return TRUE;
    }
    return FALSE;
}

static void report_progress(const Session *session, const Lane *lane)
{
    const GPtrArray *lanes = session->line_up.entrants;
    ClaJobLoop *loop = session->loop;

    loop->cost_left = 0;
    for (guint i = 0; i < lanes->len; i++) {
        const Lane *other = lanes->pdata[i];
        int left =
            is_hopeless(session, other) ? 1 : session->rounds + 2 - (int) other->entrant.turns;

        loop->cost_left += is_running(other) ? left * other->seconds : 0;
    }
    cla_job_loop_report_progress(loop, lane->entrant.context, session->job);
}

static ClaTurnSetup set_up(const Session *session, char **words, char **environment, Role role)
{
    const ClaJobLoopConfig *config = session->loop->config;

    return (ClaTurnSetup){words,
                          environment,
                          session->line_up.results,
                          role == WATCHED,
                          config->plan->timeout > 0 ? config->plan->timeout : USUAL_DEADLINE,
                          config->cancellable,
                          .reads = !session->line_up.workload};
}

static ClaAttempt *new_attempt(const Session *session, const ClaContext *context)
{
    ClaAttempt *attempt = cla_attempt_new();

    cla_text_set(&attempt->context, context->id);
    cla_text_take(&attempt->time, cla_run_timestamp());
    cla_record_set(&attempt->job, session->job);
    attempt->work = 1;
    return attempt;
}

static double read_figure(const Session *session, const ClaTurn *turn)
{
    const ClaWorkload *workload = session->line_up.workload;

    return workload ? cla_workload_read_seconds(workload, turn->printed) : turn->seconds;
}

static void keep_outputs(Session *session, ClaEntrant *entrant, const ClaTurn *turn)
{
    const ClaContext *context = entrant->context;
    const char *const names[] = {context->device,
                                 context->platform_version,
                                 context->device_version,
                                 context->platform,
                                 context->vendor,
                                 context->driver,
                                 NULL};
    gboolean first = !entrant->outputs;

    if (first)
        entrant->outputs = g_ptr_array_new_with_free_func((GDestroyNotify) g_bytes_unref);
    g_array_set_size(entrant->steadinesses, turn->outputs->len);
    for (guint i = 0; i < turn->outputs->len; i++) {
        g_autoptr(GBytes) output = cla_outputs_mask(turn->outputs->pdata[i], names);
        ClaSteadiness *known = &g_array_index(entrant->steadinesses, ClaSteadiness, i);

        if (first)
            g_ptr_array_add(entrant->outputs, g_bytes_ref(output));

        ClaSteadiness now = cla_outputs_find_steadiness(entrant->outputs->pdata[i], output,
                                                        &session->line_up.leeways[i]);
        *known = MAX(*known, now);
    }
}

static char *find_deviation(const Session *session, GBytes *result)
{
    const ClaWorkload *workload = session->line_up.workload;

    if (workload->check)
        return workload->check(result) ? NULL : g_strdup("Its result is not the known one.");

    g_autofree char *difference =
        cla_outputs_compare_pixels(result, session->reference, &workload->leeway);
    return difference
               ? g_strconcat("Its result differs from that of its own CPU path. ", difference, NULL)
               : NULL;
}

static void check_workload(const Session *session, ClaEntrant *entrant, const ClaTurn *turn,
                           ClaAttempt *attempt)
{
    g_autofree char *complaint =
        cla_workload_find_complaint(session->line_up.workload, turn->printed);

    if (complaint)
        cla_attempt_fail(attempt, CLA_STATUS_SKIPPED, CLA_STAGE_NONE,
                         "It did some of its work without OpenCL, and said: “%s”", complaint);
    else if (read_figure(session, turn) <= 0)
        cla_attempt_fail(attempt, CLA_STATUS_SKIPPED, CLA_STAGE_NONE,
                         "This version does not print its time where Clarena looks for it.");
    else if (!entrant->deviation)
        entrant->deviation = find_deviation(session, turn->outputs->pdata[1]);
}

static void save_outputs(Session *session, const char *owner, const ClaTurn *turn)
{
    const char *parent = session->loop->config->plan->output_folder;
    g_autofree char *slug = cla_text_slug(owner);

    for (guint i = 0; i < turn->outputs->len && *parent && !session->loop->fault; i++) {
        GBytes *output = turn->outputs->pdata[i];
        g_autofree char *name =
            g_path_get_basename(i ? session->line_up.results[i - 1] : "output.txt");
        g_autofree char *path = g_strdup_printf("%s/%s-%u-%s", parent, slug, i, name);

        if (output)
            g_file_set_contents(path,
                                g_bytes_get_size(output) ? g_bytes_get_data(output, NULL) : "",
                                (gssize) g_bytes_get_size(output), &session->loop->fault);
    }
}

static void learn(Session *session, Lane *lane, const ClaTurn *turn, ClaAttempt *attempt, Role role)
{
    ClaEntrant *entrant = &lane->entrant;
    g_autofree char *refusal = NULL;
    guint refusals = cla_outcome_count_refusals(turn, &refusal);

    entrant->turns++;
    if (refusals > entrant->refusals) {
        entrant->refusals = refusals;
        cla_text_set(&entrant->refusal, refusal);
    }
    if (!session->line_up.workload)
        keep_outputs(session, entrant, turn);
    attempt->flags = CLA_FLAG_UNCHECKED;
    if (role == FIRST) {
        g_ptr_array_add(attempt->spent, cla_spent_new_on(CLA_SPENT_FIRST_TURN, turn->seconds));
    } else if (role == WATCHED) {
        cla_outcome_add_parts(attempt, turn);
    } else {
        lane->figure = read_figure(session, turn);
        g_array_append_val(attempt->samples, lane->figure);
        attempt->native = session->own_figure;
    }
}

/* NULL after a fault of ours or of the machine. */
static ClaAttempt *try_once(Session *session, Lane *lane, Role role)
{
    ClaEntrant *entrant = &lane->entrant;
    ClaTurnSetup setup = set_up(session, lane->words, lane->environment, role);

    report_progress(session, lane);

    g_autoptr(ClaTurn) turn = cla_turn_take(&setup, &session->loop->fault);
    if (!turn)
        return NULL;

    ClaAttempt *attempt = new_attempt(session, entrant->context);

    lane->seconds = turn->seconds;
    session->loop->cost_done += turn->seconds;
    cla_outcome_judge(attempt, turn, &setup, session->line_up.workload);
    if (attempt->status == CLA_STATUS_OK && session->line_up.workload)
        check_workload(session, entrant, turn, attempt);
    if (attempt->status == CLA_STATUS_OK)
        learn(session, lane, turn, attempt, role);
    if (role == FIRST)
        save_outputs(session, entrant->context->id, turn);
    entrant->has_launched |= attempt->launches > 0;
    entrant->opencl_failed |= attempt->stage != CLA_STAGE_NONE;
    return attempt;
}

static void record(Session *session, Lane *lane, ClaAttempt *attempt)
{
    cla_job_loop_record(session->loop, attempt);
    /* A stop takes nothing from what earlier turns have shown. */
    if (is_running(lane) && attempt->status != CLA_STATUS_CANCELLED)
        cla_record_set(&lane->entrant.last, attempt);
}

/* Only a watched turn can name the kernel of a failure, so if that fails too, it decides. */
static void take_turn(Session *session, Lane *lane, Role role)
{
    g_autoptr(ClaAttempt) attempt = try_once(session, lane, role);
    gboolean failed = attempt && cla_status_is_misbehaviour(attempt->status);
    g_autoptr(ClaAttempt) again =
        failed && role != WATCHED && (lane->entrant.has_launched || lane->entrant.opencl_failed) &&
                !is_over(session)
            ? try_once(session, lane, WATCHED)
            : NULL;
    gboolean decides = again && cla_status_is_misbehaviour(again->status);

    if (decides)
        record(session, lane, again);
    if (attempt)
        record(session, lane, attempt);
    if (again && !decides)
        record(session, lane, again);
}

static void take_own_turn(Session *session)
{
    const ClaWorkload *workload = session->line_up.workload;
    g_auto(GStrv) words = cla_workload_list_words(workload, NULL, "own");
    g_auto(GStrv) environment = g_get_environ();
    ClaTurnSetup setup = set_up(session, words, environment, TIMED);
    g_autoptr(ClaTurn) turn = cla_turn_take(&setup, &session->loop->fault);

    if (!turn || turn->end == CLA_TURN_CANCELLED)
        return;
    session->loop->cost_done += turn->seconds;
    session->own_figure = read_figure(session, turn);
    if (!cla_outcome_has_finished(turn, workload)) {
        cla_fail(&session->loop->fault, CLA_ERROR_FAULT,
                 _("%s fails even without OpenCL. It said: “%s”"), workload->name,
                 turn->last_words);
    } else if (!session->reference) {
        session->reference = g_bytes_ref(turn->outputs->pdata[1]);
        save_outputs(session, "without OpenCL", turn);
    }
}

/* Each round starts with another context, so that none always follows the same one. */
static void take_round(Session *session, Role role)
{
    const GPtrArray *lanes = session->line_up.entrants;
    const ClaWorkload *workload = session->line_up.workload;
    gboolean owes_own_turn = workload && !workload->check && role != WATCHED;

    for (guint i = 0; i < lanes->len && !is_over(session); i++) {
        Lane *lane = lanes->pdata[(i + session->loop->pass - 1) % lanes->len];

        if (!is_running(lane) || (role == TIMED && is_hopeless(session, lane)))
            continue;
        if (owes_own_turn)
            take_own_turn(session);
        owes_own_turn = FALSE;
        if (!is_over(session))
            take_turn(session, lane, role);
    }
    session->loop->pass++;
}

static void take_rounds(Session *session)
{
    const GPtrArray *lanes = session->line_up.entrants;

    take_round(session, FIRST);
    for (int i = 0; i < session->rounds; i++)
        take_round(session, TIMED);
    take_round(session, WATCHED);
    for (guint i = 0; i < lanes->len; i++) {
        const ClaEntrant *entrant = lanes->pdata[i];
        g_autoptr(ClaAttempt) verdict = new_attempt(session, entrant->context);

        verdict->purpose = CLA_PURPOSE_COMPARE;
        if (cla_verdict_reach(verdict, &session->line_up, entrant))
            cla_job_loop_record(session->loop, verdict);
    }
}

static void try_command(Session *session)
{
    GError **fault = &session->loop->fault;
    g_autoptr(GArray) originals = cla_result_files_set_aside(session->line_up.results, fault);

    if (!originals)
        return;
    take_rounds(session);
    cla_result_files_put_back(originals, *fault ? NULL : fault);
}

static void try_workload(Session *session)
{
    int lock = cla_workload_prepare(session->line_up.workload, &session->loop->fault);

    if (lock < 0)
        return;
    unlink(*session->line_up.results);
    take_rounds(session);
    close(lock);
}

void cla_try(ClaJobLoop *loop)
{
    g_return_if_fail(loop != NULL);

    const ClaPlan *plan = loop->config->plan;
    g_autoptr(GPtrArray) contexts = cla_plan_list_contexts(plan, loop->config->system);
    g_autoptr(GPtrArray) lanes = g_ptr_array_new_with_free_func(free_lane);
    g_auto(GStrv) results = cla_subject_list_results(plan);
    g_autoptr(GArray) leeways = g_array_new(FALSE, FALSE, sizeof(ClaTextLeeway));
    g_autoptr(ClaJob) job = cla_job_new();

    g_array_set_clear_func(leeways, (GDestroyNotify) cla_text_leeway_clear);
    for (guint i = 0; i <= g_strv_length(results); i++)
        g_array_append_vals(leeways,
                            &(ClaTextLeeway){.tolerance = plan->tolerance > 0
                                                              ? plan->tolerance
                                                              : CLA_USUAL_TEXT_TOLERANCE},
                            1);
    cla_text_set(&job->benchmark, CLA_BENCHMARK_PROGRAM);
    cla_text_take(&job->case_name, cla_subject_name(plan));

    Session session = {loop,
                       {loop->config->system, lanes, cla_subject_find_workload(plan), results,
                        (ClaTextLeeway *) leeways->data},
                       job,
                       .rounds = plan->repeat > 0 ? (int) plan->repeat : USUAL_ROUNDS};

    for (guint i = 0; i < contexts->len; i++)
        if (!add_lane(&session, contexts->pdata[i], &loop->fault))
            return;
    if (session.line_up.workload)
        try_workload(&session);
    else
        try_command(&session);
    g_clear_pointer(&session.reference, g_bytes_unref);
}
