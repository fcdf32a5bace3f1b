/* The large texts and data of one run file, which holds each only once. The first member KEY to
 * have one holds it, with its hash in KEY_sha256; later ones have that hash, and an empty KEY. */
#pragma once

#include <json-glib/json-glib.h>

typedef struct ClaTextIndex ClaTextIndex;

ClaTextIndex *cla_text_index_new(void);
void cla_text_index_free(ClaTextIndex *texts);

/* Gives @object the hash of @data, if that is large, for its member @key. Returns whether the file
 * holds @data already; from now on it counts as holding it. */
gboolean cla_text_index_write(ClaTextIndex *texts, JsonObject *object, const char *key,
                              gconstpointer data, gsize size);

/* Notes @value as what @object's member @key holds, if the member has a hash. */
void cla_text_index_note(ClaTextIndex *texts, JsonObject *object, const char *key,
                         gconstpointer value, gsize size);

/* What was noted under the hash of @object's member @key, with a NUL after it; or NULL. @texts owns
 * the result. */
GBytes *cla_text_index_find(ClaTextIndex *texts, JsonObject *object, const char *key);

/* Whether a hash was not found, since the last call. */
gboolean cla_text_index_take_miss(ClaTextIndex *texts);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaTextIndex, cla_text_index_free)
