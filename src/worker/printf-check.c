#include "worker/printf-check.h"

#include "worker/call-tracer.h"
#include "worker/channel.h"
#include "worker/step.h"

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define MAX_PRINTED 400

/* A detail is one line with single spaces, which would hide a wrong width. */
static char *quote(const char *text)
{
    g_autofree char *escaped = g_strescape(text, NULL);
    g_autoptr(GRegex) padding = g_regex_new("(?<= ) | (?= )", 0, 0, NULL);

    return g_regex_replace_literal(padding, escaped, -1, 0, "␣", 0, NULL);
}

static void compare(ClaTask *task, const char *printed, const char *expected)
{
    g_autofree char *shown = quote(printed);
    g_autofree char *right = quote(expected);

    cla_trace_add(CLA_CALL_PRINTED, NULL, expected, strlen(expected), NULL, 0);
    cla_channel_enter_ours(CLA_STAGE_VERIFY);
    if (!g_str_equal(printed, expected))
        cla_task_fail(task, CLA_STATUS_WRONG, "It printed “%s”; it should be “%s”.", shown, right);
}

void cla_printf_check(ClaTask *task, const char *expected)
{
    char printed[MAX_PRINTED + 1] = "";
    int file = memfd_create("printed", MFD_CLOEXEC);
    int output = dup(STDOUT_FILENO);

    if (file < 0 || output < 0 || dup2(file, STDOUT_FILENO) < 0)
        cla_task_fault(task, "Standard output could not be redirected.");
    CLA_TRACE_BARE(CAPTURE);
    cla_channel_enter_launch(0, TRUE);
    cla_steps_enqueue(task);
    cla_steps_finish(task);
    fflush(stdout);
    dup2(output, STDOUT_FILENO);
    if (cla_task_ok(task) && pread(file, printed, MAX_PRINTED, 0) >= 0)
        compare(task, printed, expected);
    close(output);
    close(file);
}
