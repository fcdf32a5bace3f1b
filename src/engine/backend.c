#include "engine/backend.h"

#include "base/error.h"
#include "base/secrets.h"
#include "engine/event-queue.h"
#include "engine/remote/remote-discovery.h"
#include "engine/remote/side-by-side.h"
#include "engine/storage/resume.h"
#include "engine/storage/run-reader.h"
#include "engine/storage/run-writer.h"
#include "engine/stress/mark.h"
#include "model/remote.h"

#include <glib/gi18n.h>
#include <signal.h>

struct ClaBackend {
    ClaEventQueue *events;
    GThreadPool *thread;       /* of one, which outlives every worker that it starts */
    GCancellable *cancellable; /* of the commands given since the last stop */
    ClaStallWatch *watch;
    ClaSystem *found;  /* by the last discovery; belongs to the thread */
    ClaSystem *system; /* likewise, but clean and with the other hosts */
    ClaHosts *hosts;   /* belongs to the thread */
};

typedef struct Command Command;

struct Command {
    void (*execute)(Command *command);
    ClaBackend *backend;
    GCancellable *cancellable;
    char **icd_paths;
    ClaPlan *plan;
    GPtrArray *matrices;
    char *output;
    GPtrArray *attempts;       /* those of the run so far */
    const ClaAttempt *failure; /* among them, for a diagnosis */

    ClaRun *run;
    ClaRunWriter *writer; /* NULL if another machine stores the run */
    GError *fault;        /* the first */
};

static void free_command(Command *command)
{
    g_object_unref(command->cancellable);
    g_strfreev(command->icd_paths);
    g_clear_pointer(&command->attempts, g_ptr_array_unref);
    g_clear_pointer(&command->plan, cla_record_unref);
    g_clear_pointer(&command->matrices, g_ptr_array_unref);
    g_free(command->output);
    g_clear_pointer(&command->run, cla_record_unref);
    g_clear_pointer(&command->writer, cla_run_writer_free);
    g_clear_error(&command->fault);
    g_free(command);
}

/* Paths and settings come from users, files and the environment as any bytes. */
static gpointer copy_clean(gconstpointer record)
{
    gpointer clean = cla_record_copy(record);

    cla_record_clean(clean);
    return clean;
}

static void report_discovery(const ClaSystem *system, char *const *pending, gpointer data)
{
    g_autoptr(ClaSystem) clean = copy_clean(system);

    cla_event_queue_discovering(((Command *) data)->backend->events, clean, pending);
}

static void report_notice(const char *text, gpointer data)
{
    cla_event_queue_notice(((Command *) data)->backend->events, text);
}

static void discover_hosts(Command *command, const ClaDiscovery *discovery)
{
    ClaBackend *backend = command->backend;

    if (*command->plan->hosts)
        report_discovery(backend->found, command->plan->hosts, command);
    cla_remote_discover(backend->hosts, discovery, report_notice, backend->system);
}

static void discover(Command *command)
{
    ClaBackend *backend = command->backend;
    ClaDiscovery discovery = {command->icd_paths, command->plan, command->cancellable,
                              report_discovery, command};

    g_clear_pointer(&backend->found, cla_record_unref);
    g_clear_pointer(&backend->system, cla_record_unref);
    cla_secrets_remember(command->plan->environment);
    backend->found = cla_discover(&discovery, &command->fault);
    backend->system = backend->found ? copy_clean(backend->found) : NULL;
    if (backend->system)
        discover_hosts(command, &discovery);
    cla_event_queue_discovered(backend->events, backend->system, command->fault);
}

static void report_progress(const ClaProgress *progress, gpointer data)
{
    cla_event_queue_progress(((Command *) data)->backend->events, progress);
}

static void note_own_fault(Command *command, const ClaAttempt *attempt)
{
    if (!attempt->ours || command->fault)
        return;
    cla_fail(&command->fault, CLA_ERROR_FAULT, "%s", attempt->detail);
    if (!cla_remote_has_id("", attempt->context))
        g_prefix_error(&command->fault, "%s: ", attempt->context);
}

static void record(gconstpointer item, gpointer data)
{
    Command *command = data;
    const ClaRecordType *type = ((const ClaRecord *) item)->type;

    if (type == &cla_remote_type && command->failure)
        return;
    if (type == &cla_attempt_type && command->writer)
        note_own_fault(command, item);
    if (command->writer && !cla_run_writer_append(command->writer, item))
        g_cancellable_cancel(command->cancellable);
    cla_event_queue_run_changed(command->backend->events, command->run, item);
}

static gboolean check_discovered(Command *command)
{
    return command->backend->system ||
           cla_fail(&command->fault, CLA_ERROR_FAULT, _("The SDKs could not be listed."));
}

static gboolean begin_run(Command *command)
{
    if (!check_discovered(command))
        return FALSE;

    g_autoptr(ClaSystem) system = cla_remote_narrow_system(command->backend->system, command->plan);
    cla_secrets_hide(command->plan->environment);
    command->run = cla_run_begin(system, command->plan);
    command->writer = cla_run_writer_create(command->run, command->output, &command->fault);
    return command->writer != NULL;
}

/* The file is read once it is locked, so that no other program can have added to it since. */
static gboolean reopen_run(Command *command)
{
    const ClaSystem *now = command->backend->system;
    GError **fault = &command->fault;

    command->writer = cla_run_writer_reopen(command->output, TRUE);
    if (!check_discovered(command) || !cla_run_writer_check(command->writer, fault))
        return FALSE;
    command->run = cla_run_reader_read(command->output, NULL, fault);
    if (!command->run || !cla_resume_check_run(command->run, now->host, fault) ||
        !cla_resume_check_system(command->run, now, fault))
        return FALSE;
    command->run->ending = CLA_ENDING_NONE;
    g_ptr_array_extend_and_steal(command->attempts, cla_records_keep(command->run->attempts));
    return TRUE;
}

static gboolean involves(const Command *command, const char *host)
{
    return !command->failure || command->run->system->remotes->len == 0 ||
           cla_remote_has_id(host, command->failure->context);
}

/* Returns whether all hosts got to the end. */
static gboolean generate_jobs(Command *command)
{
    ClaBackend *backend = command->backend;
    const ClaRun *run = command->run;
    const ClaWork work = {run,
                          command->matrices,
                          command->attempts,
                          command->failure,
                          command->cancellable,
                          backend->watch,
                          report_progress,
                          record,
                          report_notice,
                          command};
    g_autoptr(GPtrArray) remotes = g_ptr_array_new();
    g_autoptr(GError) fault = NULL;
    gboolean local = !run->plan->remote_only && involves(command, "");
    gboolean whole = TRUE;

    for (guint i = 0; i < run->system->remotes->len; i++) {
        ClaRemote *remote = run->system->remotes->pdata[i];

        if (command->failure ? involves(command, remote->name) : cla_run_awaits(run, remote))
            g_ptr_array_add(remotes, remote);
    }
    if (remotes->len > 0)
        whole = cla_side_by_side_do(backend->hosts, &work, remotes, local ? backend->found : NULL,
                                    &fault);
    else if (local)
        cla_work_do_locally(&work, backend->found, &fault);
    /* That a host is missing matters more than any one row. */
    if (fault && !whole)
        g_clear_error(&command->fault);
    if (!command->fault)
        command->fault = g_steal_pointer(&fault);
    return whole;
}

static void refuse(Command *command)
{
    cla_event_queue_run_ended(command->backend->events, NULL, NULL, FALSE, command->fault);
}

static ClaStressMark *mark_if_risky(const Command *command)
{
    const ClaPlan *plan = command->run->plan;
    const char *path = cla_run_writer_path(command->writer);

    return cla_plan_kind(plan)->risks_machine && !plan->remote_only && path
               ? cla_stress_mark_new(path)
               : NULL;
}

static void run_to_end(Command *command)
{
    ClaEventQueue *events = command->backend->events;
    ClaStressMark *mark = mark_if_risky(command);

    cla_event_queue_run_changed(events, command->run, NULL);

    gboolean stopped = !generate_jobs(command) || g_cancellable_is_cancelled(command->cancellable);
    cla_run_writer_finish(command->writer, stopped, command->fault ? NULL : &command->fault);
    g_clear_pointer(&mark, cla_stress_mark_free);
    /* The history looks for a name only after the closing line. */
    if (*command->run->name)
        cla_run_writer_rename(command->writer, command->run->name);

    /* The listener may use the file at once, so the lock goes first. */
    g_autofree char *path = g_strdup(cla_run_writer_path(command->writer));
    g_clear_pointer(&command->writer, cla_run_writer_free);
    cla_event_queue_run_closed(events, command->run,
                               stopped ? CLA_ENDING_STOPPED : CLA_ENDING_FINISHED);
    cla_event_queue_run_ended(events, command->run, path, stopped, command->fault);
}

static void run_plan(Command *command)
{
    if (begin_run(command))
        run_to_end(command);
    else
        refuse(command);
}

static void resume(Command *command)
{
    if (reopen_run(command))
        run_to_end(command);
    else
        refuse(command);
}

static void diagnose(Command *command)
{
    command->writer = cla_run_writer_reopen(command->output, FALSE);
    generate_jobs(command);
    cla_run_writer_check(command->writer, command->fault ? NULL : &command->fault);
    cla_event_queue_run_ended(command->backend->events, command->run, command->output,
                              g_cancellable_is_cancelled(command->cancellable), command->fault);
}

static void serve(Command *command)
{
    const ClaSystem *now = command->backend->system;
    const ClaRun *run = command->run;

    if (!check_discovered(command) ||
        !cla_resume_check_host(run->system->host, now->host, &command->fault) ||
        !cla_resume_check_system(run, now, &command->fault)) {
        g_prefix_error(&command->fault, "%s", _("It cannot go on with the run: "));
        refuse(command);
        return;
    }
    generate_jobs(command);
    cla_event_queue_run_ended(command->backend->events, run, NULL,
                              g_cancellable_is_cancelled(command->cancellable), command->fault);
}

/* ssh and srun end with the thread that started them, so this is its last command. */
static void close_hosts(Command *command)
{
    cla_hosts_free(command->backend->hosts);
}

static void execute(gpointer data, G_GNUC_UNUSED gpointer unused)
{
    Command *command = data;

    command->execute(command);
    free_command(command);
}

ClaBackend *cla_backend_new(const ClaBackendListener *listener, gboolean terminal, gpointer data)
{
    g_return_val_if_fail(listener != NULL, NULL);

    ClaBackend *backend = g_new0(ClaBackend, 1);

    /* If this was inherited as ignored, a worker's death would leave no status. */
    signal(SIGCHLD, SIG_DFL);
    /* A limit on the size of files is then one more reason for a write to fail. */
    signal(SIGXFSZ, SIG_IGN);
    /* And so is a host that has gone. */
    signal(SIGPIPE, SIG_IGN);
    backend->hosts = cla_hosts_new(terminal);
    backend->events = cla_event_queue_new(listener, data);
    backend->thread = g_thread_pool_new(execute, NULL, 1, TRUE, NULL);
    backend->cancellable = g_cancellable_new();
    backend->watch = cla_stall_watch_new();
    return backend;
}

static void submit(ClaBackend *backend, Command command)
{
    /* A run whose file is full has cancelled itself. */
    if (g_cancellable_is_cancelled(backend->cancellable))
        cla_backend_stop(backend);
    command.backend = backend;
    command.attempts =
        command.attempts ? command.attempts : g_ptr_array_new_with_free_func(cla_record_unref);
    command.cancellable = g_object_ref(backend->cancellable);
    g_thread_pool_push(backend->thread, g_memdup2(&command, sizeof command), NULL);
}

void cla_backend_free(ClaBackend *backend)
{
    g_cancellable_cancel(backend->cancellable);
    submit(backend, (Command){.execute = close_hosts});
    g_thread_pool_free(backend->thread, FALSE, TRUE);
    cla_event_queue_close(backend->events);
    g_object_unref(backend->cancellable);
    g_clear_pointer(&backend->found, cla_record_unref);
    g_clear_pointer(&backend->system, cla_record_unref);
    cla_stall_watch_free(backend->watch);
    g_free(backend);
}

void cla_backend_discover(ClaBackend *backend, char *const *icd_paths, const ClaPlan *plan)
{
    g_return_if_fail(backend != NULL);

    submit(backend, (Command){discover, .icd_paths = g_strdupv((char **) icd_paths),
                              .plan = cla_record_copy(plan)});
}

void cla_backend_run(ClaBackend *backend, const ClaPlan *plan, const GPtrArray *matrices,
                     const char *output)
{
    g_return_if_fail(backend != NULL);

    submit(backend, (Command){run_plan, .plan = copy_clean(plan),
                              .matrices = cla_matrices_keep(matrices), .output = g_strdup(output)});
}

void cla_backend_resume(ClaBackend *backend, const char *path, const GPtrArray *matrices)
{
    g_return_if_fail(backend != NULL && path != NULL);

    submit(backend,
           (Command){resume, .matrices = cla_matrices_keep(matrices), .output = g_strdup(path)});
}

void cla_backend_diagnose(ClaBackend *backend, ClaRun *run, const GPtrArray *matrices,
                          const char *path, const ClaAttempt *failure)
{
    g_return_if_fail(backend != NULL && run != NULL && path != NULL && failure != NULL);

    submit(backend, (Command){diagnose, .matrices = cla_matrices_keep(matrices),
                              .output = g_strdup(path), .attempts = cla_records_keep(run->attempts),
                              .failure = failure, .run = cla_record_ref(run)});
}

void cla_backend_serve(ClaBackend *backend, ClaRun *run, const GPtrArray *matrices,
                       const ClaAttempt *failure)
{
    g_return_if_fail(backend != NULL && run != NULL);

    submit(backend, (Command){serve, .matrices = cla_matrices_keep(matrices),
                              .attempts = cla_records_keep(run->attempts), .failure = failure,
                              .run = cla_record_ref(run)});
}

ClaStallWatch *cla_backend_get_watch(ClaBackend *backend)
{
    g_return_val_if_fail(backend != NULL, NULL);

    return backend->watch;
}

void cla_backend_stop(ClaBackend *backend)
{
    g_return_if_fail(backend != NULL);

    g_cancellable_cancel(backend->cancellable);
    g_object_unref(backend->cancellable);
    backend->cancellable = g_cancellable_new();
}
