/* The subcommands, and what they share. */
#pragma once

#include "model/run-kind.h"

#include <glib/gi18n.h>

typedef enum {
    CLA_EXIT_OK = 0,
    CLA_EXIT_MISBEHAVED = 1,
    CLA_EXIT_ERROR = 2,
    CLA_EXIT_NO_DEVICE = 3,
    CLA_EXIT_INTERRUPTED = 130,
} ClaExit;

typedef struct {
    const char *name;
    ClaExit (*run)(char ***arguments); /* gets its own, with its name first */
    const char *summary;               /* untranslated */
} ClaCommand;

/* In the order of the help. Each kind of run brings its own. */
#define CLA_COMMANDS(X)                                                                            \
    X(list)                                                                                        \
    X(doctor)                                                                                      \
    CLA_RUN_KINDS(X)                                                                               \
    X(show) X(compare) X(export) X(with) X(capture) X(reduce) X(report) X(matrix) X(serve)

#define CLA_DECLARE_COMMAND(name) extern const ClaCommand cla_command_##name;
CLA_COMMANDS(CLA_DECLARE_COMMAND)

/* Takes the options of @entries out of *@arguments, and the name too. What is left must be from
 * @least to @most @operands, such as "FILE". */
gboolean cla_command_parse(char ***arguments, const GOptionEntry *entries, const char *summary,
                           const char *operands, guint least, guint most, GError **error);

/* Reads the @text of @option, which gives 0 if it is NULL. */
gboolean cla_command_parse_seconds(const char *option, const char *text, double *seconds,
                                   GError **error);

/* Fails if @output, unless it is NULL or "-", cannot be written, is the file of a run in progress,
 * or is a kernel or one of @inputs, which may be NULL. */
gboolean cla_command_check_output(const char *output, char *const *inputs, GError **error);

/* The ClaRun items in the files at @paths. With @salvage, damaged lines cost only a warning. The
 * caller unrefs the array. */
GPtrArray *cla_command_read_runs(char *const *paths, gboolean salvage, GError **error);

/* What --json prints for @record. The caller frees the result. */
char *cla_command_json(gconstpointer record);

/* If @path, which may be NULL, holds a run, copies that into the history and says so. After a
 * failure the file must not be replaced. */
gboolean cla_command_rescue_run(const char *path, GError **error);

/* Writes @text to the file @path, or to standard output if that is "-". */
gboolean cla_command_write(const char *path, const char *text, GError **error);

/* Prints a message on standard error, made harmless. */
void cla_command_say(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Reports @error and returns the exit status for it. */
ClaExit cla_command_fail(const GError *error);

#define CLA_OPTION_ICD(list)                                                                       \
    {                                                                                              \
        "icd", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, list,                                            \
            N_("Add SDKs: an .icd file, a folder of them, or a library"), "PATH"                   \
    }

#define CLA_OPTION_TIMEOUT(text)                                                                   \
    {                                                                                              \
        "timeout", 0, 0, G_OPTION_ARG_FILENAME, text,                                              \
            N_("Wait at most this long in any one stage"), "SECONDS"                               \
    }

/* Until the result is cleared, SIGINT, SIGTERM and SIGHUP call @handler from the main context. */
typedef struct {
    guint sources[3];
} ClaSignals;

ClaSignals cla_signals_catch(GSourceFunc handler, gpointer data);
void cla_signals_clear(ClaSignals *signals);
