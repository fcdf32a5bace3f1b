#include "cli/print/progress.h"

#include "base/text.h"
#include "cli/command.h"
#include "cli/print/terminal.h"

#include <glib/gi18n.h>
#include <stdio.h>
#include <unistd.h>

#define BAR_COLUMNS 20
#define STATE_LINES 10
#define ERASE_LINE "\r\033[K"

/* Contexts take short turns, so each gets a line only for its first in a round. */
static gboolean is_worth_a_line(ClaProgressBar *bar, const ClaProgress *progress)
{
    if (!bar->named)
        bar->named = g_hash_table_new(NULL, NULL);
    if (GPOINTER_TO_INT(g_hash_table_lookup(bar->named, progress->context)) == progress->pass)
        return FALSE;
    g_hash_table_insert(bar->named, (gpointer) progress->context, GINT_TO_POINTER(progress->pass));
    return TRUE;
}

static void show_job(ClaProgressBar *bar, const ClaProgress *progress, const ClaRunKind *kind)
{
    guint columns = cla_terminal_columns(STDERR_FILENO);
    g_autofree char *left = cla_text_estimate(progress->seconds_left);
    g_autofree char *job = cla_job_describe(progress->job);
    g_autofree char *label = cla_context_label_with_host(progress->context);
    g_autoptr(GString) line = g_string_new(NULL);

    if (progress->contended && !bar->warned) {
        fputs(columns > 0 ? ERASE_LINE : "", stderr);
        cla_command_say("%s", _("Warning: another Clarena is at work on this machine. Each "
                                "disturbs the other’s figures."));
        bar->warned = TRUE;
    }
    if (columns > 0) {
        for (int i = 0; i < BAR_COLUMNS; i++)
            g_string_append(line, i + 0.5 < progress->fraction * BAR_COLUMNS ? "█" : "░");
        g_string_append_c(line, ' ');
        if (progress->diagnosing)
            g_string_append_printf(line, _("Diagnosing · %s · %s"), label, job);
        else if (progress->comparing)
            g_string_append_printf(line, _("Comparing outputs · %s · %s"), label, job);
        else
            g_string_append_printf(line, _("%s left · %s · %s"), left, label, job);
        cla_terminal_truncate(line, columns - 1);
        fprintf(stderr, ERASE_LINE "%s", line->str);
    } else if (progress->diagnosing) {
        cla_command_say(_("Diagnosing %s on %s"), job, progress->context->id);
    } else if (progress->comparing) {
        if (!bar->comparing)
            cla_command_say("%s", _("Comparing outputs"));
    } else if (is_worth_a_line(bar, progress)) {
        cla_command_say(_(kind->progress), progress->context->id, left);
    }
    bar->comparing |= progress->comparing;
    bar->context = progress->context;
}

static void show_state(ClaProgressBar *bar, const ClaProgress *progress, const ClaRun *run)
{
    guint columns = cla_terminal_columns(STDERR_FILENO);
    g_autofree char *left = cla_text_duration(MAX(progress->seconds_left, 0));
    g_autofree char *now = cla_plan_kind(run->plan)->describe_now(run);
    g_autoptr(GString) line = g_string_new(NULL);

    g_string_printf(line, _("%s left · %s"), left, now);
    if (columns > 0) {
        cla_terminal_truncate(line, columns - 1);
        fprintf(stderr, ERASE_LINE "%s", line->str);
    } else if (!bar->context || progress->fraction >= bar->printed + 1.0 / STATE_LINES) {
        cla_command_say("%s", line->str);
        bar->printed = progress->fraction;
    }
    bar->context = progress->context;
}

void cla_progress_bar_show(ClaProgressBar *bar, const ClaProgress *progress, const ClaRun *run)
{
    if (progress->job)
        show_job(bar, progress, cla_plan_kind(run->plan));
    else
        show_state(bar, progress, run);
}

void cla_progress_bar_erase(const ClaProgressBar *bar)
{
    if (bar->context && cla_terminal_columns(STDERR_FILENO) > 0)
        fputs(ERASE_LINE, stderr);
}

void cla_progress_bar_clear(ClaProgressBar *bar)
{
    cla_progress_bar_erase(bar);
    bar->context = NULL;
    g_clear_pointer(&bar->named, g_hash_table_unref);
}
