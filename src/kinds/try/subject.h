/* The program that a plan tries: the user's command, or a known program with our workload. */
#pragma once

#include "kinds/try/workload.h"
#include "model/plan.h"

/* @words, which may be NULL, as a plan holds a command or its results. */
GBytes *cla_subject_pack(char *const *words);

/* NULL for a user's command. */
const ClaWorkload *cla_subject_find_workload(const ClaPlan *plan);

/* The caller frees each result. */
char *cla_subject_name(const ClaPlan *plan);
GStrv cla_subject_list_results(const ClaPlan *plan);

/* The words that start it on @context, or if that is NULL, without OpenCL. For a workload, @home
 * names the folder of its settings and caches. */
GStrv cla_subject_list_words(const ClaPlan *plan, const ClaContext *context, const char *home);

/* Those as they would be typed, with secrets hidden; or NULL if one line cannot show them. */
char *cla_subject_quote(const ClaPlan *plan, const ClaContext *context, const char *home);

/* Fails if its command lacks a secret, which a stored plan does not hold. */
gboolean cla_subject_check_secrets(const ClaPlan *plan, GError **error);

/* Fails unless there is a program @executable to start. */
gboolean cla_subject_check_installed(const char *executable, GError **error);
