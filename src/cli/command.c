#include "cli/command.h"

#include "base/error.h"
#include "base/file-lock.h"
#include "base/json.h"
#include "base/record.h"
#include "base/text.h"
#include "base/typed-input.h"
#include "engine/storage/history.h"
#include "engine/storage/run-reader.h"
#include "export/file.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib-unix.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Without GLib's own section on --help and its empty lines, that of `run` fits a screen. */
G_NORETURN static void print_help(GOptionContext *context)
{
    g_autofree char *help = g_option_context_get_help(context, TRUE, NULL);
    g_autoptr(GString) text = g_string_new(help);

    g_string_replace(text, "\n  ", " ", 1);
    g_string_replace(text, "\n\n", "\n", 0);
    g_print("%s", text->str);
    exit(CLA_EXIT_OK);
}

gboolean cla_command_parse(char ***arguments, const GOptionEntry *entries, const char *summary,
                           const char *operands, guint least, guint most, GError **error)
{
    g_autoptr(GOptionContext) context = g_option_context_new(operands);
    g_autofree char *name = g_strconcat("clarena-cli ", **arguments, NULL);
    g_auto(GStrv) rest = NULL;
    gboolean help = FALSE;
    const GOptionEntry hidden[] = {
        {"help", 'h', G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &help, NULL, NULL},
        {"help-all", '?', G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &help, NULL, NULL},
        {G_OPTION_REMAINING, 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME_ARRAY, &rest, NULL,
         NULL},
        G_OPTION_ENTRY_NULL,
    };

    g_set_prgname(name);
    g_option_context_set_summary(context, _(summary));
    g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
    g_option_context_add_main_entries(context, hidden, NULL);
    g_option_context_set_help_enabled(context, FALSE);
    if (!g_option_context_parse_strv(context, arguments, error))
        return FALSE;
    if (help)
        print_help(context);
    g_strfreev(*arguments);
    *arguments = rest ? g_steal_pointer(&rest) : g_new0(char *, 1);

    guint count = g_strv_length(*arguments);
    if (count > most)
        return cla_fail(error, CLA_ERROR_INPUT, _("Unexpected argument “%s”; see %s --help"),
                        (*arguments)[most], name);
    return count >= least ||
           cla_fail(error, CLA_ERROR_INPUT, _("%s is missing; see %s --help"), operands, name);
}

gboolean cla_command_parse_seconds(const char *option, const char *text, double *seconds,
                                   GError **error)
{
    *seconds = 0;
    return !text || cla_typed_seconds(option, text, seconds, error);
}

gboolean cla_command_check_output(const char *output, char *const *inputs, GError **error)
{
    if (!output || g_str_equal(output, "-"))
        return TRUE;

    g_autofree char *folder = g_path_get_dirname(output);
    gboolean exists = g_file_test(output, G_FILE_TEST_EXISTS);

    if (!*output || g_file_test(output, G_FILE_TEST_IS_DIR))
        return cla_fail(error, CLA_ERROR_INPUT, _("Cannot write “%s”: it is not a file’s name"),
                        output);
    if (access(exists ? output : folder, W_OK) != 0)
        return cla_fail(error, CLA_ERROR_INPUT, _("Cannot write %s: %s"), output,
                        g_strerror(errno));
    return cla_export_check_spares(output, inputs, error) &&
           cla_file_lock_check_free(output, error);
}

GPtrArray *cla_command_read_runs(char *const *paths, gboolean salvage, GError **error)
{
    g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func(cla_record_unref);

    for (; *paths; paths++) {
        g_autoptr(GError) damage = NULL;
        ClaRun *run = cla_run_reader_read(*paths, &damage, error);

        if (!run)
            return NULL;
        g_ptr_array_add(runs, run);
        if (damage && !salvage) {
            cla_fail(error, CLA_ERROR_INPUT, _("%s. With --salvage, export reads the rest."),
                     damage->message);
            return NULL;
        }
        if (damage)
            cla_command_say(_("%s. Damaged lines are left out."), damage->message);
    }
    return g_steal_pointer(&runs);
}

char *cla_command_json(gconstpointer record)
{
    g_autoptr(JsonObject) object = cla_record_to_json(record);

    return cla_json_print(object, TRUE);
}

gboolean cla_command_rescue_run(const char *path, GError **error)
{
    g_autofree char *copy = NULL;

    if (path && !cla_history_rescue(path, &copy, error))
        return FALSE;
    if (copy)
        cla_command_say(_("The run that was in %s is kept as %s"), path, copy);
    return TRUE;
}

gboolean cla_command_write(const char *path, const char *text, GError **error)
{
    if (!g_str_equal(path, "-"))
        return cla_command_rescue_run(path, error) && cla_export_save(path, text, error);
    return (fputs(text, stdout) >= 0 && fflush(stdout) == 0) ||
           cla_fail(error, CLA_ERROR_FAULT, _("Cannot write to standard output: %s"),
                    g_strerror(errno));
}

void cla_command_say(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_autofree char *line = cla_text_flat(message);
    fprintf(stderr, "%s\n", line);
}

ClaExit cla_command_fail(const GError *error)
{
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        cla_command_say("%s", _("Interrupted."));
        return CLA_EXIT_INTERRUPTED;
    }
    cla_command_say("clarena-cli: %s", error->message);
    return CLA_EXIT_ERROR;
}

ClaSignals cla_signals_catch(GSourceFunc handler, gpointer data)
{
    struct sigaction inherited;

    /* nohup must keep its effect. */
    sigaction(SIGHUP, NULL, &inherited);
    return (ClaSignals){
        {g_unix_signal_add(SIGINT, handler, data), g_unix_signal_add(SIGTERM, handler, data),
         inherited.sa_handler == SIG_IGN ? 0 : g_unix_signal_add(SIGHUP, handler, data)}};
}

void cla_signals_clear(ClaSignals *signals)
{
    for (guint i = 0; i < G_N_ELEMENTS(signals->sources); i++)
        g_clear_handle_id(&signals->sources[i], g_source_remove);
}
