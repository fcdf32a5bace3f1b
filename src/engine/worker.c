#include "engine/worker.h"

#include "core/text.h"
#include "engine/process.h"

#include <glib/gi18n.h>
#include <signal.h>
#include <string.h>

#define MAX_LAST_WORDS 240
#define FLOOD_BYTES (1 << 20)

/* A wait for the worker that lasts longer than this shows that the job was suspended. */
#define LONGEST_WAIT G_USEC_PER_SEC

struct ClaWorker {
    ClaProcess *process;
    const ClaHome *home;
    ClaAnnouncement *announcement; /* the last one */
    gboolean checking;             /* the request in hand is an untimed job */
    gint64 heard;                  /* when it came, or when the request went */
    gint64 looked;                 /* when the last wait for an answer ended */
};

ClaWorker *cla_worker_start(const ClaSdk *sdk, const ClaHome *home, const GArray *fds,
                            GError **error)
{
    g_auto(GStrv) environment = home ? cla_home_environment(home) : NULL;
    ClaWorker worker = {.process =
                            cla_process_start(sdk ? sdk->library : NULL, environment, fds, error)};

    if (!worker.process)
        return NULL;
    worker.home = home;
    worker.announcement = cla_announcement_new();
    worker.announcement->ours = TRUE;
    return g_memdup2(&worker, sizeof worker);
}

void cla_worker_free(ClaWorker *worker)
{
    cla_process_free(worker->process);
    cla_record_unref(worker->announcement);
    g_free(worker);
}

/* Lays what @happened at the SDK's door, unless it was @ours. */
static ClaAttempt *blame(const ClaWorker *worker, gboolean ours, ClaStatus status,
                         const char *happened)
{
    ClaAttempt *done = cla_attempt_new();

    done->ours = ours;
    if (done->ours)
        cla_attempt_fail(done, CLA_STATUS_SKIPPED, CLA_STAGE_NONE,
                         "Clarena’s worker %s, through no fault of the SDK.", happened);
    else
        cla_attempt_fail(done, status, worker->announcement->stage, "The SDK %s.", happened);
    return done;
}

/* A kernel that writes out of bounds on a CPU may bring down whichever code comes next. In a check,
 * where the host's own work is slight, that is the likelier cause of any crash. */
static ClaAttempt *report_death(const ClaWorker *worker, int signal, int status)
{
    const char *name = sigabbrev_np(signal);
    gboolean killed =
        signal == SIGKILL || signal == SIGTERM || signal == SIGXCPU || signal == SIGXFSZ;
    g_autofree char *happened =
        signal == SIGKILL ? g_strdup("was killed, as happens when the machine runs out of memory")
        : killed          ? g_strdup_printf("was ended by SIG%s", name)
        : name            ? g_strdup_printf("crashed with SIG%s", name)
        : signal          ? g_strdup_printf("crashed with signal %d", signal)
                          : g_strdup_printf("called exit(%d)", status);

    return blame(worker, killed || (worker->announcement->ours && !worker->checking),
                 CLA_STATUS_CRASHED, happened);
}

/* NULL while there is reason to wait. */
static ClaAttempt *look_for_end(const ClaWorker *worker, const ClaPatience *patience,
                                GCancellable *cancellable)
{
    double allowed = cla_deadline_seconds(worker->announcement, patience);
    int signal = 0;
    int status = 0;

    if (g_cancellable_is_cancelled(cancellable)) {
        ClaAttempt *done = cla_attempt_new();

        cla_attempt_fail(done, CLA_STATUS_CANCELLED, CLA_STAGE_NONE,
                         N_("Stopped before it was done."));
        return done;
    }
    if (cla_process_has_ended(worker->process, &signal, &status))
        return report_death(worker, signal, status);
    if (worker->looked - worker->heard < allowed * G_USEC_PER_SEC)
        return NULL;

    char seconds[G_ASCII_DTOSTR_BUF_SIZE];
    g_autofree char *happened = g_strdup_printf(
        "did not answer within %s s", g_ascii_formatd(seconds, sizeof seconds, "%.4g", allowed));
    return blame(worker, worker->announcement->ours, CLA_STATUS_TIMEOUT, happened);
}

/* A compiler's first error says more than its closing count. */
static char *find_last_words(const char *log, ClaStatus status)
{
    g_autofree char *trimmed = g_strchomp(g_strdup(log));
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

static void attach_evidence(const ClaWorker *worker, ClaAttempt *attempt)
{
    if (!cla_status_is_misbehaviour(attempt->status))
        return;

    g_autoptr(GBytes) calls = cla_process_read_calls(worker->process);
    cla_calls_decode(calls, attempt->calls);
    if (attempt->status == CLA_STATUS_CRASHED)
        cla_text_take(&attempt->backtrace, cla_process_read_backtrace(worker->process));
}

static void attach_output(const ClaWorker *worker, const ClaAnswer *answer, gboolean always)
{
    guint64 total = 0;
    g_autofree char *output = cla_process_take_output(worker->process, &total);
    gboolean release_failed = answer->done->status != CLA_STATUS_OK;
    ClaAttempt *attempt = answer->result && !release_failed ? answer->result : answer->done;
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

/* A compiler that cannot write its files fails in all manner of ways. */
static void excuse(const ClaWorker *worker, ClaAttempt *attempt)
{
    gboolean failed = attempt && cla_status_is_misbehaviour(attempt->status) &&
                      attempt->status != CLA_STATUS_WRONG;
    const char *folder = failed && worker->home ? cla_home_find_shortage(worker->home) : NULL;

    if (folder) {
        attempt->ours = TRUE;
        cla_attempt_fail(attempt, CLA_STATUS_SKIPPED, CLA_STAGE_NONE,
                         "There is no room left in %s, where the SDK needs to write. That is no "
                         "fault of the SDK.",
                         folder);
    }
}

ClaAnswer cla_worker_ask(ClaWorker *worker, const char *type, gconstpointer record,
                         const ClaPatience *patience, GCancellable *cancellable)
{
    g_autofree char *request = cla_record_to_line(type, record);
    const ClaJob *job = g_str_equal(type, "job") ? record : NULL;
    ClaAnswer answer = {0};

    worker->checking = job && job->budget == 0;
    cla_process_send(worker->process, request);
    worker->heard = worker->looked = g_get_monotonic_time();
    while (!answer.done) {
        g_autofree char *line = cla_process_receive(worker->process);
        gint64 before = worker->looked;

        worker->looked = g_get_monotonic_time();
        if (line)
            worker->heard = worker->looked;
        else if (worker->looked - before > LONGEST_WAIT)
            worker->heard += worker->looked - before;
        if (line && !cla_answer_take(&answer, &worker->announcement, line))
            answer.done = blame(worker, worker->announcement->ours, CLA_STATUS_ERROR,
                                "wrote into Clarena’s channel");
        if (!answer.done)
            answer.done = look_for_end(worker, patience, cancellable);
    }
    excuse(worker, answer.result);
    excuse(worker, answer.done);
    /* What a user's kernel prints is of interest even when it passes. */
    attach_output(worker, &answer, job && job->kernel_file);
    attach_evidence(worker, answer.result && answer.done->status == CLA_STATUS_OK ? answer.result
                                                                                  : answer.done);
    return answer;
}
