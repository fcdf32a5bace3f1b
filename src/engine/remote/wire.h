/* Both ends of a connection between hosts, over a program's standard input and output. It works in
 * the thread's default main context, and never blocks.
 *
 * srun gives its input to all of its tasks, and mixes their output in lines of up to 1,024 bytes.
 * So a message travels in frames: short lines of "cla:", the number of the task that it is from or
 * for, a ClaFrameKind and the text. Whatever else comes, such as a login script's greeting, is
 * dropped. */
#pragma once

#include <gio/gio.h>

#define CLA_WIRE_MARK "cla:"

/* Tasks count from 1. */
#define CLA_WIRE_ALL_TASKS 0

typedef enum {
    CLA_FRAME_PART = '+',
    CLA_FRAME_LAST_PART = '.',
    /* The shell that starts Clarena sends these. */
    CLA_FRAME_GREETING = '=', /* the number of tasks, and under Slurm the node's name */
    CLA_FRAME_ABSENCE = '?', /* the machine's architecture, and what was found in Clarena's place */
    CLA_FRAME_EXIT = '-',    /* Clarena has ended on one of Slurm's nodes */
} ClaFrameKind;

typedef struct {
    guint task;
    ClaFrameKind kind;
    const char *text;
} ClaFrame;

typedef struct ClaWire ClaWire;

/* @frame is NULL once nothing more can come. */
typedef void (*ClaFrameFunc)(const ClaFrame *frame, gpointer data);

/* Both streams are pipes or sockets. @out is closed if writing fails. */
ClaWire *cla_wire_new(GInputStream *in, GOutputStream *out, ClaFrameFunc take, gpointer data);
void cla_wire_free(ClaWire *wire);

/* These keep their order. @record may be NULL, and a file is for all tasks. */
void cla_wire_send(ClaWire *wire, guint task, const char *type, gconstpointer record);
void cla_wire_send_file(ClaWire *wire, const char *path, GBytes *data);

/* For the shell that is waiting in Clarena's place. */
void cla_wire_send_bundle(ClaWire *wire, GBytes *bundle);

/* Whether something is waiting to be written. */
gboolean cla_wire_is_busy(const ClaWire *wire);

/* Drops that, and tells the other end that nothing more will come. */
void cla_wire_hang_up(ClaWire *wire);
