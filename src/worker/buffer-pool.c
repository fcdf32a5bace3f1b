#include "worker/buffer-pool.h"

#include "worker/cl-error.h"

static GSList *pool;

void cla_buffer_pool_add(ClaPooledBuffer pooled)
{
    pool = g_slist_prepend(pool, g_memdup2(&pooled, sizeof pooled));
}

static ClaPooledBuffer take(ClaPooledBuffer *pooled)
{
    ClaPooledBuffer taken = pooled ? *pooled : (ClaPooledBuffer){0};

    pool = g_slist_remove(pool, pooled);
    g_free(pooled);
    return taken;
}

ClaPooledBuffer cla_buffer_pool_take_filled(gsize used, ClaContents contents)
{
    for (const GSList *link = pool; link; link = link->next) {
        ClaPooledBuffer *pooled = link->data;

        if (pooled->used == used && pooled->contents.seed == contents.seed &&
            pooled->contents.digits == contents.digits)
            return take(pooled);
    }
    return take(NULL);
}

ClaPooledBuffer cla_buffer_pool_take_empty(gsize bytes)
{
    ClaPooledBuffer *best = NULL;

    for (const GSList *link = pool; link; link = link->next) {
        ClaPooledBuffer *pooled = link->data;

        if (pooled->contents.seed || pooled->capacity < bytes || pooled->capacity > 2 * bytes)
            continue;
        if (!best || pooled->capacity < best->capacity)
            best = pooled;
    }
    return take(best);
}

gsize cla_buffer_pool_bytes(void)
{
    gsize bytes = 0;

    for (const GSList *link = pool; link; link = link->next)
        bytes += ((const ClaPooledBuffer *) link->data)->capacity;
    return bytes;
}

void cla_buffer_pool_release(ClaAttempt *outcome)
{
    for (const GSList *link = pool; link; link = link->next)
        CLA_CALL(outcome, clReleaseMemObject, ((const ClaPooledBuffer *) link->data)->handle);
    g_clear_slist(&pool, g_free);
}
