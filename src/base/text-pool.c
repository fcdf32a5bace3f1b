#include "base/text-pool.h"

#include <string.h>

typedef struct {
    GBytes *contents;
    char *hash; /* NULL until it is asked for */
    guint users;
} Entry;

static GMutex lock;
static GHashTable *by_contents;
static GHashTable *by_address;

static GBytes *copy(gconstpointer data, gsize size)
{
    char *terminated = g_malloc0(size + 1);

    if (size > 0)
        memcpy(terminated, data, size);
    return g_bytes_new_take(terminated, size);
}

static gconstpointer address_of(const Entry *entry)
{
    return g_bytes_get_data(entry->contents, NULL);
}

static Entry *find_at(gconstpointer address)
{
    return by_address ? g_hash_table_lookup(by_address, address) : NULL;
}

static Entry *find_whole(gconstpointer data, gsize size)
{
    Entry *entry = find_at(data);

    return entry && g_bytes_get_size(entry->contents) == size ? entry : NULL;
}

static Entry *find_or_add(gconstpointer data, gsize size)
{
    g_autoptr(GBytes) wanted = g_bytes_new_static(data, size);

    if (!by_contents) {
        by_contents = g_hash_table_new(g_bytes_hash, g_bytes_equal);
        by_address = g_hash_table_new(NULL, NULL);
    }

    Entry *entry = g_hash_table_lookup(by_contents, wanted);
    if (entry)
        return entry;

    entry = g_new0(Entry, 1);
    entry->contents = copy(data, size);
    g_hash_table_insert(by_contents, entry->contents, entry);
    g_hash_table_insert(by_address, (gpointer) address_of(entry), entry);
    return entry;
}

static gpointer acquire(gconstpointer data, gsize size)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    Entry *entry = find_whole(data, size);

    if (!entry)
        entry = find_or_add(data, size);
    entry->users++;
    return (gpointer) address_of(entry);
}

/* FALSE if @address is not the pool's. */
static gboolean release(gconstpointer address)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    Entry *entry = find_at(address);

    if (!entry)
        return FALSE;
    if (--entry->users > 0)
        return TRUE;
    g_hash_table_remove(by_address, address);
    g_hash_table_remove(by_contents, entry->contents);
    g_bytes_unref(entry->contents);
    g_free(entry->hash);
    g_free(entry);
    return TRUE;
}

GBytes *cla_text_pool_bytes(gconstpointer data, gsize size)
{
    if (size < CLA_TEXT_POOL_LEAST_BYTES)
        return copy(data, size);

    gpointer shared = acquire(data, size);
    return g_bytes_new_with_free_func(shared, size, cla_text_pool_free, shared);
}

char *cla_text_pool_text(const char *text)
{
    gsize length = strlen(text);

    return length < CLA_TEXT_POOL_LEAST_BYTES ? g_strdup(text) : acquire(text, length);
}

void cla_text_pool_free(gpointer text)
{
    if (text && !release(text))
        g_free(text);
}

char *cla_text_pool_hash(gconstpointer data, gsize size)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    Entry *entry = find_whole(data, size);

    if (!entry)
        return g_compute_checksum_for_data(G_CHECKSUM_SHA256, data, size);
    if (!entry->hash)
        entry->hash = g_compute_checksum_for_data(G_CHECKSUM_SHA256, data, size);
    return g_strdup(entry->hash);
}
