/* A worker as a process: starting it, its channel and output, and ending it. Nothing here waits on
 * it for long. It dies with the thread that started it. */
#pragma once

#include <glib.h>

typedef struct ClaProcess ClaProcess;

/* @fds holds ints, which follow the protocol's own in the worker. @wrapper is a command line that
 * goes before the worker's. These and @environment may be NULL. */
ClaProcess *cla_process_start(const char *library, char **environment, const GArray *fds,
                              const char *wrapper, GError **error);

/* Starts another program than the worker in the same way, in @folder. */
ClaProcess *cla_process_start_program(const char *const *arguments, char **environment,
                                      const char *folder, GError **error);

/* Kills the worker and whatever it started. */
void cla_process_free(ClaProcess *process);

void cla_process_send(ClaProcess *process, const char *line);

/* The next line from the channel, which the caller frees, or NULL if none comes within a moment. A
 * line that runs on without end is given in pieces. */
char *cla_process_receive(ClaProcess *process);

/* Whether the worker has ended and all it sent has been received. Either @signal is not 0, or it
 * exited with @status. */
gboolean cla_process_has_ended(const ClaProcess *process, int *signal, int *status);

/* The end of what it printed since the last call, cleaned; @total is the number of all the bytes.
 * The caller frees the result. */
char *cla_process_take_output(ClaProcess *process, guint64 *total);

/* What it has left in its files in memory. The caller frees each result. */
GBytes *cla_process_read_calls(const ClaProcess *process);
char *cla_process_read_backtrace(const ClaProcess *process);

/* Its /proc/PID/status, or the last that is known. The caller frees the result. */
char *cla_process_read_status(ClaProcess *process);
