#include "engine/remote/hosts.h"

#include "base/text.h"
#include "engine/remote/messages.h"

#define TICK_MILLISECONDS 100
#define STOP_SECONDS 5

/* sshd turns strangers away beyond ten at once, and a jump host sees all of them. */
#define LOGINS_AT_ONCE 8

struct ClaHosts {
    ClaRouteSetup setup;
    GMainContext *context;
    GPtrArray *routes;
    gint64 usable_until; /* by the monotonic clock. A host that gets no pings hangs up */

    GCancellable *cancellable; /* these are of the command in hand */
    gint64 last_tick;
    double stopping; /* the seconds since it was cancelled */
};

static GPtrArray *new_routes(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify) cla_route_free);
}

static gboolean is_at_work(const GPtrArray *routes)
{
    for (guint i = 0; i < routes->len; i++)
        if (cla_route_is_at_work(routes->pdata[i]))
            return TRUE;
    return FALSE;
}

static void close_routes(const ClaHosts *hosts, GPtrArray *routes)
{
    for (guint i = 0; i < routes->len; i++)
        cla_route_hang_up(routes->pdata[i]);
    while (is_at_work(routes))
        g_main_context_iteration(hosts->context, TRUE);
    g_ptr_array_unref(routes);
}

ClaHosts *cla_hosts_new(gboolean terminal)
{
    ClaHosts hosts = {{.terminal = terminal}, g_main_context_new(), .routes = new_routes()};

    return g_memdup2(&hosts, sizeof hosts);
}

void cla_hosts_free(ClaHosts *hosts)
{
    g_main_context_push_thread_default(hosts->context);
    close_routes(hosts, hosts->routes);
    g_main_context_pop_thread_default(hosts->context);
    g_main_context_unref(hosts->context);
    g_strfreev(hosts->setup.names);
    g_free(hosts);
}

static ClaRoute *take_route(GPtrArray *routes, const ClaRemote *remote)
{
    for (guint i = 0; i < routes->len; i++)
        if (cla_route_leads_to(routes->pdata[i], remote))
            return g_ptr_array_steal_index(routes, i);
    return NULL;
}

static void choose_routes(ClaHosts *hosts, const GPtrArray *remotes)
{
    ClaRouteSetup *setup = &hosts->setup;
    GPtrArray *old = hosts->routes;
    g_auto(GStrv) nodes = g_new0(char *, 1);
    gboolean fresh = g_get_monotonic_time() < hosts->usable_until;

    hosts->routes = new_routes();
    cla_text_clear(&setup->names);
    for (guint i = 0; i < remotes->len; i++) {
        const ClaRemote *remote = remotes->pdata[i];
        ClaRoute *route = fresh && *remote->destination ? take_route(old, remote) : NULL;

        cla_text_append(*remote->destination ? &setup->names : &nodes, remote->name);
        if (*remote->destination)
            g_ptr_array_add(hosts->routes, route ? route : cla_route_new_ssh(setup, remote));
    }
    if (setup->plan->slurm) {
        ClaRoute *route = take_route(old, NULL);

        g_ptr_array_add(hosts->routes, route ? route : cla_route_new_slurm(setup, nodes));
    }
    close_routes(hosts, old);
}

/* On a terminal, questions must come one at a time. */
static void log_in(const ClaHosts *hosts)
{
    guint most = hosts->setup.terminal ? 1 : LOGINS_AT_ONCE;
    guint logins = 0;

    for (guint i = 0; i < hosts->routes->len; i++)
        logins += cla_route_open(hosts->routes->pdata[i], logins < most);
}

/* Time in which this program was suspended is nobody's silence. */
static gboolean on_tick(gpointer data)
{
    ClaHosts *hosts = data;
    gint64 now = g_get_monotonic_time();
    double seconds = MIN((double) (now - hosts->last_tick) / G_USEC_PER_SEC, CLA_PING_SECONDS);

    hosts->last_tick = now;
    hosts->stopping += g_cancellable_is_cancelled(hosts->cancellable) ? seconds : 0;
    for (guint i = 0; i < hosts->routes->len; i++) {
        if (hosts->stopping > 0)
            cla_route_stop(hosts->routes->pdata[i], hosts->stopping > STOP_SECONDS);
        cla_route_tend(hosts->routes->pdata[i], seconds);
    }
    return G_SOURCE_CONTINUE;
}

void cla_hosts_talk(ClaHosts *hosts, const ClaPlan *plan, const GPtrArray *remotes,
                    const ClaHostsHandler *handler, GCancellable *cancellable)
{
    g_return_if_fail(hosts != NULL && plan != NULL && remotes != NULL && handler != NULL);

    g_main_context_push_thread_default(hosts->context);
    hosts->setup.plan = plan;
    hosts->setup.handler = handler;
    hosts->cancellable = cancellable;
    hosts->stopping = 0;
    choose_routes(hosts, remotes);
    for (guint i = 0; i < hosts->routes->len; i++)
        cla_route_begin(hosts->routes->pdata[i]);

    GSource *tick = cla_watch_start(g_timeout_source_new(TICK_MILLISECONDS), on_tick, hosts);
    hosts->last_tick = g_get_monotonic_time();
    while (is_at_work(hosts->routes)) {
        log_in(hosts);
        g_main_context_iteration(hosts->context, TRUE);
    }
    cla_watch_clear(&tick);
    g_clear_pointer(&hosts->setup.bundle, cla_bundle_free);
    g_main_context_pop_thread_default(hosts->context);
    hosts->usable_until = g_get_monotonic_time() +
                          (gint64) (cla_messages_silence_limit(plan->timeout) / 2 * G_USEC_PER_SEC);
}
