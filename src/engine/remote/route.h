/* One ssh with its host, or one srun with its nodes: logging in, starting Clarena there, putting
 * its messages together, and noticing when a host has gone. */
#pragma once

#include "engine/remote/bundle.h"
#include "engine/remote/tunnel.h"
#include "model/plan.h"

typedef struct ClaRoute ClaRoute;

typedef struct {
    ClaRemote *remote; /* its name, and its problem if it has failed */
    ClaWire *wire;     /* which the nodes of a Slurm job share */
    guint task;
    gboolean done; /* with the command in hand; the handler sets this */
    gpointer data; /* the handler's */
} ClaConnection;

typedef struct {
    /* Clarena is listening there. */
    void (*ready)(ClaConnection *connection, gpointer data);
    /* An error ends the connection. */
    gboolean (*message)(ClaConnection *connection, const char *type, JsonObject *object,
                        gpointer data, GError **error);
    /* It is not done, and has a problem. */
    void (*failed)(ClaConnection *connection, gpointer data);
    /* A line for the user. */
    void (*notice)(const char *text, gpointer data);
    gpointer data;
} ClaHostsHandler;

/* What all routes of a command share. */
typedef struct {
    const ClaPlan *plan;
    const ClaHostsHandler *handler;
    gboolean terminal; /* ssh may ask the user there */
    ClaBundle *bundle; /* NULL until a host has needed it */
    GStrv names;       /* that hosts have been given */
} ClaRouteSetup;

/* @setup has to outlive each. A new job takes just those @nodes, unless that list is empty. */
ClaRoute *cla_route_new_ssh(ClaRouteSetup *setup, const ClaRemote *remote);
ClaRoute *cla_route_new_slurm(ClaRouteSetup *setup, char *const *nodes);

/* Gives the hosts a moment to end by themselves. It may be freed once it is not at work. */
void cla_route_hang_up(ClaRoute *route);
void cla_route_free(ClaRoute *route);

/* Whether it is open, and leads to @remote, or with NULL to Slurm's nodes. */
gboolean cla_route_leads_to(const ClaRoute *route, const ClaRemote *remote);

/* Starts its program if that has yet to be, and for ssh only if @may_log_in. Returns whether ssh is
 * now logging in. */
gboolean cla_route_open(ClaRoute *route, gboolean may_log_in);

/* Has its hosts take up a new command. */
void cla_route_begin(ClaRoute *route);

/* Tells the hosts that are at work to stop. Those that cannot be told are given up, and with @force
 * all are. */
void cla_route_stop(ClaRoute *route, gboolean force);

/* Whether a host is not yet done, or its program is being ended. */
gboolean cla_route_is_at_work(const ClaRoute *route);

/* Pings its hosts, and gives up those that have been silent. @seconds have passed. */
void cla_route_tend(ClaRoute *route, double seconds);

/* Queues a message of @type with @record, which may be NULL. */
void cla_connection_send(const ClaConnection *connection, const char *type, gconstpointer record);
