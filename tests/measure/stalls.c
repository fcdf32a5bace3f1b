/* Preloaded into the window, this writes down each turn of its main loop that took over 20 ms: when
 * it ended by the monotonic clock, how long it was, and for how much of that it had a core, in
 * microseconds. */
#include <glib.h>
#include <stdio.h>
#include <time.h>

#define NOTABLE_MICROSECONDS 20000

static gint64 read_work(void)
{
    struct timespec time;

    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * G_USEC_PER_SEC + time.tv_nsec / 1000;
}

static int poll_and_note(GPollFD *fds, guint count, int timeout)
{
    static gint64 woken;
    static gint64 worked;
    gint64 now = g_get_monotonic_time();

    if (woken && now - woken > NOTABLE_MICROSECONDS)
        fprintf(stderr, "stall %" G_GINT64_FORMAT " %" G_GINT64_FORMAT " %" G_GINT64_FORMAT "\n",
                now, now - woken, read_work() - worked);

    int ready = g_poll(fds, count, timeout);

    woken = g_get_monotonic_time();
    worked = read_work();
    return ready;
}

__attribute__((constructor)) static void watch(void)
{
    g_unsetenv("LD_PRELOAD");
    g_main_context_set_poll_func(NULL, poll_and_note);
}
