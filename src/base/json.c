#include "base/json.h"

#include "base/error.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_DEPTH 32
#define MAX_VALUES 2000000

/* json-glib recurses without a limit, so the depth is checked before it sees the text. It also
 * takes single quotes and comments, in which brackets could hide from this count, and several
 * values in a row, of which it leaks all but the last. */
gboolean cla_json_check_shape(const char *text, gsize length, GError **error)
{
    int depth = 0;
    int opened = 0;
    gsize values = 0;
    gboolean quoted = FALSE;

    for (gsize i = 0; i < length; i++) {
        char c = text[i];

        if (quoted) {
            i += c == '\\';
            quoted = c != '"';
        } else if (depth <= 0 && !g_ascii_isspace(c) && (c != '{' || opened++)) {
            return cla_fail(error, CLA_ERROR_INPUT, _("not a JSON object"));
        } else if (c == '"') {
            quoted = TRUE;
        } else if (c == '\'' || c == '/' || c == '#') {
            return cla_fail(error, CLA_ERROR_INPUT, _("not JSON"));
        } else if (c == '{' || c == '[') {
            if (++depth > MAX_DEPTH)
                return cla_fail(error, CLA_ERROR_INPUT, _("nested more than %d deep"), MAX_DEPTH);
        } else if (c == '}' || c == ']') {
            depth--;
        } else if (c == ',' && ++values >= MAX_VALUES) {
            return cla_fail(error, CLA_ERROR_INPUT, _("more than %d values"), MAX_VALUES);
        }
    }
    return TRUE;
}

JsonObject *cla_json_parse(const char *text, gsize length, GError **error)
{
    g_autoptr(JsonParser) parser = json_parser_new();

    if (!g_utf8_validate_len(text, length, NULL)) {
        cla_fail(error, CLA_ERROR_INPUT, _("not UTF-8 text"));
        return NULL;
    }
    if (!cla_json_check_shape(text, length, error))
        return NULL;
    if (length > 0 && !json_parser_load_from_data(parser, text, (gssize) length, NULL)) {
        cla_fail(error, CLA_ERROR_INPUT, _("not valid JSON"));
        return NULL;
    }
    if (!json_parser_get_root(parser) || !JSON_NODE_HOLDS_OBJECT(json_parser_get_root(parser))) {
        cla_fail(error, CLA_ERROR_INPUT, _("not a JSON object"));
        return NULL;
    }
    return json_node_dup_object(json_parser_get_root(parser));
}

char *cla_json_print(JsonObject *object, gboolean pretty)
{
    g_autoptr(JsonNode) node = json_node_init_object(json_node_alloc(), object);
    g_autofree char *text = json_to_string(node, pretty);

    return g_strconcat(text, "\n", NULL);
}

const char *cla_json_string(JsonObject *object, const char *key)
{
    JsonNode *node = json_object_get_member(object, key);

    return node && json_node_get_value_type(node) == G_TYPE_STRING ? json_node_get_string(node)
                                                                   : "";
}

void cla_json_set_figure(JsonObject *object, const char *key, double value)
{
    if (value > 0 && isfinite(value))
        json_object_set_double_member(object, key, value);
    else
        json_object_set_null_member(object, key);
}

JsonArray *cla_json_add_array(JsonObject *object, const char *key)
{
    JsonArray *array = json_array_new();

    json_object_set_array_member(object, key, array);
    return array;
}

JsonObject *cla_json_add_element(JsonArray *array)
{
    JsonObject *object = json_object_new();

    json_array_add_object_element(array, object);
    return object;
}
