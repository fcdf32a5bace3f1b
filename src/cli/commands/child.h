/* Runs a user's command in the foreground, as a shell would. */
#pragma once

#include <glib.h>

/* Waits for @command, which shares our streams and gets the signals that are sent to end us.
 * Returns its exit status, or 128 plus the signal that ended it, which it names. If it cannot be
 * started, it says why, and returns 127 for a missing program and 126 otherwise. @started may be
 * NULL. */
int cla_child_run(char **command, char **environment, gboolean *started);
