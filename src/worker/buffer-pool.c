#include "worker/buffer-pool.h"

#include "worker/code.h"

typedef struct {
    cl_mem handle;
    gsize bytes;
    ClaContents contents;
} Spare;

static GSList *spares;

void cla_buffer_pool_add(cl_mem handle, gsize bytes, ClaContents contents)
{
    spares = g_slist_prepend(spares, g_memdup2(&(Spare){handle, bytes, contents}, sizeof(Spare)));
}

cl_mem cla_buffer_pool_take(gsize bytes, ClaContents contents)
{
    for (GSList *link = spares; link; link = link->next) {
        Spare spare = *(Spare *) link->data;

        if (spare.bytes == bytes && spare.contents.seed == contents.seed &&
            spare.contents.digits == contents.digits) {
            g_free(link->data);
            spares = g_slist_delete_link(spares, link);
            return spare.handle;
        }
    }
    return NULL;
}

gsize cla_buffer_pool_bytes(void)
{
    gsize bytes = 0;

    for (const GSList *link = spares; link; link = link->next)
        bytes += ((const Spare *) link->data)->bytes;
    return bytes;
}

void cla_buffer_pool_release(ClaAttempt *outcome)
{
    for (const GSList *link = spares; link; link = link->next)
        CLA_CALL(outcome, clReleaseMemObject, ((const Spare *) link->data)->handle);
    g_clear_slist(&spares, g_free);
}
