/* The worker's end of the protocol. */
#pragma once

#include "model/protocol.h"

/* Keeps the channel from programs that a driver starts. Fails if there is no channel. */
gboolean cla_channel_open(void);

/* The next request, which the caller unrefs, or NULL once the engine has gone. */
JsonObject *cla_channel_receive(void);

void cla_channel_send(const char *type, gconstpointer record);

/* Says that an OpenCL call of @stage comes next. Repeating this restarts the stage's deadline. */
void cla_channel_enter(ClaStage stage);

/* As cla_channel_enter(), for launching an operation of @work, in which the driver may compile. */
void cla_channel_enter_launch(double work, gboolean compiles);

/* Has later launches announced as taking about @seconds, until the next request. */
void cla_channel_expect(double seconds);

/* Says that host-only work comes next, so that a death is not laid at the SDK's door. */
void cla_channel_enter_ours(ClaStage stage);

/* The stage that was announced last. */
ClaStage cla_channel_stage(void);

/* Grows with what was sent and the engine has yet to read; 0 if there is nothing. */
int cla_channel_measure_unread(void);
