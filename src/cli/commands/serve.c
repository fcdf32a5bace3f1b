#include "base/error.h"
#include "base/json.h"
#include "base/text.h"
#include "cli/command.h"
#include "engine/backend.h"
#include "engine/remote/inputs.h"
#include "engine/scratch.h"
#include "engine/storage/resume.h"

#include <gio/gunixinputstream.h>
#include <gio/gunixoutputstream.h>
#include <glib-unix.h>
#include <unistd.h>

typedef struct {
    ClaBackend *backend;
    GMainLoop *loop;
    ClaWire *wire;
    GOutputStream *out;
    guint task;       /* under Slurm; otherwise 0 */
    GString *message; /* the parts so far */
    double silence;   /* the seconds since anything came */
    double timeout;   /* of the last plan */

    gboolean asked;      /* for the system that is being discovered */
    gboolean discovered; /* or at least begun to */
    ClaScratch *scratch; /* for the inputs, once any have come */
    GPtrArray *earlier;  /* the attempts for the next run */
    GError *fault;       /* what has gone wrong in preparing for it */
} Server;

static void say(const Server *server, const char *type, gconstpointer record)
{
    cla_wire_send(server->wire, MAX(server->task, 1), type, record);
}

static void say_ended(Server *server, gboolean stopped, const GError *error)
{
    g_autoptr(ClaUpdate) update = cla_update_new();

    update->stopped = stopped;
    if (server->fault || error)
        cla_text_take(&update->fault,
                      cla_text_line((server->fault ? server->fault : error)->message));
    g_clear_error(&server->fault);
    say(server, "ended", update);
}

static void on_discovered(const ClaSystem *system, const GError *error, gpointer data)
{
    Server *server = data;

    if (server->asked && system)
        say(server, "system", system);
    else if (server->asked)
        say_ended(server, TRUE, error);
    else if (error && !server->fault)
        server->fault = g_error_copy(error);
    server->asked = FALSE;
}

static void on_progress(const ClaProgress *progress, gpointer data)
{
    g_autoptr(ClaUpdate) update = cla_update_new();

    cla_text_set(&update->context, progress->context->id);
    if (progress->job)
        cla_record_set(&update->job, progress->job);
    update->fraction = progress->fraction;
    update->seconds_left = progress->seconds_left;
    update->pass = progress->pass;
    update->comparing = progress->comparing;
    update->diagnosing = progress->diagnosing;
    update->contended = progress->contended;
    say(data, "progress", update);
}

static void on_run_changed(G_GNUC_UNUSED const ClaRun *run, gconstpointer record, gpointer data)
{
    say(data, ((const ClaRecord *) record)->type == &cla_points_type ? "points" : "attempt",
        record);
}

static void on_run_ended(const ClaRun *run, G_GNUC_UNUSED const char *path, gboolean stopped,
                         const GError *error, gpointer data)
{
    say_ended(data, stopped || !run, error);
}

static void discover(Server *server, gpointer record)
{
    const ClaRequest *request = record;

    server->timeout = request->run->plan->timeout;
    server->asked = server->discovered = TRUE;
    cla_backend_discover(server->backend, request->icd_paths, request->run->plan);
}

static void store_file(Server *server, gpointer part)
{
    if (!server->scratch && !server->fault)
        server->scratch = cla_scratch_new(&server->fault);
    if (!server->fault)
        cla_remote_inputs_store(server->scratch->path, part, &server->fault);
}

static void keep_earlier(Server *server, gpointer attempt)
{
    g_ptr_array_add(server->earlier, cla_record_ref(attempt));
}

/* After a new login the SDKs are looked for again, as in resuming any run. */
static void begin_run(Server *server, gpointer record)
{
    ClaRequest *request = record;
    ClaRun *run = request->run;
    g_autoptr(ClaPlan) discovery = cla_resume_plan_discovery(run);
    g_autoptr(GPtrArray) matrices =
        server->fault ? NULL
                      : cla_remote_inputs_unpack(server->scratch ? server->scratch->path : "/",
                                                 run->plan, &server->fault);

    server->timeout = run->plan->timeout;
    g_ptr_array_extend_and_steal(run->attempts, server->earlier);
    server->earlier = g_ptr_array_new_with_free_func(cla_record_unref);
    if (!matrices || request->failure > run->attempts->len) {
        say_ended(server, TRUE, NULL);
        return;
    }
    if (request->own)
        cla_resume_add_icd_paths(run, &request->icd_paths);
    if (!server->discovered)
        cla_backend_discover(server->backend, request->icd_paths, discovery);
    cla_backend_serve(server->backend, run, matrices,
                      request->failure > 0 ? run->attempts->pdata[request->failure - 1] : NULL);
}

static void stop(Server *server, G_GNUC_UNUSED gpointer record)
{
    cla_backend_stop(server->backend);
}

static void skip(Server *server, G_GNUC_UNUSED gpointer record)
{
    cla_stall_watch_skip(cla_backend_get_watch(server->backend));
}

static void obey(Server *server)
{
    static const struct {
        const char *type;
        const ClaRecordType *record;
        void (*act)(Server *server, gpointer record);
    } commands[] = {
        {"discover", &cla_request_type, discover},
        {"file", &cla_file_part_type, store_file},
        {"earlier", &cla_attempt_type, keep_earlier},
        {"run", &cla_request_type, begin_run},
        {"stop", &cla_update_type, stop},
        {"skip", &cla_update_type, skip},
    };
    g_autoptr(GError) error = NULL;
    g_autoptr(JsonObject) object =
        cla_json_parse(server->message->str, server->message->len, &error);

    g_string_truncate(server->message, 0);
    for (guint i = 0; object && i < G_N_ELEMENTS(commands); i++) {
        if (!g_str_equal(cla_json_string(object, "type"), commands[i].type))
            continue;

        gpointer record = cla_record_from_json(commands[i].record, object, &error);
        if (record)
            commands[i].act(server, record);
        g_clear_pointer(&record, cla_record_unref);
    }
    if (error)
        say_ended(server, TRUE, error);
}

static void on_frame(const ClaFrame *frame, gpointer data)
{
    Server *server = data;

    server->silence = 0;
    if (!frame)
        g_main_loop_quit(server->loop);
    if (!frame || (frame->task != CLA_WIRE_ALL_TASKS && frame->task != MAX(server->task, 1)))
        return;
    g_string_append(server->message, frame->text);
    if (frame->kind == CLA_FRAME_LAST_PART)
        obey(server);
}

/* A connection that is cut gives no sign of it. Under Slurm, the job ends with srun. */
static gboolean ping(gpointer data)
{
    Server *server = data;
    g_autoptr(ClaUpdate) update = cla_update_new();
    ClaStall stall = cla_stall_watch_get(cla_backend_get_watch(server->backend));

    update->stalled = stall.seconds;
    update->allowed = stall.allowed;
    update->skippable = stall.skippable;
    if (!cla_wire_is_busy(server->wire))
        say(server, "ping", update);
    server->silence += server->task ? 0 : CLA_PING_SECONDS;
    if (g_output_stream_is_closed(server->out) ||
        server->silence > cla_messages_silence_limit(server->timeout))
        g_main_loop_quit(server->loop);
    return G_SOURCE_CONTINUE;
}

static gboolean on_signal(gpointer loop)
{
    g_main_loop_quit(loop);
    return G_SOURCE_CONTINUE;
}

static void serve(guint task)
{
    static const ClaBackendListener listener = {.discovered = on_discovered,
                                                .progress = on_progress,
                                                .run_changed = on_run_changed,
                                                .run_ended = on_run_ended};
    g_autoptr(GMainLoop) loop = g_main_loop_new(NULL, FALSE);
    g_autoptr(GString) message = g_string_new(NULL);
    g_autoptr(GInputStream) in = g_unix_input_stream_new(STDIN_FILENO, FALSE);
    g_autoptr(GOutputStream) out = g_unix_output_stream_new(STDOUT_FILENO, FALSE);
    Server server = {.loop = loop,
                     .out = out,
                     .task = task,
                     .message = message,
                     .earlier = g_ptr_array_new_with_free_func(cla_record_unref)};

    server.backend = cla_backend_new(&listener, FALSE, &server);
    server.wire = cla_wire_new(in, out, on_frame, &server);
    g_unix_signal_add(SIGTERM, on_signal, loop);
    g_unix_signal_add(SIGHUP, on_signal, loop);
    g_unix_signal_add(SIGINT, on_signal, loop);
    g_timeout_add(1000 * CLA_PING_SECONDS, ping, &server);
    ping(&server);
    g_main_loop_run(loop);
    cla_backend_free(server.backend);
    g_clear_pointer(&server.scratch, cla_scratch_free);
    g_ptr_array_unref(server.earlier);
    g_clear_error(&server.fault);
    cla_wire_free(server.wire);
}

static ClaExit run_command(char ***arguments)
{
    int task = 0;
    const GOptionEntry entries[] = {
        {"task", 0, 0, G_OPTION_ARG_INT, &task, N_("Be this task of a Slurm job, counted from 1"),
         "N"},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GError) error = NULL;

    if (!cla_command_parse(arguments, entries,
                           N_("Works for a Clarena on another machine, over standard input and "
                              "output.\n--host and --slurm start it by themselves."),
                           NULL, 0, 0, &error))
        return cla_command_fail(error);
    if (isatty(STDIN_FILENO)) {
        cla_fail(&error, CLA_ERROR_INPUT,
                 _("serve is not for typing. On your own machine, give --host to list or run."));
        return cla_command_fail(error);
    }
    serve(MAX(task, 0));
    return CLA_EXIT_OK;
}

const ClaCommand cla_command_serve = {"serve", run_command,
                                      N_("Work for another machine’s --host or --slurm")};
