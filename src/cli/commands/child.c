#include "cli/commands/child.h"

#include <signal.h>
#include <sys/wait.h>

#define EXIT_CANNOT_RUN 126
#define EXIT_NOT_FOUND 127
#define EXIT_SIGNAL 128

/* Runs between fork and exec. */
static void restore_signals(gpointer mask)
{
    signal(SIGPIPE, SIG_DFL);
    sigprocmask(SIG_SETMASK, mask, NULL);
}

static int wait_for(GPid pid, const sigset_t *watched)
{
    int status = 0;

    while (waitpid(pid, &status, WNOHANG) == 0) {
        siginfo_t received;

        /* What the terminal sends, the child gets by itself. */
        if (sigwaitinfo(watched, &received) > 0 && received.si_signo != SIGCHLD &&
            received.si_code != SI_KERNEL)
            kill(pid, received.si_signo);
    }
    return status;
}

int cla_child_run(char **command, char **environment, int *ending_signal, GError **error)
{
    static const int signals[] = {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    g_autoptr(GError) failure = NULL;
    sigset_t watched;
    sigset_t before;
    GPid pid = 0;

    *ending_signal = 0;
    sigemptyset(&watched);
    for (guint i = 0; i < G_N_ELEMENTS(signals); i++)
        sigaddset(&watched, signals[i]);
    signal(SIGCHLD, SIG_DFL);
    /* They stay blocked, so that a second Ctrl+C does not cost the summary. */
    sigprocmask(SIG_BLOCK, &watched, &before);
    if (!g_spawn_async(NULL, command, environment,
                       G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                           G_SPAWN_CHILD_INHERITS_STDIN | G_SPAWN_LEAVE_DESCRIPTORS_OPEN,
                       restore_signals, &before, &pid, &failure)) {
        gboolean missing = g_error_matches(failure, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT);

        g_propagate_error(error, g_steal_pointer(&failure));
        return missing ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN;
    }

    int status = wait_for(pid, &watched);

    if (WIFEXITED(status))
        return WEXITSTATUS(status);
    *ending_signal = WTERMSIG(status);
    return EXIT_SIGNAL + *ending_signal;
}
