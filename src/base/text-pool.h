/* Large texts and data, held once in memory however many records have them: every test of a kernel
 * has the same source and the same build log. Any thread may call these. */
#pragma once

#include <glib.h>

/* Anything shorter is simply copied. */
#define CLA_TEXT_POOL_LEAST_BYTES 4096

/* A copy of @data, with a NUL after it. The caller unrefs it. */
GBytes *cla_text_pool_bytes(gconstpointer data, gsize size);

/* A copy of @text that must not be changed. The caller frees it with cla_text_pool_free(). */
char *cla_text_pool_text(const char *text);

/* Frees @text, which is from cla_text_pool_text(), or from g_malloc(), or NULL. */
void cla_text_pool_free(gpointer text);

/* The SHA-256 of @data in hexadecimal, worked out only once for what is from the pool. The caller
 * frees the result. */
char *cla_text_pool_hash(gconstpointer data, gsize size);
