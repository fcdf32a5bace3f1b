/* A temporary folder whose path is short, and needs no quoting: cvise gives paths to a shell as
 * they are, and makes a socket in it. */
#pragma once

#include <glib.h>

typedef struct {
    char *path;
} ClaScratch;

ClaScratch *cla_scratch_new(GError **error);

/* Removes the folder with all that is in it. */
void cla_scratch_free(ClaScratch *scratch);

/* Likewise for any other temporary folder. It frees @path. */
void cla_scratch_remove(char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaScratch, cla_scratch_free)
