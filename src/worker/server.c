#include "worker/server.h"

#include "base/json.h"
#include "worker/call-tracer.h"
#include "worker/channel.h"
#include "worker/harness.h"
#include "worker/properties.h"
#include "worker/sdk.h"

#include <stdio.h>
#include <unistd.h>

typedef struct {
    const ClaBenchmark *const *benchmarks;
    const char *library;
    ClaSession *session;
} Server;

static void refuse(ClaAttempt *done)
{
    done->ours = TRUE;
    cla_attempt_fail(done, CLA_STATUS_SKIPPED, CLA_STAGE_NONE,
                     "clarena-worker does not understand the request; is it of another version?");
}

static GPtrArray *find_list(const ClaSystem *system, const ClaBenchmark *benchmark)
{
    if (benchmark->method->inspect)
        return system->stress_tests;
    return benchmark->unit ? system->benchmarks : system->probes;
}

static void send_catalogue(Server *server, G_GNUC_UNUSED gconstpointer record,
                           G_GNUC_UNUSED ClaAttempt *done)
{
    g_autoptr(ClaSystem) system = cla_system_new();

    for (const ClaBenchmark *const *benchmark = server->benchmarks; *benchmark; benchmark++)
        g_ptr_array_add(find_list(system, *benchmark), cla_benchmark_describe(*benchmark));
    cla_channel_send("system", system);
}

static void send_devices(const GPtrArray *devices)
{
    g_autoptr(ClaSystem) system = cla_system_new();

    for (guint i = 0; i < devices->len; i++) {
        const ClaDevice *device = devices->pdata[i];

        cla_properties_ask(device);
        g_ptr_array_add(system->contexts, cla_record_ref(device->info));
    }
    cla_channel_send("system", system);
}

static void send_contexts(Server *server, G_GNUC_UNUSED gconstpointer record, ClaAttempt *done)
{
    g_autoptr(GPtrArray) devices = cla_sdk_enumerate(server->library, done);

    send_devices(devices);
}

static void send_survey(Server *server, G_GNUC_UNUSED gconstpointer record, ClaAttempt *done)
{
    g_autoptr(GPtrArray) devices = cla_sdk_survey(server->library, done);

    send_devices(devices);
}

static void open_context(Server *server, gconstpointer record, ClaAttempt *done)
{
    server->session = cla_session_open(server->library, record, done);
}

static void keep_file(Server *server, gconstpointer record, ClaAttempt *done)
{
    if (server->session)
        cla_record_set(&server->session->kernel_file, record);
    else
        refuse(done);
}

static void save_binaries(Server *server, G_GNUC_UNUSED gconstpointer record, ClaAttempt *done)
{
    if (server->session)
        cla_programs_save(server->session, done);
}

static void run_job(Server *server, gconstpointer record, ClaAttempt *done)
{
    const ClaJob *job = record;
    const ClaBenchmark *const *benchmark = server->benchmarks;

    while (*benchmark && !g_str_equal((*benchmark)->name, job->benchmark))
        benchmark++;
    if (!*benchmark || !server->session) {
        refuse(done);
        return;
    }

    ClaTask *task = cla_task_new(server->session, job);
    const ClaMethod *method = (*benchmark)->method;

    cla_trace_begin(job->follows, job->keeps_inputs);
    task->attempt->size = method->true_size ? method->true_size(job) : job->size;
    cla_channel_send("size", task->attempt);
    cla_harness_measure(task, *benchmark);
    fflush(NULL);
    cla_channel_send("result", task->attempt);
    /* After misbehaviour nothing can be trusted, and the engine replaces this process. */
    if (!cla_attempt_spoils_worker(task->attempt))
        cla_harness_end(task, done);
}

static void close_context(Server *server, G_GNUC_UNUSED gconstpointer record, ClaAttempt *done)
{
    if (server->session)
        cla_session_close(g_steal_pointer(&server->session), done);
}

static const struct {
    const char *type;
    const ClaRecordType *record_type;
    void (*answer)(Server *server, gconstpointer record, ClaAttempt *done);
} requests[] = {
    {"catalogue", NULL, send_catalogue},
    {"enumerate", NULL, send_contexts},
    {"survey", NULL, send_survey},
    {"open", &cla_context_type, open_context},
    {"file", &cla_kernel_file_type, keep_file},
    {"job", &cla_job_type, run_job},
    {"save", NULL, save_binaries},
    {"close", NULL, close_context},
};

static void answer(Server *server, JsonObject *request, ClaAttempt *done)
{
    for (guint i = 0; i < G_N_ELEMENTS(requests); i++) {
        const ClaRecordType *type = requests[i].record_type;

        if (!g_str_equal(requests[i].type, cla_json_string(request, "type")))
            continue;

        gpointer record = type ? cla_record_from_json(type, request, NULL) : NULL;
        if (type && !record)
            break;
        requests[i].answer(server, record, done);
        g_clear_pointer(&record, cla_record_unref);
        return;
    }
    refuse(done);
}

void cla_server_run(const ClaBenchmark *const *benchmarks, const char *library)
{
    Server server = {.benchmarks = benchmarks, .library = library};

    /* What a driver printed just before it died would otherwise be lost in the buffer. */
    setvbuf(stdout, NULL, _IONBF, 0);
    for (;;) {
        g_autoptr(JsonObject) request = cla_channel_receive();
        g_autoptr(ClaAttempt) done = cla_attempt_new();

        /* Drivers hang in their destructors, which exit() would run. */
        if (!request)
            _exit(EXIT_SUCCESS);
        answer(&server, request, done);
        cla_channel_send("done", done);
    }
}
