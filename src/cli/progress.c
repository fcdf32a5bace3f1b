#include "cli/progress.h"

#include "cli/command.h"
#include "cli/terminal.h"
#include "core/text.h"

#include <stdio.h>
#include <unistd.h>

#define BAR_COLUMNS 20
#define ERASE_LINE "\r\033[K"

void cla_progress_bar_show(ClaProgressBar *bar, const ClaProgress *progress)
{
    guint columns = cla_terminal_columns(STDERR_FILENO);
    g_autofree char *left = cla_text_estimate(progress->seconds_left);
    g_autofree char *job = cla_job_describe(progress->job);
    g_autoptr(GString) line = g_string_new(NULL);

    if (columns > 0) {
        for (int i = 0; i < BAR_COLUMNS; i++)
            g_string_append(line, i + 0.5 < progress->fraction * BAR_COLUMNS ? "█" : "░");
        g_string_append_printf(line, " %s%s · %s · %s", progress->diagnosing ? "Diagnosing" : left,
                               progress->diagnosing ? "" : " left", progress->context->label, job);
        cla_terminal_truncate(line, columns - 1);
        fprintf(stderr, ERASE_LINE "%s", line->str);
    } else if (progress->diagnosing) {
        cla_command_say("Diagnosing %s on %s", job, progress->context->id);
    } else if (progress->context != bar->context) {
        cla_command_say("%s %s; about %s left",
                        (const char *[]){"Measuring", "Checking", "Tuning"}[progress->aim],
                        progress->context->id, left);
    }
    bar->context = progress->context;
}

void cla_progress_bar_clear(ClaProgressBar *bar)
{
    if (bar->context && cla_terminal_columns(STDERR_FILENO) > 0)
        fputs(ERASE_LINE, stderr);
    bar->context = NULL;
}
