/* Sources in the thread's default main context. The caller ends each with cla_watch_clear(). */
#pragma once

#include <gio/gio.h>

/* @line has no line end. The @last is what was left, if anything, when the pipe ended. */
typedef void (*ClaLineFunc)(const char *line, gboolean last, gpointer data);

/* Attaches @source, and returns it. */
GSource *cla_watch_start(GSource *source, GSourceFunc function, gpointer data);

/* Unlike GDataInputStream, this gives a line that runs on without end in pieces. */
GSource *cla_watch_lines(GInputStream *pipe, ClaLineFunc take, gpointer data);

/* *@source may be NULL. */
void cla_watch_clear(GSource **source);
