/* The user's build options and variables, and which failures each can answer for. */
#pragma once

#include "model/attempt.h"
#include "model/system.h"

/* The options in @text, each with its argument, as in "-D N=6". The caller frees the result. */
GStrv cla_options_split(const char *text);

/* Whether a healthy SDK may come to @failure because it was given @option. */
gboolean cla_option_can_cause(const char *option, const ClaAttempt *failure);

/* The NAME=VALUE settings of @sdk that a control may leave out. The caller frees the result. */
GStrv cla_variables_list(const ClaSdk *sdk);

/* A copy of @sdk whose workers get none of those settings, but for the ones in @kept. The caller
 * unrefs it. */
ClaSdk *cla_variables_keep_only(const ClaSdk *sdk, char *const *kept);
