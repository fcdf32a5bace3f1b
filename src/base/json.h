/* JSON objects as text. */
#pragma once

#include <json-glib/json-glib.h>

/* Fails if @text is beyond the limits of cla_json_parse(). */
gboolean cla_json_check_shape(const char *text, gsize length, GError **error);

/* Parses one object, of at most 2 million values nested at most 32 deep. The caller unrefs the
 * result. */
JsonObject *cla_json_parse(const char *text, gsize length, GError **error);

/* @object as text that ends in a newline: one line, unless @pretty. The caller frees the result. */
char *cla_json_print(JsonObject *object, gboolean pretty);

/* The string member @key of @object, or "" if it is missing or no string. */
const char *cla_json_string(JsonObject *object, const char *key);

/* Sets the member @key to @value, or to null unless that is a figure above 0. */
void cla_json_set_figure(JsonObject *object, const char *key, double value);

/* Each makes an empty member or element, which its parent owns. */
JsonArray *cla_json_add_array(JsonObject *object, const char *key);
JsonObject *cla_json_add_element(JsonArray *array);
