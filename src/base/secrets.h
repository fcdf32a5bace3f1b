/* Variables that are named like a token or a password. A record holds such a NAME=VALUE setting as
 * NAME=(hidden); only this process's memory has the value, for the programs that it starts. The
 * caller frees every result. */
#pragma once

#include <glib.h>

gboolean cla_secret_is_named(const char *setting);
gboolean cla_secret_is_hidden(const char *setting);

/* @setting as a record holds it. */
char *cla_secret_hide(const char *setting);

/* Keeps the values of the secrets among @settings, for cla_secret_reveal(). */
void cla_secrets_remember(char *const *settings);

/* Remembers the secrets among @settings, and hides them there. */
void cla_secrets_hide(char **settings);

/* Settings as they were @typed, in a shell's quotes, with the secrets hidden. If the quotes are not
 * in pairs, nothing shows where a secret ends, and the result is empty. */
char *cla_secrets_hide_typed(const char *typed);

/* @setting, or if it is hidden, with the value that was last remembered or else is exported. If
 * there is none, it stays hidden. */
char *cla_secret_reveal(const char *setting);

/* @text without the values of the secrets that are remembered, exported or among @settings, which
 * may be NULL. A value too short to tell from other text goes only after its name. */
char *cla_secrets_scrub(const char *text, char *const *settings);
