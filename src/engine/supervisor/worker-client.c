#include "engine/supervisor/worker-client.h"

#include "base/text.h"
#include "engine/supervisor/machine-fault.h"
#include "engine/supervisor/process.h"
#include "engine/supervisor/ulimit.h"

#include <glib/gi18n.h>
#include <signal.h>
#include <string.h>

#define MAX_LAST_WORDS 240
#define MAX_LOGGED 1000
#define FLOOD_BYTES (1 << 20)

/* A wait for the worker that lasts longer than this shows that the job was suspended. */
#define LONGEST_WAIT G_USEC_PER_SEC

struct ClaWorker {
    ClaProcess *process;
    const ClaSdkSandbox *sandbox;
    ClaAnnouncement *announcement; /* the last one */
    gint64 heard;                  /* when it came, or when the request went */
    gint64 looked;                 /* when the last wait for an answer ended */
};

static ClaWorker *adopt(ClaProcess *process, const ClaSdkSandbox *sandbox)
{
    ClaWorker worker = {.process = process, .sandbox = sandbox};

    if (!process)
        return NULL;
    worker.announcement = cla_announcement_new();
    worker.announcement->ours = TRUE;
    return g_memdup2(&worker, sizeof worker);
}

ClaWorker *cla_worker_start(const ClaSdk *sdk, const ClaSdkSandbox *sandbox, const GArray *fds,
                            const char *wrapper, GError **error)
{
    g_auto(GStrv) environment = sandbox ? cla_sdk_sandbox_environment(sandbox) : NULL;

    return adopt(cla_process_start(sdk ? sdk->library : NULL, environment, fds, wrapper, error),
                 sandbox);
}

ClaWorker *cla_worker_start_unconfined(const char *library, char **environment, GError **error)
{
    return adopt(cla_process_start(library, environment, NULL, NULL, error), NULL);
}

void cla_worker_free(ClaWorker *worker)
{
    cla_process_free(worker->process);
    cla_record_unref(worker->announcement);
    g_free(worker);
}

static ClaAttempt *report_own_fault(const char *happened)
{
    ClaAttempt *done = cla_attempt_new();

    done->ours = TRUE;
    cla_attempt_fail(done, CLA_STATUS_SKIPPED, CLA_STAGE_NONE, "Clarena’s worker %s.", happened);
    return done;
}

/* Lays what @happened at the SDK's door, if the worker was in a call of it. */
static ClaAttempt *blame(const ClaWorker *worker, ClaStatus status, const char *happened)
{
    const ClaAnnouncement *last = worker->announcement;

    if (last->ours) {
        g_autofree char *text =
            g_strconcat(happened,
                        last->stage == CLA_STAGE_NONE ? " before it had loaded an SDK"
                                                      : " in its own code; the cause is not known",
                        NULL);

        return report_own_fault(text);
    }

    ClaAttempt *done = cla_attempt_new();
    cla_attempt_fail(done, status, last->stage, "The SDK %s.", happened);
    return done;
}

/* NULL unless @signal is one that comes from outside. */
static const char *explain_signal(int signal)
{
    switch (signal) {
    case SIGKILL:
        return "was killed, as happens when the machine runs out of memory";
    case SIGTERM:
        return "was ended by SIGTERM";
    case SIGXCPU:
        return "reached the limit on processor time (ulimit -t)";
    case SIGXFSZ:
        return "reached the limit on the size of a file (ulimit -f)";
    default:
        return NULL;
    }
}

static char *describe_death(int signal, int status)
{
    if (!signal)
        return g_strdup_printf("called exit(%d)", status);
    if (!sigabbrev_np(signal))
        return g_strdup_printf("crashed with signal %d", signal);
    return g_strdup_printf("crashed with SIG%s", sigabbrev_np(signal));
}

static ClaAttempt *report_death(const ClaWorker *worker, int signal, int status,
                                ClaFailureHints *hints)
{
    const ClaAnnouncement *last = worker->announcement;

    if (explain_signal(signal)) {
        g_autofree char *text =
            g_strconcat(explain_signal(signal), ". That shows no fault of the SDK", NULL);

        *hints |= signal == SIGKILL ? CLA_HINT_HOST_MEMORY : 0;
        return report_own_fault(text);
    }

    g_autofree char *happened = describe_death(signal, status);
    if (!last->ours || last->stage == CLA_STAGE_NONE)
        return blame(worker, CLA_STATUS_CRASHED, happened);

    /* What writes out of bounds may bring down whichever code comes next. A control has to tell. */
    ClaAttempt *done = cla_attempt_new();
    cla_attempt_fail(done, CLA_STATUS_CRASHED, last->stage,
                     "The worker %s between two calls of the SDK.", happened);
    *hints |= CLA_HINT_OWN_CODE;
    return done;
}

static gboolean is_skipped(const ClaWorker *worker, const ClaDeadlineConfig *deadlines,
                           double allowed)
{
    double silent = (double) (worker->looked - worker->heard) / G_USEC_PER_SEC;

    return deadlines->watch &&
           cla_stall_watch_note(deadlines->watch,
                                (ClaStall){worker->announcement->ours ? 0 : silent, allowed,
                                           deadlines->skippable, NULL});
}

/* NULL while there is reason to wait. */
static ClaAttempt *look_for_end(const ClaWorker *worker, const ClaDeadlineConfig *deadlines,
                                GCancellable *cancellable, ClaFailureHints *hints)
{
    double allowed = cla_deadline_seconds(worker->announcement, deadlines);
    int signal = 0;
    int status = 0;

    if (g_cancellable_is_cancelled(cancellable)) {
        ClaAttempt *done = cla_attempt_new();

        cla_attempt_fail(done, CLA_STATUS_CANCELLED, CLA_STAGE_NONE,
                         N_("Stopped before it was done."));
        return done;
    }
    if (cla_process_has_ended(worker->process, &signal, &status))
        return report_death(worker, signal, status, hints);
    if (is_skipped(worker, deadlines, allowed)) {
        ClaAttempt *done = cla_attempt_new();

        cla_attempt_fail(done, CLA_STATUS_SKIPPED, CLA_STAGE_NONE,
                         N_("You skipped it while the SDK was not answering."));
        *hints |= CLA_HINT_SKIPPED;
        return done;
    }
    if (worker->looked - worker->heard < allowed * G_USEC_PER_SEC)
        return NULL;

    char seconds[G_ASCII_DTOSTR_BUF_SIZE];
    g_autofree char *happened = g_strdup_printf(
        "did not answer within %s s", g_ascii_formatd(seconds, sizeof seconds, "%.4g", allowed));
    return blame(worker, CLA_STATUS_TIMEOUT, happened);
}

/* A compiler's first error says more than its closing count. */
static char *find_last_words(const char *log, ClaStatus status)
{
    /* A compiler names its own copy of the source, deep in the SDK's cache. */
    g_auto(GStrv) pieces = g_regex_split_simple("/[^\\s:]*/clarena/drivers/[^\\s:]*/", log, 0, 0);
    g_autofree char *trimmed = g_strchomp(g_strjoinv("", pieces));
    char *start = status == CLA_STATUS_BUILD_FAILED ? strstr(trimmed, "error") : NULL;

    if (!start)
        start = strrchr(trimmed, '\n') ? strrchr(trimmed, '\n') + 1 : trimmed;
    start[strcspn(start, "\n")] = '\0';
    return g_utf8_substring(start, 0, MIN(g_utf8_strlen(start, -1), MAX_LAST_WORDS));
}

static void add_to_detail(ClaAttempt *attempt, const char *sentence)
{
    g_autofree char *detail = g_strjoin(" ", attempt->detail, sentence, NULL);

    cla_text_take(&attempt->detail, cla_text_line(detail));
}

/* Oclgrind tells of an invalid kernel in its output, even if the answer is right. */
static char *find_complaint(const char *log)
{
    g_auto(GStrv) parts =
        g_regex_split_simple("\n(.+)\n\tKernel: (?s).*?At line ([0-9]+)", log, 0, 0);

    return g_strv_length(parts) > 2
               ? g_strdup_printf(CLA_COMPLAINT "“%s” at line %s.", parts[1], parts[2])
               : NULL;
}

static void attach_evidence(const ClaWorker *worker, ClaAttempt *attempt, gboolean always)
{
    if (!cla_status_is_misbehaviour(attempt->status) && !always)
        return;

    g_autoptr(GBytes) calls = cla_process_read_calls(worker->process);
    cla_calls_decode(calls, attempt->calls);
    if (attempt->status == CLA_STATUS_CRASHED)
        cla_text_take(&attempt->backtrace, cla_process_read_backtrace(worker->process));
}

static void attach_output(const ClaWorker *worker, const ClaWorkerReply *reply, gboolean always)
{
    guint64 total = 0;
    g_autofree char *output = cla_process_take_output(worker->process, &total);
    gboolean release_failed = reply->done->status != CLA_STATUS_OK;
    ClaAttempt *attempt = reply->result && !release_failed ? reply->result : reply->done;
    gboolean failed = cla_status_is_misbehaviour(attempt->status) || attempt->ours;

    if (always || attempt->status != CLA_STATUS_OK || total > FLOOD_BYTES)
        cla_text_take(&attempt->log, g_strconcat(attempt->log, output, NULL));
    if (total > FLOOD_BYTES) {
        g_autofree char *size = g_format_size(total);
        g_autofree char *sentence = g_strdup_printf("It printed %s.", size);

        add_to_detail(attempt, sentence);
    }

    g_autofree char *words = find_last_words(attempt->log, attempt->status);
    g_autofree char *complaint = find_complaint(attempt->log);
    if (complaint) {
        add_to_detail(attempt, complaint);
    } else if (*words && (failed || total > FLOOD_BYTES)) {
        g_autofree char *sentence = g_strdup_printf("It said: “%s”", words);

        add_to_detail(attempt, sentence);
    }
}

/* With CL_OUT_OF_RESOURCES, drivers report all kinds of trouble in a launch. */
static ClaFailureHints find_lack_of_memory(const ClaAttempt *attempt)
{
    if (attempt->status == CLA_STATUS_OK)
        return 0;
    if (attempt->status == CLA_STATUS_SKIPPED && strstr(attempt->detail, "host memory"))
        return CLA_HINT_HOST_MEMORY;
    if (strstr(attempt->detail, "CL_MEM_OBJECT_ALLOCATION_FAILURE") ||
        strstr(attempt->detail, "CL_OUT_OF_HOST_MEMORY"))
        return CLA_HINT_REFUSED_MEMORY;
    if (attempt->stage == CLA_STAGE_ALLOCATE && strstr(attempt->detail, "CL_OUT_OF_RESOURCES"))
        return CLA_HINT_REFUSED_MEMORY;
    return strstr(attempt->log, "bad_alloc") ? CLA_HINT_HOST_MEMORY : 0;
}

/* An SDK that cannot be loaded, or cannot start its threads, may only seem to have no device. */
static ClaFailureHints check_machine(const ClaWorker *worker, ClaAttempt *attempt, gboolean listing)
{
    gboolean failed =
        cla_status_is_misbehaviour(attempt->status) && attempt->status != CLA_STATUS_WRONG;

    if (!failed && !(listing && attempt->status == CLA_STATUS_UNSUPPORTED))
        return 0;

    g_autofree char *status = cla_process_read_status(worker->process);
    return worker->sandbox && cla_machine_fault_detect(attempt, worker->sandbox, status)
               ? CLA_HINT_HOST_MEMORY
               : 0;
}

guint64 cla_worker_size(const ClaWorker *worker)
{
    g_autofree char *status = cla_process_read_status(worker->process);

    return 1024 * cla_ulimit_read_status(status, "VmSize:");
}

ClaWorkerReply cla_worker_ask(ClaWorker *worker, const char *type, gconstpointer record,
                              const ClaDeadlineConfig *deadlines, const ClaJobObserver *observer,
                              GCancellable *cancellable)
{
    g_autofree char *request = cla_record_to_line(type, record);
    const ClaJob *job = g_str_equal(type, "job") ? record : NULL;
    ClaWorkerReply reply = {.observer = observer};

    g_debug("Asking the worker: %.*s", (int) MIN(strlen(request) - 1, MAX_LOGGED), request);
    cla_process_send(worker->process, request);
    worker->heard = worker->looked = g_get_monotonic_time();
    while (!reply.done) {
        g_autofree char *line = cla_process_receive(worker->process);
        gint64 before = worker->looked;

        worker->looked = g_get_monotonic_time();
        if (line)
            worker->heard = worker->looked;
        else if (worker->looked - before > LONGEST_WAIT)
            worker->heard += worker->looked - before;
        if (line && !cla_worker_reply_take(&reply, &worker->announcement, line))
            reply.done = blame(worker, CLA_STATUS_ERROR, "wrote into Clarena’s channel");
        if (!reply.done)
            reply.done = look_for_end(worker, deadlines, cancellable, &reply.hints);
    }
    reply.observer = NULL;
    if (deadlines->watch)
        cla_stall_watch_note(deadlines->watch, (ClaStall){0});
    /* What a user's kernel prints is of interest even when it passes. */
    attach_output(worker, &reply, job && job->kernel_file);

    ClaAttempt *last =
        reply.result && reply.done->status == CLA_STATUS_OK ? reply.result : reply.done;
    reply.hints |= find_lack_of_memory(last);
    reply.hints |= check_machine(worker, last, g_str_equal(type, "enumerate"));
    attach_evidence(worker, last,
                    (reply.hints & CLA_HINT_REFUSED_MEMORY) || (job && job->keeps_inputs));
    g_debug("The %s request ended as %s. %s", type, cla_status_names[last->status], last->detail);
    return reply;
}
