#include "worker/backtrace.h"

#include "model/protocol.h"

#include <execinfo.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#define MAX_FRAMES 64

/* The handler's own, and that of the return from it. */
#define OWN_FRAMES 2

void cla_backtrace_leave_status(void)
{
    char text[4096];
    int fd = open("/proc/self/status", O_RDONLY | O_CLOEXEC);

    if (fd < 0)
        return;

    ssize_t count = read(fd, text, sizeof text);
    G_GNUC_UNUSED ssize_t written = pwrite(CLA_PROTOCOL_STATUS_FD, text, MAX(count, 0), 0);
    close(fd);
}

static void on_signal(int number)
{
    static gint first = TRUE;
    void *frames[MAX_FRAMES];

    if (g_atomic_int_compare_and_exchange(&first, TRUE, FALSE)) {
        cla_backtrace_leave_status();

        int count = backtrace(frames, MAX_FRAMES);
        backtrace_symbols_fd(frames + OWN_FRAMES, MAX(count - OWN_FRAMES, 0),
                             CLA_PROTOCOL_BACKTRACE_FD);
    } else {
        /* Another thread is writing its own, and will end the process. */
        g_usleep(G_USEC_PER_SEC / 2);
    }
    signal(number, SIG_DFL);
    raise(number);
}

void cla_backtrace_arm(void)
{
    /* Not SIGFPE: PoCL relies on its own handler for an integer division by zero. */
    static const int numbers[] = {SIGSEGV, SIGBUS, SIGILL, SIGABRT, SIGTRAP};
    static char stack[1 << 17];

    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(numbers); i++)
        sigaction(numbers[i], &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_ONSTACK},
                  NULL);
}

void cla_backtrace_prepare(void)
{
    void *frame = NULL;

    backtrace(&frame, 1);
}
