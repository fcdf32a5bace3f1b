/* A running ssh or srun, in the thread's default main context. It ends with the thread that started
 * it. */
#pragma once

#include "engine/remote/watch.h"
#include "engine/remote/wire.h"

typedef struct ClaLink ClaLink;

typedef struct {
    ClaFrameFunc frame; /* which is never NULL here */
    ClaLineFunc remark; /* of the program's standard error */
    /* The program has ended, and all that it wrote has been passed on. The link is then freed. */
    void (*ended)(gpointer data);
} ClaLinkListener;

/* With @terminal, the program may ask the user there. Ctrl-C does not reach it either way. */
ClaLink *cla_link_open(char *const *arguments, gboolean terminal, const ClaLinkListener *listener,
                       gpointer data, GError **error);

ClaWire *cla_link_get_wire(const ClaLink *link);

/* Hangs up and ends the program, which if @patient has a moment to end by itself. */
void cla_link_close(ClaLink *link, gboolean patient);
