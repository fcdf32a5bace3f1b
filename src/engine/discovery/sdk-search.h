/* Which SDKs are installed, and what their ids are. */
#pragma once

#include "model/system.h"

/* A ClaSdk for each distinct vendor library, ordered by id. Those whose .icd file is unusable are
 * `unsupported`. @icd_paths, which may be NULL, adds .icd files, folders of them and libraries; one
 * that is none of these is an error. The caller unrefs the array. */
GPtrArray *cla_sdk_search(char *const *icd_paths, GError **error);

/* The user's own folder of .icd files. The caller frees the result. */
char *cla_sdk_search_own_folder(void);

/* Registers the SDK at @path, an .icd file or a library, in that folder. Returns
 * the .icd file there, which the caller frees. */
char *cla_sdk_search_register(const char *path, GError **error);
