/* A radix sort from the top digit down. qsort() is several times slower, takes a second copy of the
 * entries and cannot be cancelled. */
#include "formats/matrix/sort.h"

#include "formats/matrix/cancel.h"

#include <string.h>

/* More buckets than this no longer have their write positions in the cache. */
#define MAX_DIGIT_BITS 10
#define FEW 32

typedef struct {
    guint shift;
    guint count;
    guint32 next[1 << MAX_DIGIT_BITS]; /* each bucket's first entry that may not belong there */
    guint32 ends[1 << MAX_DIGIT_BITS];
} Buckets;

static void insertion_sort(ClaEntry *items, gsize count)
{
    for (gsize i = 1; i < count; i++) {
        ClaEntry moving = items[i];
        gsize place = i;

        for (; place > 0 && items[place - 1].key > moving.key; place--)
            items[place] = items[place - 1];
        items[place] = moving;
    }
}

static guint bucket_of(const Buckets *buckets, const ClaEntry *entry)
{
    return (entry->key >> buckets->shift) & (buckets->count - 1);
}

/* Lays out buckets for the highest of the @differing bits. */
static gboolean measure(Buckets *buckets, const ClaEntry *items, gsize count, guint64 differing,
                        GCancellable *cancellable, GError **error)
{
    guint top = 64 - __builtin_clzll(differing);
    guint bits = MIN(g_bit_storage(count) - 1, MAX_DIGIT_BITS);
    guint32 start = 0;

    bits = MIN(bits, top);
    buckets->shift = top - bits;
    buckets->count = 1U << bits;
    memset(buckets->ends, 0, buckets->count * sizeof *buckets->ends);
    for (gsize i = 0; i < count; i++) {
        if (cla_cancelled_at(i, cancellable, error))
            return FALSE;
        buckets->ends[bucket_of(buckets, &items[i])]++;
    }
    for (guint bucket = 0; bucket < buckets->count; bucket++) {
        buckets->next[bucket] = start;
        start += buckets->ends[bucket];
        buckets->ends[bucket] = start;
    }
    return TRUE;
}

/* Each swap settles one entry. The entry that it displaces waits for the next sweep: following it
 * at once would make every cache miss wait for the one before. */
static gboolean distribute(Buckets *buckets, ClaEntry *items, gsize count,
                           GCancellable *cancellable, GError **error)
{
    for (gsize settled = 0; settled < count;) {
        for (guint bucket = 0; bucket < buckets->count; bucket++) {
            for (guint32 i = buckets->next[bucket]; i < buckets->ends[bucket]; i++) {
                ClaEntry moving = items[i];
                guint32 place = buckets->next[bucket_of(buckets, &moving)]++;

                items[i] = items[place];
                items[place] = moving;
                if (cla_cancelled_at(settled++, cancellable, error))
                    return FALSE;
            }
        }
    }
    return TRUE;
}

gboolean cla_sort_entries(ClaEntry *items, gsize count, GCancellable *cancellable, GError **error)
{
    Buckets buckets;
    guint64 differing = 0;
    gboolean sorted = TRUE;

    if (count <= FEW) {
        insertion_sort(items, count);
        return TRUE;
    }
    for (gsize i = 1; i < count; i++) {
        if (cla_cancelled_at(i, cancellable, error))
            return FALSE;
        differing |= items[i].key ^ items[0].key;
        sorted &= items[i - 1].key <= items[i].key;
    }
    if (sorted)
        return TRUE;
    if (g_cancellable_set_error_if_cancelled(cancellable, error) ||
        !measure(&buckets, items, count, differing, cancellable, error) ||
        !distribute(&buckets, items, count, cancellable, error))
        return FALSE;
    for (guint bucket = 0, start = 0; bucket < buckets.count; start = buckets.ends[bucket++])
        if (!cla_sort_entries(items + start, buckets.ends[bucket] - start, cancellable, error))
            return FALSE;
    return TRUE;
}
