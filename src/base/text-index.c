#include "base/text-index.h"

#include "base/json.h"
#include "base/text-pool.h"

#define SUFFIX "_sha256"

/* Both tables go by the member's key as well as the hash, so that bytes never pass for clean text.
 */
struct ClaTextIndex {
    GHashTable *written;
    GHashTable *read; /* of GBytes */
    gboolean missed;
};

ClaTextIndex *cla_text_index_new(void)
{
    ClaTextIndex *texts = g_new0(ClaTextIndex, 1);

    texts->written = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    texts->read =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref);
    return texts;
}

void cla_text_index_free(ClaTextIndex *texts)
{
    g_hash_table_unref(texts->written);
    g_hash_table_unref(texts->read);
    g_free(texts);
}

/* NULL if the member has no hash. */
static char *identify(JsonObject *object, const char *key)
{
    g_autofree char *hash_key = g_strconcat(key, SUFFIX, NULL);
    const char *hash = cla_json_string(object, hash_key);

    return *hash ? g_strjoin(" ", key, hash, NULL) : NULL;
}

gboolean cla_text_index_write(ClaTextIndex *texts, JsonObject *object, const char *key,
                              gconstpointer data, gsize size)
{
    if (size < CLA_TEXT_POOL_LEAST_BYTES)
        return FALSE;

    g_autofree char *hash_key = g_strconcat(key, SUFFIX, NULL);
    g_autofree char *hash = cla_text_pool_hash(data, size);

    json_object_set_string_member(object, hash_key, hash);
    return !g_hash_table_add(texts->written, identify(object, key));
}

void cla_text_index_note(ClaTextIndex *texts, JsonObject *object, const char *key,
                         gconstpointer value, gsize size)
{
    char *identity = identify(object, key);

    if (identity)
        g_hash_table_insert(texts->read, identity, cla_text_pool_bytes(value, size));
}

GBytes *cla_text_index_find(ClaTextIndex *texts, JsonObject *object, const char *key)
{
    g_autofree char *identity = identify(object, key);

    if (!identity)
        return NULL;

    GBytes *value = g_hash_table_lookup(texts->read, identity);
    texts->missed |= !value;
    return value;
}

gboolean cla_text_index_take_miss(ClaTextIndex *texts)
{
    gboolean missed = texts->missed;

    texts->missed = FALSE;
    return missed;
}
