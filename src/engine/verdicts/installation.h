/* Whether a program is installed, in which version, and how it is set up. */
#pragma once

#include "engine/verdicts/demands.h"

#include <gio/gio.h>

typedef enum {
    CLA_PRESENCE_NONE,
    CLA_PRESENCE_NATIVE,
    CLA_PRESENCE_FLATPAK, /* and not otherwise */
} ClaPresence;

/* Each text is empty if it is not known. */
typedef struct {
    ClaPresence presence;
    const char *version;
    const char *said; /* what it printed when it was asked for that */
    const char *settings_file;
    const char *settings;
    const char *defaults; /* the settings that it has from its package */
    GPtrArray *texts;     /* owns those, or is NULL */
} ClaInstallation;

/* Blocks, since it may ask the program. */
ClaInstallation *cla_installation_find(const ClaDemands *demands, GCancellable *cancellable);
void cla_installation_free(ClaInstallation *installation);

/* The last file that matches one of the shell's @patterns, which are divided by semicolons and may
 * begin with a $VARIABLE; or NULL. The caller frees the result. */
char *cla_installation_find_file(const char *patterns);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaInstallation, cla_installation_free)
