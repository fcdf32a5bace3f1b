/* Commands for the user to copy. They have `sudo` only where it is needed. The caller frees each.
 */
#pragma once

#include "model/system.h"

/* @program with up to two arguments, which are quoted, as root. */
char *cla_cure_as_root(const char *program, const char *first, const char *second);

/* Makes the .icd file @path name @library. */
char *cla_cure_register(const char *path, const char *library);

/* Renames the .icd file @path, so that loaders pass over it. */
char *cla_cure_set_aside(const char *path);

/* Exports a NAME=VALUE @setting, or unsets a NAME. */
char *cla_cure_set(const char *setting);

/* Starts a program on the context @id alone. */
char *cla_cure_start_with(const ClaSystem *system, const char *id);
