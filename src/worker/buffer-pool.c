#include "worker/buffer-pool.h"

#include "worker/cl-error.h"

static GSList *spares;

void cla_buffer_pool_add(ClaSpare spare)
{
    spares = g_slist_prepend(spares, g_memdup2(&spare, sizeof spare));
}

static ClaSpare take(ClaSpare *spare)
{
    ClaSpare taken = spare ? *spare : (ClaSpare){0};

    spares = g_slist_remove(spares, spare);
    g_free(spare);
    return taken;
}

ClaSpare cla_buffer_pool_take_filled(gsize used, ClaContents contents)
{
    for (const GSList *link = spares; link; link = link->next) {
        ClaSpare *spare = link->data;

        if (spare->used == used && spare->contents.seed == contents.seed &&
            spare->contents.digits == contents.digits)
            return take(spare);
    }
    return take(NULL);
}

ClaSpare cla_buffer_pool_take_empty(gsize bytes)
{
    ClaSpare *best = NULL;

    for (const GSList *link = spares; link; link = link->next) {
        ClaSpare *spare = link->data;

        if (spare->contents.seed || spare->capacity < bytes || spare->capacity > 2 * bytes)
            continue;
        if (!best || spare->capacity < best->capacity)
            best = spare;
    }
    return take(best);
}

gsize cla_buffer_pool_bytes(void)
{
    gsize bytes = 0;

    for (const GSList *link = spares; link; link = link->next)
        bytes += ((const ClaSpare *) link->data)->capacity;
    return bytes;
}

void cla_buffer_pool_release(ClaAttempt *outcome)
{
    for (const GSList *link = spares; link; link = link->next)
        CLA_CALL(outcome, clReleaseMemObject, ((const ClaSpare *) link->data)->handle);
    g_clear_slist(&spares, g_free);
}
