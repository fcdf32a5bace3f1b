/* The host's own work on large arrays, which on a fast device is most of a job. */
#pragma once

#include <glib.h>

/* Does the @count items from @first on, in any thread. Returning FALSE spares the later ones. */
typedef gboolean (*ClaParallelWork)(gpointer data, gsize first, gsize count);

/* Shares @count items out among the cores, @share at a time and in order. Returns the seconds that
 * all the calls took together. */
double cla_parallel_run(ClaParallelWork work, gpointer data, gsize count, gsize share);

/* A share that is worth a call, of items that take about @steps multiply-adds each. */
gsize cla_parallel_share(gsize steps);

/* The largest magnitude among @values; infinite if one of them is not finite. */
double cla_parallel_find_largest(const double *values, gsize count);

/* As g_malloc0_n(), on huge pages if there are any, which take far less time to touch. */
gpointer cla_parallel_allocate(gsize count, gsize size);

#define cla_parallel_array(Type, count) ((Type *) cla_parallel_allocate(count, sizeof(Type)))
