/* A running ssh or srun, in the thread's default main context. It ends with the thread that started
 * it. */
#pragma once

#include "engine/remote/watch.h"
#include "engine/remote/wire.h"

typedef struct ClaTunnel ClaTunnel;

typedef struct {
    ClaFrameFunc frame; /* which is never NULL here */
    ClaLineFunc remark; /* of the program's standard error */
    /* The program has ended, and all that it wrote has been passed on. The tunnel is then freed. */
    void (*ended)(gpointer data);
} ClaTunnelListener;

/* With @terminal, the program may ask the user there. Ctrl-C does not reach it either way. */
ClaTunnel *cla_tunnel_open(char *const *arguments, gboolean terminal,
                           const ClaTunnelListener *listener, gpointer data, GError **error);

ClaWire *cla_tunnel_get_wire(const ClaTunnel *tunnel);

/* Hangs up and ends the program, which if @patient has a moment to end by itself. */
void cla_tunnel_close(ClaTunnel *tunnel, gboolean patient);
