/* What a program demands of a device: its file in data/programs, whose README has the format. */
#pragma once

#include <glib.h>

typedef struct {
    char *name;
    GKeyFile *file;
} ClaDemands;

/* The programs' names, in order. The caller frees the result. */
GStrv cla_demands_list(void);

/* An unknown @name, whose case does not matter, is CLA_ERROR_INPUT. */
ClaDemands *cla_demands_load(const char *name, GError **error);
void cla_demands_free(ClaDemands *demands);

/* The value of @key in @group, or "". Nobody frees it. */
const char *cla_demands_look_up(const ClaDemands *demands, const char *group, const char *key);

/* Likewise in the group [program]. */
const char *cla_demands_get(const ClaDemands *demands, const char *key);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaDemands, cla_demands_free)
