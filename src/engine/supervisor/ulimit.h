/* The limits that a worker inherits, and whether one of them explains its failure. */
#pragma once

#include <glib.h>

typedef struct {
    char *name;      /* as in "of 20 open files (ulimit -n)", or NULL for no limit */
    gboolean memory; /* it is one that a leak would run into */
} ClaUlimit;

/* The limit that left a worker little or no room, going by its last /proc/PID/@status and by what
 * it @said. The caller frees the name. */
ClaUlimit cla_ulimit_find_reached(const char *status, const char *said);

/* Whether there is a limit on address space or data. */
gboolean cla_ulimit_bounds_memory(void);

/* If its address space is limited, keeps this process from reserving a heap for each thread. */
void cla_ulimit_save_address_space(void);

/* The name of the limit on address space, which the caller frees, or NULL if there is none. */
char *cla_ulimit_name_address_space(void);

/* The number after @key, such as "VmSize:", in the text of a /proc/PID/@status; or 0. */
guint64 cla_ulimit_read_status(const char *status, const char *key);
