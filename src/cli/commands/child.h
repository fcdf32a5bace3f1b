/* Runs a user's command in the foreground, as a shell would. */
#pragma once

#include <glib.h>

/* Waits for @command, which shares our streams and gets the signals that are sent to end us.
 * Returns its exit status, or 128 plus the *@ending_signal that ended it. If it cannot be started,
 * sets
 * @error and returns 127 for a missing program and 126 otherwise. */
int cla_child_run(char **command, char **environment, int *ending_signal, GError **error);
