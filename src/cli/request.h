/* What `run`, `check` and `tune` share: their options, and carrying out the plan that those
 * describe. */
#pragma once

#include "cli/command.h"
#include "core/plan.h"

/* Options are taken as bytes, so that the locale changes nothing. Start from {0}. */
typedef struct {
    char **contexts;
    char **benchmarks;
    char **cases;
    char **precisions;
    char **sizes;
    char **matrices;
    char **kernels;
    char **icd_paths;
    char **environment;
    char **build_options;
    char *profile;
    char *timeout;
    char *output;
    char *csv;
    gboolean no_cache;
} ClaRequest;

#define CLA_OPTION_MANY G_OPTION_ARG_FILENAME_ARRAY
#define CLA_OPTION_ONE G_OPTION_ARG_FILENAME

/* As cla_command_parse(), with the options that all three have after their @own. */
gboolean cla_request_parse(ClaRequest *request, char ***arguments, const GOptionEntry *own,
                           const char *summary, GError **error);

gboolean cla_request_fill_plan(const ClaRequest *request, ClaPlan *plan, GError **error);

/* Reads how often to run everything from the @text of @option, unless that is NULL. */
gboolean cla_request_set_repeat(ClaPlan *plan, const char *option, const char *text,
                                GError **error);

/* Runs @plan, which has been filled from @request, and prints the results. */
ClaExit cla_request_carry_out(const ClaRequest *request, ClaPlan *plan);

void cla_request_clear(ClaRequest *request);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClaRequest, cla_request_clear)
