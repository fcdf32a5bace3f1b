/* Preloaded into the window, this writes down each turn of its main loop that took over 20 ms: when
 * it ended by the monotonic clock, and how long it was, in microseconds. */
#include <glib.h>
#include <stdio.h>

#define NOTABLE_MICROSECONDS 20000

static int poll_and_note(GPollFD *fds, guint count, int timeout)
{
    static gint64 woken;
    gint64 now = g_get_monotonic_time();

    if (woken && now - woken > NOTABLE_MICROSECONDS)
        fprintf(stderr, "stall %" G_GINT64_FORMAT " %" G_GINT64_FORMAT "\n", now, now - woken);

    int ready = g_poll(fds, count, timeout);

    woken = g_get_monotonic_time();
    return ready;
}

__attribute__((constructor)) static void watch(void)
{
    g_unsetenv("LD_PRELOAD");
    g_main_context_set_poll_func(NULL, poll_and_note);
}
