/* Work that the main thread must not wait for. */
#pragma once

#include <gio/gio.h>

/* Runs @work in a thread, and keeps the application alive until @done has been called. */
void cla_background_run(gpointer source, GTaskThreadFunc work, gpointer data,
                        GDestroyNotify free_data, GAsyncReadyCallback done);

/* The same, at a low priority: for long work, beside which the window must get a core at once. */
void cla_background_run_nicely(gpointer source, GTaskThreadFunc work, gpointer data,
                               GDestroyNotify free_data, GAsyncReadyCallback done);
