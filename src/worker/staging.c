#include "worker/staging.h"

#include "base/host-cores.h"
#include "base/rounding.h"
#include "worker/channel.h"
#include "worker/cl-error.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define PIECE_FOR_EACH_CORE ((gsize) 2 << 20)
#define MAX_PIECE ((gsize) 32 << 20)
#define ALIGNMENT 64

static char *area;
static gsize capacity;

static gboolean tried_to_pin;
static cl_mem pinned;
static char *pinned_area;

gsize cla_staging_piece(void)
{
    static gsize piece;

    if (piece == 0)
        piece = MIN(PIECE_FOR_EACH_CORE * cla_host_cores_count(), MAX_PIECE);
    return piece;
}

/* A piece may be rounded up to whole rows. */
static gsize pinned_capacity(void)
{
    return cla_staging_piece() + PIECE_FOR_EACH_CORE;
}

void cla_staging_pin(cl_context context, cl_command_queue queue)
{
    cl_int code = CL_SUCCESS;

    if (tried_to_pin)
        return;
    tried_to_pin = TRUE;
    cla_channel_enter(CLA_STAGE_ALLOCATE);
    pinned = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, pinned_capacity(),
                            NULL, &code);
    if (code != CL_SUCCESS) {
        pinned = NULL;
        return;
    }

    char *mapped = clEnqueueMapBuffer(queue, pinned, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                      pinned_capacity(), 0, NULL, NULL, &code);
    pinned_area = code == CL_SUCCESS ? mapped : NULL;
    cla_channel_enter_ours(CLA_STAGE_ALLOCATE);
}

void cla_staging_unpin(cl_command_queue queue, ClaAttempt *outcome)
{
    if (pinned_area) {
        CLA_CALL(outcome, clEnqueueUnmapMemObject, queue, pinned, pinned_area, 0, NULL, NULL);
        CLA_CALL(outcome, clFinish, queue);
    }
    if (pinned)
        CLA_CALL(outcome, clReleaseMemObject, pinned);
    pinned = NULL;
    pinned_area = NULL;
}

static gboolean grow(gsize size)
{
    gsize page = getpagesize();
    gsize wanted = cla_round_up(size, page);
    char *mapped =
        mmap(NULL, wanted + page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

    if (mapped == MAP_FAILED)
        return FALSE;
    if (area)
        munmap(area, capacity + page);
    mprotect(mapped + wanted, page, PROT_NONE);
    madvise(mapped, wanted, MADV_HUGEPAGE);
    area = mapped;
    capacity = wanted;
    return TRUE;
}

void *cla_staging_get(gsize size)
{
    gsize needed = cla_round_up(size + CLA_GUARD_BYTES, ALIGNMENT);
    char *start = pinned_area;

    if (!pinned_area || needed > pinned_capacity()) {
        if (needed > capacity && !grow(needed))
            return NULL;
        start = area + capacity - needed;
    }
    memset(start + size, CLA_GUARD_VALUE, CLA_GUARD_BYTES);
    return start;
}

gboolean cla_guard_is_intact(const void *bytes)
{
    for (gsize i = 0; i < CLA_GUARD_BYTES; i++)
        if (((const guint8 *) bytes)[i] != CLA_GUARD_VALUE)
            return FALSE;
    return TRUE;
}
