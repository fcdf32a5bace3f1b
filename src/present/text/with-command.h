/* How to make a program use a context. */
#pragma once

#include "model/run.h"

/* The command that starts @program on @context, which is one of @run's, as it would be typed on
 * that context's host. With NULL, a word stands for the program. The caller frees the result. */
char *cla_with_command(const ClaRun *run, const ClaContext *context, const char *program);

/* Likewise for any program, on a context of @system. */
char *cla_with_command_on(const ClaSystem *system, const ClaContext *context);

/* The arguments of that command up to the program, for a context of this machine. */
GStrv cla_with_command_list_arguments(const ClaSystem *system, const ClaContext *context);
