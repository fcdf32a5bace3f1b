/* Result groups and figures in words, alike in the window and in every export. The caller frees
 * each result. */
#pragma once

#include "analysis/analysis.h"
#include "analysis/overview.h"

/* "4.33 TB/s", for 4334 GB/s. */
char *cla_caption_quantity(double value, const char *unit);

/* The unit that it would take: "TB/s". A figure in that is 1 / *@scale of one in @unit. */
char *cla_caption_scale_unit(double value, const char *unit, double *scale);

/* "Matrix multiply, nn, fp32". */
char *cla_caption_title(const ClaResultGroup *group);

/* The variant that @row was timed with, unless that is the usual one for a CPU or a GPU; or NULL.
 * The row owns it. */
const char *cla_caption_variant(const ClaRow *row);

/* "L1 32Ki, L2 1Mi", for the caches of @context that @group shows; or empty. */
char *cla_caption_caches(const ClaResultGroup *group, const ClaContext *context);

/* "GB/s at 16Mi". */
char *cla_caption_unit(const ClaResultGroup *group);

/* "At the size 16Mi · % of triad · too close to call". */
char *cla_caption_headlines(const ClaResultGroup *group);

/* How the best stands to the runner-up on each piece of hardware; empty if nothing has a rival. */
char *cla_caption_lead(const ClaSystem *system, const ClaResultGroup *group);

/* @row's figure, with its size if that is not @ranking's; or its status. */
char *cla_caption_figure(const ClaRanking *ranking, const ClaRow *row);

/* @row's status, what that means, and its detail. */
char *cla_caption_status(const ClaRow *row);

/* All that there is to say of @row, on several lines. */
char *cla_caption_read_out(const ClaSystem *system, const ClaRow *row);

/* Every headline figure, for those who cannot see the bars. */
char *cla_caption_speak(const ClaSystem *system, const ClaResultGroup *group);

/* "(2) After the update on node7, against (1) Before on node7", for the comparison at @index. */
char *cla_caption_comparison(const ClaAnalysis *analysis, guint index);

/* Which runs it is of. */
char *cla_caption_runs(const ClaAnalysis *analysis);

/* What a share of @row is a share of: "of peak" or "of triad". Nobody frees it. */
const char *cla_caption_roof(const ClaRow *row);

/* "87%", or "" if @row has no share. */
char *cla_caption_share(const ClaRow *row);

/* @context's hardware and its SDK, as in "NVIDIA H100 (NVIDIA 580.1)". */
char *cla_caption_device(const ClaSystem *system, const ClaContext *context);

/* "Dense", for the @family "dense". */
char *cla_caption_family(const char *family);

/* What tells the context of @row, or its SDK, from all others of @system. */
char *cla_caption_subject(const ClaSystem *system, const ClaRow *row);

/* What tells @context from the others of @overview. */
char *cla_caption_in_overview(const ClaOverview *overview, const ClaContext *context);
