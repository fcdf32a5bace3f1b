/* What a command prints and writes of runs, and what it exits with. */
#pragma once

#include "cli/command.h"
#include "present/document/document.h"

/* The files may be "-". Start from {0}. */
typedef struct {
    char *csv;
    char *junit;
    char *known_failures; /* to write */
    gboolean json;
    gboolean verbose;
    gboolean quiet;
} ClaOutputOptions;

/* clang-format off */
#define CLA_OUTPUT_OPTIONS(options)                                                                \
    {"json", 0, 0, G_OPTION_ARG_NONE, &(options).json,                                             \
     N_("Print the findings and the rows as JSON"), NULL},                                         \
    {"junit", 0, 0, G_OPTION_ARG_FILENAME, &(options).junit,                                       \
     N_("Write a JUnit report to this file, or with - in place of the text"), "FILE"},             \
    {"verbose", 0, 0, G_OPTION_ARG_NONE, &(options).verbose,                                       \
     N_("Print every row, not only what fits a screen"), NULL},                                    \
    {"quiet", 0, 0, G_OPTION_ARG_NONE, &(options).quiet,                                           \
     N_("Print only warnings and problems"), NULL}
/* clang-format on */

/* Fails if the options do not go together, or if a file cannot be written or is among @inputs. */
gboolean cla_output_check(const ClaOutputOptions *options, char *const *inputs, GError **error);

/* Prints and writes the ClaRun items of @runs, which are stored at @paths; those may be NULL.
 * @fault, unless it is NULL, is what ended the last of them. Returns the exit status of their
 * findings, or that for an output that was lost. */
ClaExit cla_output_write(const ClaOutputOptions *options, const GPtrArray *runs, char *const *paths,
                         const GError *fault);

ClaExit cla_output_exit_status(ClaEffect effect);

void cla_output_options_clear(ClaOutputOptions *options);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClaOutputOptions, cla_output_options_clear)

/* Sees to it that an earlier report cannot pass for this command's, if that ends early. */
gboolean cla_output_begin(const ClaOutputOptions *options, GError **error);
