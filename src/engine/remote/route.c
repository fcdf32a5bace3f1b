#include "engine/remote/route.h"

#include "base/json.h"
#include "base/text.h"
#include "engine/remote/launch.h"
#include "engine/remote/messages.h"
#include "engine/storage/run-reader.h"
#include "model/remote.h"

#include <glib/gi18n.h>
#include <string.h>
#include <sys/utsname.h>

#define MAX_NAME 64
#define MAX_REMARK 4096
#define MAX_NOTICES 50

/* The wait in Slurm's queue is first mentioned after this long, and then ever more rarely. */
#define FIRST_QUEUE_SECONDS 2
#define MOST_QUEUE_SECONDS 300

typedef enum {
    LOGGING_IN, /* or waiting for its turn to, or in Slurm's queue */
    STARTING,
    PACKING, /* its bundle is being made */
    COPYING,
    LISTENING,
    BUSY,
    GONE,
} Phase;

typedef struct {
    ClaConnection connection;
    Phase phase;
    GString *message; /* the parts so far */
    double silence;   /* in seconds */
} Host;

struct ClaRoute {
    ClaRouteSetup *setup;
    ClaTunnel *tunnel; /* NULL until it is opened, and once it has ended */
    gboolean closing;  /* its tunnel has been told to end */
    GStrv command;
    gboolean slurm;
    GPtrArray *hosts; /* by task */
    char *remark;     /* the last that the program printed */
    guint notices;
    gboolean stopping; /* its hosts have been told to */
    double age;        /* the seconds for which it has been tended; the next two are ages too */
    double next_notice;
    double next_ping;
};

#define FOR_EACH_HOST(host, route)                                                                 \
    for (Host **next = (Host **) (route)->hosts->pdata, *(host) = NULL;                            \
         next < (Host **) (route)->hosts->pdata + (route)->hosts->len && ((host) = *next); next++)

static void free_host(gpointer data)
{
    Host *host = data;

    cla_record_unref(host->connection.remote);
    g_string_free(host->message, TRUE);
    g_free(host);
}

static Host *first_host(const ClaRoute *route)
{
    return route->hosts->pdata[0];
}

static void add_host(ClaRoute *route, const char *name, const char *destination, Phase phase)
{
    ClaWire *wire = route->tunnel ? cla_tunnel_get_wire(route->tunnel) : NULL;
    Host host = {{cla_remote_new(), wire, .task = route->hosts->len + 1},
                 phase,
                 .message = g_string_new(NULL)};

    cla_text_set(&host.connection.remote->name, name);
    cla_text_set(&host.connection.remote->destination, destination);
    g_ptr_array_add(route->hosts, g_memdup2(&host, sizeof host));
}

/* Takes @command. */
static ClaRoute *new_route(ClaRouteSetup *setup, GStrv command, const char *name,
                           const char *destination)
{
    ClaRoute route = {setup,
                      .command = command,
                      .slurm = !*destination,
                      .hosts = g_ptr_array_new_with_free_func(free_host),
                      .remark = g_strdup(""),
                      .next_notice = FIRST_QUEUE_SECONDS};

    add_host(&route, name, destination, LOGGING_IN);
    return g_memdup2(&route, sizeof route);
}

ClaRoute *cla_route_new_ssh(ClaRouteSetup *setup, const ClaRemote *remote)
{
    return new_route(setup, cla_launch_ssh(remote->destination), remote->name, remote->destination);
}

ClaRoute *cla_route_new_slurm(ClaRouteSetup *setup, char *const *nodes)
{
    return new_route(setup, cla_launch_srun(setup->plan->slurm_options, nodes), "Slurm", "");
}

static void close_tunnel(ClaRoute *route, gboolean patient)
{
    if (route->tunnel && !route->closing)
        cla_tunnel_close(route->tunnel, patient);
    route->closing = TRUE;
}

void cla_route_hang_up(ClaRoute *route)
{
    FOR_EACH_HOST (host, route)
        host->phase = GONE;
    close_tunnel(route, TRUE);
}

void cla_route_free(ClaRoute *route)
{
    g_strfreev(route->command);
    g_ptr_array_unref(route->hosts);
    g_free(route->remark);
    g_free(route);
}

gboolean cla_route_leads_to(const ClaRoute *route, const ClaRemote *remote)
{
    const ClaRemote *own = first_host(route)->connection.remote;

    if (!route->tunnel || !remote)
        return route->tunnel && route->slurm;
    return g_str_equal(own->destination, remote->destination) &&
           g_str_equal(own->name, remote->name);
}

void cla_connection_send(const ClaConnection *connection, const char *type, gconstpointer record)
{
    cla_wire_send(connection->wire, connection->task, type, record);
}

G_GNUC_PRINTF(3, 4) static void fail(ClaRoute *route, Host *host, const char *format, ...)
{
    va_list arguments;

    if (host->phase == GONE)
        return;
    va_start(arguments, format);
    g_autofree char *problem = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    /* A node may still be at work, since its job goes on. */
    if (host->phase == BUSY)
        cla_connection_send(&host->connection, "stop", NULL);
    host->phase = GONE;
    cla_text_take(&host->connection.remote->problem, cla_text_line(problem));
    if (!host->connection.done)
        route->setup->handler->failed(&host->connection, route->setup->handler->data);
    FOR_EACH_HOST (other, route)
        if (other->phase != GONE)
            return;
    close_tunnel(route, FALSE);
}

static gboolean is_at_work(const Host *host)
{
    return host->phase != GONE && !host->connection.done;
}

static gboolean is_logging_in(const ClaRoute *route)
{
    return route->tunnel && first_host(route)->phase == LOGGING_IN;
}

/* A node's name ends up among srun's options when a run is resumed. */
static char *name_node(ClaRouteSetup *setup, const char *said)
{
    g_autofree char *plain = g_strndup(said, MAX_NAME);

    g_strcanon(plain, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._-", '_');

    char *name = cla_text_unique(setup->names, *plain ? plain : "node");
    cla_text_append(&setup->names, name);
    return name;
}

/* The first node to greet tells how many there are. */
static void take_greeting(ClaRoute *route, const ClaFrame *frame)
{
    char *node = NULL;
    guint64 count = g_ascii_strtoull(frame->text, &node, 10);

    if (first_host(route)->phase == LOGGING_IN) {
        first_host(route)->phase = STARTING;
        first_host(route)->silence = 0;
        cla_text_set(&route->remark, "");
        if (route->slurm && count > CLA_REMOTE_MAX_HOSTS)
            fail(route, first_host(route), _("A run may have up to %d hosts."),
                 CLA_REMOTE_MAX_HOSTS);
        while (route->slurm && count <= CLA_REMOTE_MAX_HOSTS && route->hosts->len < count) {
            g_autofree char *name = g_strdup_printf("Slurm task %u", route->hosts->len);

            add_host(route, name, "", STARTING);
        }
    }
    if (!route->slurm || frame->task < 1 || frame->task > route->hosts->len)
        return;

    Host *host = route->hosts->pdata[frame->task - 1];
    if (host->phase == STARTING)
        cla_text_take(&host->connection.remote->name,
                      name_node(route->setup, node + (*node == ' ')));
}

static void begin_copying(const ClaRoute *route, Host *host)
{
    ClaRouteSetup *setup = route->setup;
    g_autofree char *notice =
        g_strdup_printf(_("Copying Clarena to %s…"), host->connection.remote->name);

    setup->handler->notice(notice, setup->handler->data);
    if (!setup->bundle)
        setup->bundle = cla_bundle_start();
    host->phase = PACKING;
}

static void send_bundle_if_packed(ClaRoute *route, Host *host)
{
    const ClaBundle *bundle = route->setup->bundle;

    if (bundle->error)
        fail(route, host, "%s", bundle->error->message);
    if (!bundle->archive)
        return;
    cla_wire_send_bundle(host->connection.wire, bundle->archive);
    host->phase = COPYING;
}

static void take_absence(ClaRoute *route, Host *host, const char *text)
{
    ClaRemote *remote = host->connection.remote;
    g_autofree char *machine = g_strndup(text, strcspn(text, " "));
    g_autofree char *found = cla_text_line(text + strlen(machine));
    g_autofree char *finding =
        *found ? g_strdup_printf(_("It needs Clarena %s, but what is there says “%s”."),
                                 CLA_VERSION, found)
               : g_strdup_printf(_("Clarena %s is not installed there."), CLA_VERSION);
    struct utsname own;

    uname(&own);
    if (host->phase == COPYING)
        fail(route, host,
             _("The copy does not run there: “%s”. Build Clarena %s on that host, or on an older "
               "system."),
             *found ? found : route->remark, CLA_VERSION);
    else if (!g_str_equal(machine, own.machine))
        fail(route, host, _("%s Install clarena-cli for %s on it."), finding, machine);
    else if (route->slurm)
        fail(route, host, _("%s Start Clarena from a folder that the nodes see too."), finding);
    else if (cla_text_listed(route->setup->plan->copy_to, remote->destination))
        begin_copying(route, host);
    else {
        remote->takes_bundle = TRUE;
        fail(route, host, "%s", finding);
    }
}

static void begin_work(const ClaRoute *route, Host *host)
{
    host->phase = BUSY;
    route->setup->handler->ready(&host->connection, route->setup->handler->data);
    if (host->connection.done)
        host->phase = LISTENING;
}

static void take_message(ClaRoute *route, Host *host)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(JsonObject) object = cla_json_parse(host->message->str, host->message->len, &error);

    g_string_truncate(host->message, 0);
    if (object && host->phase < LISTENING)
        begin_work(route, host);
    else if (object && host->phase == BUSY)
        route->setup->handler->message(&host->connection, cla_json_string(object, "type"), object,
                                       route->setup->handler->data, &error);
    if (error)
        fail(route, host, _("It sent something that makes no sense: %s"), error->message);
    else if (host->phase == BUSY && host->connection.done)
        host->phase = LISTENING;
}

static void take_frame(const ClaFrame *frame, gpointer data)
{
    ClaRoute *route = data;

    if (frame->kind == CLA_FRAME_GREETING)
        take_greeting(route, frame);
    if (frame->task < 1 || frame->task > route->hosts->len)
        return;

    Host *host = route->hosts->pdata[frame->task - 1];
    if (host->phase == LOGGING_IN || host->phase == GONE)
        return;
    host->silence = 0;
    if (frame->kind == CLA_FRAME_ABSENCE && host->phase < LISTENING)
        take_absence(route, host, frame->text);
    if (frame->kind == CLA_FRAME_EXIT)
        fail(route, host, _("The connection was lost. %s"), _("Clarena has ended there."));
    if (frame->kind == CLA_FRAME_PART || frame->kind == CLA_FRAME_LAST_PART)
        g_string_append(host->message, frame->text);
    if (host->message->len > (gsize) CLA_RUN_READER_MAX_LINE_MIB << 20)
        fail(route, host, _("It sent a message of more than %d MiB."), CLA_RUN_READER_MAX_LINE_MIB);
    else if (frame->kind == CLA_FRAME_LAST_PART)
        take_message(route, host);
}

/* What srun says is about the job, and often the only word on why it waits. */
static void take_remark(const char *line, G_GNUC_UNUSED gboolean last, gpointer data)
{
    ClaRoute *route = data;
    g_autofree char *remark = cla_text_line(line);

    if (!*remark || route->closing)
        return;
    cla_text_take(&route->remark, cla_text_shorten(remark, MAX_REMARK));
    if (route->slurm && route->notices++ < MAX_NOTICES)
        route->setup->handler->notice(route->remark, route->setup->handler->data);
}

static void explain_end(gpointer data)
{
    ClaRoute *route = data;

    route->tunnel = NULL;
    FOR_EACH_HOST (host, route) {
        if (host->phase != LOGGING_IN)
            fail(route, host, _("The connection was lost. %s"), route->remark);
        else if (route->slurm)
            fail(route, host, _("No job was started. %s"), route->remark);
        else
            fail(route, host, _("Cannot log in. %s"), route->remark);
    }
}

gboolean cla_route_open(ClaRoute *route, gboolean may_log_in)
{
    static const ClaTunnelListener listener = {take_frame, take_remark, explain_end};
    g_autoptr(GError) error = NULL;
    Host *host = first_host(route);

    if (route->tunnel || host->phase != LOGGING_IN || !(route->slurm || may_log_in))
        return !route->slurm && is_logging_in(route);
    if (route->slurm || cla_remote_check_destination(host->connection.remote->destination, &error))
        route->tunnel = cla_tunnel_open(route->command, route->setup->terminal && !route->slurm,
                                        &listener, route, &error);
    if (route->tunnel)
        host->connection.wire = cla_tunnel_get_wire(route->tunnel);
    else
        fail(route, host, "%s", error->message);
    return !route->slurm && route->tunnel;
}

static void mention_queue(ClaRoute *route)
{
    g_autofree char *wait = cla_text_duration(route->age);
    g_autofree char *notice = g_strdup_printf(_("Waiting in Slurm’s queue, for %s so far."), wait);

    route->next_notice += MIN(route->next_notice, MOST_QUEUE_SECONDS);
    route->setup->handler->notice(notice, route->setup->handler->data);
}

/* Slurm may suspend a whole job, so a node's silence counts only while another is heard. */
static void count_silence(ClaRoute *route, double seconds)
{
    double timeout = route->setup->plan->timeout;
    gboolean counts = !route->slurm;

    route->age += seconds;
    if (is_logging_in(route) && route->slurm && route->age >= route->next_notice)
        mention_queue(route);
    FOR_EACH_HOST (host, route)
        counts |=
            host->phase >= LISTENING && host->phase != GONE && host->silence < 2 * CLA_PING_SECONDS;
    FOR_EACH_HOST (host, route) {
        double limit = host->phase == LOGGING_IN ? timeout : cla_messages_silence_limit(timeout);
        gboolean attended = host->phase == PACKING || host->phase == COPYING ||
                            (host->phase == LOGGING_IN && route->setup->terminal);

        host->silence += counts && !attended ? seconds : 0;
        if (limit > 0 && host->silence > limit)
            fail(route, host, _("The connection was lost: it has been silent for %.0f s."), limit);
    }
}

void cla_route_tend(ClaRoute *route, double seconds)
{
    Host *host = first_host(route);

    if (!route->tunnel)
        return;
    count_silence(route, seconds);
    if (host->phase == PACKING)
        send_bundle_if_packed(route, host);
    /* Slurm itself ends the tasks when srun has gone. */
    if (route->age < route->next_ping || route->slurm || host->phase < LISTENING)
        return;
    route->next_ping = route->age + CLA_PING_SECONDS;
    if (!cla_wire_is_busy(host->connection.wire))
        cla_connection_send(&host->connection, "ping", NULL);
}

void cla_route_begin(ClaRoute *route)
{
    const ClaHostsHandler *handler = route->setup->handler;

    route->next_ping = 0;
    route->stopping = FALSE;
    FOR_EACH_HOST (host, route) {
        host->connection.done = FALSE;
        host->connection.data = NULL;
        if (host->phase == GONE)
            handler->failed(&host->connection, handler->data);
        else if (host->phase == LISTENING)
            begin_work(route, host);
    }
}

void cla_route_stop(ClaRoute *route, gboolean force)
{
    FOR_EACH_HOST (host, route) {
        if (is_at_work(host) && (host->phase != BUSY || force))
            fail(route, host, "%s", _("It was stopped."));
        else if (is_at_work(host) && !route->stopping)
            cla_connection_send(&host->connection, "stop", NULL);
    }
    route->stopping = TRUE;
}

gboolean cla_route_is_at_work(const ClaRoute *route)
{
    FOR_EACH_HOST (host, route)
        if (is_at_work(host))
            return TRUE;
    return route->tunnel && route->closing;
}
