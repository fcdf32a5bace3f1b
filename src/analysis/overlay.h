/* Several runs as one, so that charts and tables show them together. */
#pragma once

#include "analysis/selection.h"

/* A run with the contexts and attempts of every ClaRun in @runs that is no check, as far as
 * @selection shows them. Where there are several hosts, hardware bears its host's name; where a
 * host has several runs, a context bears its run's number, counted from 1. The caller unrefs the
 * result. */
ClaRun *cla_overlay_new(const GPtrArray *runs, const ClaSelection *selection);

/* The index of the run that @context, which is an overlay's, is from. */
guint cla_overlay_find_run(const ClaContext *context);

/* @context as its own run among @runs has it, and that run's *@index. */
const ClaContext *cla_overlay_find_original(const GPtrArray *runs, const ClaContext *context,
                                            guint *index);

/* Whether two contexts, of whichever runs and hosts, are on one model of hardware. */
gboolean cla_overlay_is_same_model(const ClaContext *whole_a, const ClaContext *whole_b);

/* Whether a later one of @folds, which are the rows of each run, is only of models of hardware that
 * the first lacks. */
gboolean cla_overlay_spans_hardware(const GPtrArray *folds);

/* How many different hosts @runs are from. */
guint cla_overlay_count_hosts(const GPtrArray *runs);

/* "node1, node2", or "64 hosts". The caller frees the result. */
char *cla_overlay_name_hosts(const ClaRun *run);

/* "(2) After the update, on node7". The caller frees the result. */
char *cla_overlay_name_run(const GPtrArray *runs, guint index);
