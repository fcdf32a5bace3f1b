#include "worker/staging.h"

#include "core/cores.h"
#include "worker/task.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define PIECE_FOR_EACH_CORE ((gsize) 2 << 20)
#define MAX_PIECE ((gsize) 32 << 20)
#define ALIGNMENT 64

static char *area;
static gsize capacity;

gsize cla_staging_piece(void)
{
    return MIN(PIECE_FOR_EACH_CORE * cla_cores_count(), MAX_PIECE);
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

    if (needed > capacity && !grow(needed))
        return NULL;

    char *start = area + capacity - needed;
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
