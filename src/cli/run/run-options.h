/* The options that the commands that make a run share, and the plan that those describe. */
#pragma once

#include "cli/run/host-options.h"
#include "cli/run/output.h"

/* Options are taken as bytes, so that the locale changes nothing. Start from {0}. */
typedef struct {
    char **contexts;
    char **benchmarks;
    char **families;
    char **ranges;
    char **cases;
    char **precisions;
    char **sizes;
    char **shapes;
    char **matrices;
    char **kernels;
    char **readable;
    char **icd_paths;
    char **environment;
    char **build_options;
    ClaHostOptions hosts;
    char *profile;
    char *tolerance;
    char *saved_outputs;
    char *timeout;
    char *output;
    char *known_failures; /* the file to read */
    ClaOutputOptions outputs;
    gboolean trust;
    gboolean no_cache;
    gboolean same_kernels;
    gboolean sizes_in_bytes; /* known once a plan has been filled */
    const char *plan_option; /* the first that was given of those that a run keeps; or NULL */
} ClaRunOptions;

#define CLA_OPTION_MANY G_OPTION_ARG_FILENAME_ARRAY
#define CLA_OPTION_ONE G_OPTION_ARG_FILENAME

/* clang-format off */
#define CLA_EXPECT_OPTIONS(options)                                                                \
    {"expect", 0, 0, CLA_OPTION_ONE, &(options).known_failures,                                    \
     N_("Do not count the known failures that this file lists"), "FILE"},                          \
    {"write-expect", 0, 0, CLA_OPTION_ONE, &(options).outputs.known_failures,                      \
     N_("Write the failures to this file, as --expect reads them"), "FILE"}
/* clang-format on */

/* As cla_command_parse(), with the options that all of them have after their @own. */
gboolean cla_run_options_parse_basic(ClaRunOptions *options, char ***arguments,
                                     const GOptionEntry *own, const char *summary, GError **error);

/* Likewise, and leaves the words of another program in *@arguments. */
gboolean cla_run_options_parse_with_command(ClaRunOptions *options, char ***arguments,
                                            const GOptionEntry *own, const char *summary,
                                            GError **error);

/* As the first, with those that choose what to run and how. */
gboolean cla_run_options_parse(ClaRunOptions *options, char ***arguments, const GOptionEntry *own,
                               const char *summary, GError **error);

gboolean cla_run_options_fill_plan(ClaRunOptions *options, ClaPlan *plan, GError **error);

/* Fails, before a run of @plan that may be long, if its files cannot be written or would destroy
 * something. */
gboolean cla_run_options_check_outputs(const ClaRunOptions *options, const ClaPlan *plan,
                                       GError **error);

void cla_run_options_clear(ClaRunOptions *options);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClaRunOptions, cla_run_options_clear)
