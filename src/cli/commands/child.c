#include "cli/commands/child.h"

#include "cli/command.h"

#include <signal.h>
#include <sys/wait.h>

#define EXIT_CANNOT_RUN 126
#define EXIT_NOT_FOUND 127
#define EXIT_SIGNAL 128

/* Runs between fork and exec. */
static void restore_signals(gpointer mask)
{
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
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

int cla_child_run(char **command, char **environment, gboolean *started)
{
    static const int signals[] = {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    g_autoptr(GError) failure = NULL;
    sigset_t watched;
    sigset_t before;
    GPid pid = 0;

    sigemptyset(&watched);
    for (guint i = 0; i < G_N_ELEMENTS(signals); i++)
        sigaddset(&watched, signals[i]);
    signal(SIGCHLD, SIG_DFL);
    /* They stay blocked, so that a second Ctrl+C does not cost the summary. */
    sigprocmask(SIG_BLOCK, &watched, &before);
    g_spawn_async(NULL, command, environment,
                  G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CHILD_INHERITS_STDIN |
                      G_SPAWN_LEAVE_DESCRIPTORS_OPEN,
                  restore_signals, &before, &pid, &failure);
    if (started)
        *started = !failure;
    if (failure) {
        cla_command_fail(failure);
        return g_error_matches(failure, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT) ? EXIT_NOT_FOUND
                                                                            : EXIT_CANNOT_RUN;
    }

    int status = wait_for(pid, &watched);

    if (WIFEXITED(status))
        return WEXITSTATUS(status);
    cla_command_say(_("%s was ended by signal %d (%s)."), *command, WTERMSIG(status),
                    g_strsignal(WTERMSIG(status)));
    return EXIT_SIGNAL + WTERMSIG(status);
}
