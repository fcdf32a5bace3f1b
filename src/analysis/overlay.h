/* Several runs as one, so that charts and tables show them together. */
#pragma once

#include "model/run.h"

/* A run with the contexts and attempts of every ClaRun in @runs that is no check. Where there are
 * several hosts, hardware bears its host's name; where a host has several runs, a context bears its
 * run's number, counted from 1. The caller unrefs the result. */
ClaRun *cla_overlay_new(const GPtrArray *runs);

/* How many different hosts @runs are from. */
guint cla_overlay_count_hosts(const GPtrArray *runs);

/* "(2) After the update, on node7". The caller frees the result. */
char *cla_overlay_name_run(const GPtrArray *runs, guint index);
