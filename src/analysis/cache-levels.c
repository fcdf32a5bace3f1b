#include "analysis/cache-levels.h"

#include <glib/gi18n.h>

/* A level gives less than this share of the speed of the one before. */
#define FALL 0.75

static gboolean falls(const ClaRow *from, const ClaRow *to)
{
    return MIN(from->value, to->value) < FALL * MAX(from->value, to->value) &&
           cla_row_beats(from, to);
}

/* A fall that goes on over several sizes is one step. */
static void find_steps(const ClaResultGroup *group, const ClaContext *context, GArray *levels)
{
    const ClaRow *last = NULL;
    gboolean falling = FALSE;

    for (guint i = 0; i < group->rows->len; i++) {
        const ClaRow *row = group->rows->pdata[i];

        if (row->context != context || !cla_row_is_credible(row))
            continue;
        if (last && falls(last, row) && !falling)
            g_array_append_vals(levels, &(ClaCacheLevel){.bytes = last->attempt->size}, 1);
        falling = last && falls(last, row);
        last = row;
    }
}

GArray *cla_cache_levels_find(const ClaResultGroup *group, const ClaContext *context)
{
    g_return_val_if_fail(group != NULL && context != NULL, NULL);

    GArray *levels = g_array_new(FALSE, FALSE, sizeof(ClaCacheLevel));

    if (!group->benchmark->maps_caches)
        return levels;
    for (guint i = 0; i < context->core_caches->len; i++)
        g_array_append_vals(
            levels, &(ClaCacheLevel){g_array_index(context->core_caches, gint64, i), i + 1}, 1);
    if (levels->len == 0)
        find_steps(group, context, levels);
    return levels;
}

char *cla_cache_level_name(const ClaCacheLevel *level)
{
    /* Translators: where a curve falls, as it does at the end of a cache. */
    return level->level ? g_strdup_printf("L%u", level->level) : g_strdup(_("step"));
}
