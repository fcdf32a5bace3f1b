#include "engine/remote/remote-work.h"

#include "base/error.h"
#include "base/secrets.h"
#include "base/text.h"
#include "engine/remote/inputs.h"
#include "engine/storage/trust.h"
#include "model/remote.h"

#include <glib/gi18n.h>

#define MOST_SECONDS 1e7
#define MAX_PASS 1000000

/* One host's part. */
typedef struct {
    const ClaRemote *remote;
    ClaPlan *plan;        /* as the host is to know it */
    GHashTable *contexts; /* the run's, by the host's own ids */
    ClaSystem *system;    /* as the host knows it; NULL until it has begun */
    const ClaContext *busy;
    gboolean open; /* it has neither ended nor failed */
} Part;

typedef struct {
    const ClaWork *work;
    void (*lose)(const ClaRemote *remote, const char *reason, gpointer data);
    GHashTable *parts;       /* by the host's name */
    GHashTable *inputs;      /* as cla_remote_inputs_gather() gives them */
    gboolean nodes_supplied; /* with those */
    const Part *stalled;     /* the one that the watch knows of */
    gboolean own;            /* as in ClaRequest */
} Cluster;

static void free_part(gpointer data)
{
    Part *part = data;

    cla_record_unref(part->plan);
    g_clear_pointer(&part->system, cla_record_unref);
    g_hash_table_unref(part->contexts);
    g_free(part);
}

/* The host needs an attempt's evidence only to diagnose it. */
static void send_earlier(const ClaWork *work, const ClaConnection *connection, ClaRequest *request)
{
    const char *host = connection->remote->name;
    g_autoptr(GPtrArray) earlier = cla_work_list_earlier(work, host);

    for (guint i = 0; i < earlier->len; i++) {
        g_autoptr(ClaAttempt) own = cla_record_share(earlier->pdata[i]);

        cla_text_take(&own->context, g_strdup(cla_remote_own_name(host, own->context)));
        if (earlier->pdata[i] == work->failure) {
            request->failure = i + 1;
        } else {
            g_ptr_array_unref(own->calls);
            own->calls = g_ptr_array_new();
        }
        cla_connection_send(connection, "earlier", own);
    }
}

static void begin(ClaConnection *connection, gpointer data)
{
    Cluster *cluster = data;
    const ClaWork *work = cluster->work;
    Part *part = connection->data = g_hash_table_lookup(cluster->parts, connection->remote->name);
    g_autoptr(ClaRequest) request = cla_request_new();

    /* A node of the same job may have nothing to do. */
    connection->done = !part;
    if (!part)
        return;
    /* The nodes of a job share one tunnel, and all hear what is sent through it. */
    if (*part->remote->destination || !cluster->nodes_supplied)
        cla_remote_inputs_send(cluster->inputs, connection->wire);
    cluster->nodes_supplied |= !*part->remote->destination;
    part->system = cla_remote_own_system(work->run->system, part->remote->name);
    cla_record_set(&request->run->system, part->system);
    cla_record_unref(request->run->plan);
    request->run->plan = cla_record_copy(part->plan);
    for (char **setting = request->run->plan->environment; *setting; setting++)
        cla_text_take(setting, cla_secret_reveal(*setting));
    request->own = cluster->own;
    send_earlier(work, connection, request);
    cla_connection_send(connection, "run", request);
}

/* Returns whether the user wants the job skipped. */
static gboolean note_stall(Cluster *cluster, const Part *part, ClaStall stall)
{
    if (cluster->stalled != part && (cluster->stalled || stall.seconds <= 0))
        return FALSE;
    cluster->stalled = stall.seconds > 0 ? part : NULL;
    return cla_stall_watch_note_remote(cluster->work->watch, stall);
}

static void close_part(Cluster *cluster, Part *part, gboolean finished, const char *fault)
{
    const ClaWork *work = cluster->work;

    part->open = FALSE;
    note_stall(cluster, part, (ClaStall){0});
    if (finished)
        work->record(part->remote, work->data);
    if (*fault)
        cluster->lose(part->remote, fault, work->data);
}

static void note_failure(ClaConnection *connection, gpointer data)
{
    Cluster *cluster = data;
    Part *part = g_hash_table_lookup(cluster->parts, connection->remote->name);

    if (part && part->open)
        close_part(cluster, part, FALSE, connection->remote->problem);
    else if (!part && !g_cancellable_is_cancelled(cluster->work->cancellable) &&
             !cla_system_remote(cluster->work->run->system, connection->remote->name))
        cluster->work->notice(connection->remote->problem, cluster->work->data);
}

static gboolean refuse_id(const char *id, GError **error)
{
    g_autofree char *shown = cla_text_shorten(id, 80);

    return cla_fail(error, CLA_ERROR_INPUT, _("it has no context “%s”"), shown);
}

static gboolean take_attempt(const ClaWork *work, const Part *part, JsonObject *object,
                             GError **error)
{
    g_autoptr(ClaAttempt) attempt = cla_record_from_json(&cla_attempt_type, object, error);

    if (!attempt)
        return FALSE;
    if (!g_hash_table_contains(part->contexts, attempt->context) &&
        !cla_system_sdk(part->system, attempt->context))
        return refuse_id(attempt->context, error);
    cla_remote_qualify(part->remote->name, &attempt->context);
    work->record(attempt, work->data);
    return TRUE;
}

static gboolean take_points(const ClaWork *work, const Part *part, JsonObject *object,
                            GError **error)
{
    g_autoptr(ClaPoints) points = cla_record_from_json(&cla_points_type, object, error);

    if (!points)
        return FALSE;
    for (guint i = 0; i < points->points->len; i++) {
        ClaPoint *point = points->points->pdata[i];

        if (!g_hash_table_contains(part->contexts, point->context))
            return refuse_id(point->context, error);
        cla_remote_qualify(part->remote->name, &point->context);
    }
    work->record(points, work->data);
    return TRUE;
}

static gboolean take_progress(const ClaWork *work, Part *part, const ClaUpdate *update,
                              GError **error)
{
    ClaProgress progress = {
        .context = part->busy = g_hash_table_lookup(part->contexts, update->context),
        .job = cla_plan_kind(work->run->plan)->describe_now ? NULL : update->job,
        .fraction = CLAMP(update->fraction, 0, 1),
        .seconds_left = CLAMP(update->seconds_left, 0, MOST_SECONDS),
        .pass = (int) MIN(update->pass, MAX_PASS),
        .comparing = update->comparing,
        .diagnosing = update->diagnosing,
        .contended = update->contended,
    };

    if (!progress.context)
        return refuse_id(update->context, error);
    work->progress(&progress, work->data);
    return TRUE;
}

static gboolean take_message(ClaConnection *connection, const char *type, JsonObject *object,
                             gpointer data, GError **error)
{
    Cluster *cluster = data;
    Part *part = connection->data;

    if (g_str_equal(type, "attempt"))
        return take_attempt(cluster->work, part, object, error);
    if (g_str_equal(type, "points"))
        return take_points(cluster->work, part, object, error);

    g_autoptr(ClaUpdate) update = cla_record_from_json(&cla_update_type, object, error);
    if (!update)
        return FALSE;
    if (g_str_equal(type, "progress"))
        return take_progress(cluster->work, part, update, error);
    if (g_str_equal(type, "ended")) {
        gboolean unasked = update->stopped && !*update->fault;

        connection->done = TRUE;
        close_part(cluster, part, !update->stopped, unasked ? _("It was stopped.") : update->fault);
    } else if (note_stall(cluster, part,
                          (ClaStall){CLAMP(update->stalled, 0, MOST_SECONDS),
                                     CLAMP(update->allowed, 0, MOST_SECONDS), update->skippable,
                                     part->busy})) {
        cla_connection_send(connection, "skip", NULL);
    }
    return TRUE;
}

static void pass_on(const char *text, gpointer data)
{
    const ClaWork *work = ((Cluster *) data)->work;

    work->notice(text, work->data);
}

/* Returns those of @remotes that have something to do. The others have finished. */
static GPtrArray *add_parts(const Cluster *cluster, const GPtrArray *remotes)
{
    const ClaRun *run = cluster->work->run;
    GPtrArray *needed = g_ptr_array_new();

    for (guint i = 0; i < remotes->len; i++) {
        ClaRemote *remote = remotes->pdata[i];
        Part part = {remote, cla_remote_own_plan(run->plan, remote->name), .open = TRUE};

        if (!part.plan) {
            cluster->work->record(remote, cluster->work->data);
            continue;
        }
        part.contexts = g_hash_table_new(g_str_hash, g_str_equal);
        g_hash_table_insert(cluster->parts, remote->name, g_memdup2(&part, sizeof part));
        g_ptr_array_add(needed, remote);
    }
    for (guint i = 0; i < run->system->contexts->len; i++) {
        ClaContext *context = run->system->contexts->pdata[i];
        const Part *part = g_hash_table_lookup(cluster->parts, context->host);

        if (part)
            g_hash_table_insert(part->contexts,
                                (gpointer) cla_remote_own_name(context->host, context->id),
                                context);
    }
    return needed;
}

void cla_remote_work_do(ClaHosts *hosts, const ClaWork *work, const GPtrArray *remotes,
                        void (*lose)(const ClaRemote *remote, const char *reason, gpointer data))
{
    g_autoptr(GHashTable) parts = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_part);
    g_autoptr(GHashTable) inputs = cla_remote_inputs_gather(work->run->plan, work->matrices);
    g_autoptr(ClaPlan) plan = cla_record_share(work->run->plan);
    Cluster cluster = {work, lose, parts, inputs, .own = cla_trust_is_own(work->run)};
    g_autoptr(GPtrArray) needed = add_parts(&cluster, remotes);
    const ClaHostsHandler handler = {begin, take_message, note_failure, pass_on, &cluster};

    plan->slurm = FALSE;
    for (guint i = 0; i < needed->len; i++)
        plan->slurm |= !*((const ClaRemote *) needed->pdata[i])->destination;
    cla_hosts_talk(hosts, plan, needed, &handler, work->cancellable);
    for (guint i = 0; i < needed->len; i++) {
        Part *part = g_hash_table_lookup(parts, ((const ClaRemote *) needed->pdata[i])->name);

        if (part && part->open)
            close_part(&cluster, part, FALSE, _("Slurm did not start Clarena there."));
    }
}
