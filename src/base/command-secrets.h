/* Passwords and tokens among the words of a user's command: after an option or a name that is named
 * like one, or in a URL, and also within a shell's script. A record has (hidden) in their place.
 * The caller frees every result. */
#pragma once

#include <glib.h>

/* @words as a record holds them. This process remembers the rest, and cla_secrets_scrub() removes
 * it from text. */
GStrv cla_command_secrets_hide(char *const *words);

/* The words that were last hidden as @words; or else with the variables that are exported. */
GStrv cla_command_secrets_reveal(char *const *words);

/* Fails if @words have (hidden) in the place of a secret. */
gboolean cla_command_secrets_check(char *const *words, GError **error);
