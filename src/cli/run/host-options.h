/* The options that send a command to other machines. */
#pragma once

#include "cli/command.h"
#include "model/plan.h"

/* Start from {0}. */
typedef struct {
    char **destinations;
    char *slurm;
    gboolean local;
    gboolean copy_bundle;
} ClaHostOptions;

/* clang-format off */
#define CLA_HOST_OPTIONS(options)                                                                  \
    {"host", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &(options).destinations,                           \
     N_("Work on this machine, reached with ssh"), "DESTINATION"},                                 \
    {"slurm", 0, 0, G_OPTION_ARG_FILENAME, &(options).slurm,                                       \
     N_("Work on the nodes that srun gives for these options"), "SRUN_OPTIONS"},                   \
    {"local", 0, 0, G_OPTION_ARG_NONE, &(options).local,                                           \
     N_("Work here too, beside those"), NULL},                                                     \
    {"copy-bundle", 0, 0, G_OPTION_ARG_NONE, &(options).copy_bundle,                               \
     N_("Copy this Clarena into your cache on a host that lacks it"), NULL}
/* clang-format on */

gboolean cla_host_options_fill_plan(const ClaHostOptions *options, ClaPlan *plan, GError **error);

/* Says which of the hosts of @system could not be asked, and returns how many. */
guint cla_host_options_name_problems(const ClaSystem *system);

void cla_host_options_clear(ClaHostOptions *options);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClaHostOptions, cla_host_options_clear)
