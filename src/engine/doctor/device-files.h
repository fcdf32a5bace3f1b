/* The files in /dev through which an SDK reaches a card, and who may open them. */
#pragma once

#include "model/system.h"

/* Those that @sdk needs for the card at @address, whether they are there or not. Either may be
 * NULL. The caller frees the result. */
GStrv cla_device_files_list(const ClaSdk *sdk, const char *address);

/* Whether @user would be let into @path after a new login. FALSE if there is no such user. */
gboolean cla_device_files_admit(const char *path, const char *user);

/* The command that lets @user in. The caller frees the result. */
char *cla_device_files_cure(const char *path, const char *user);

/* The group that may open @path, or NULL if none but root's may. The caller frees the result. */
char *cla_device_files_find_group(const char *path);
