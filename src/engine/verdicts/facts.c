#include "engine/verdicts/facts.h"

#include "base/text.h"

#include <string.h>

/* The last that @text gives @key, or NULL. */
static char *find_setting(const ClaFacts *facts, const char *text, const char *key)
{
    g_auto(GStrv) around = g_strsplit(cla_demands_get(facts->demands, "setting"), "KEY", -1);
    g_autofree char *escaped = g_regex_escape_string(key, -1);
    g_autofree char *pattern = g_strjoinv(escaped, around);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) found = NULL;
    char *value = NULL;

    for (g_regex_match(regex, text, 0, &found); g_match_info_matches(found);
         g_match_info_next(found, NULL))
        cla_text_take(&value, g_match_info_fetch(found, 1));
    return value;
}

static char *get_own_setting(const ClaFacts *facts, const char *key)
{
    return find_setting(facts, facts->installation->settings, key);
}

static char *get_setting(const ClaFacts *facts, const char *key)
{
    char *own = get_own_setting(facts, key);

    return own ? own : find_setting(facts, facts->installation->defaults, key);
}

static char *get_variable(G_GNUC_UNUSED const ClaFacts *facts, const char *name)
{
    return g_strdup(g_getenv(name));
}

static char *make_key(G_GNUC_UNUSED const ClaFacts *facts, const char *text)
{
    GString *key = g_string_new(NULL);

    for (; *text; text++)
        if (g_ascii_isalnum(*text))
            g_string_append_c(key, g_ascii_tolower(*text));
    return g_string_free(key, FALSE);
}

static char *quote(G_GNUC_UNUSED const ClaFacts *facts, const char *text)
{
    return cla_text_quote(text);
}

static char *find_file(G_GNUC_UNUSED const ClaFacts *facts, const char *patterns)
{
    return cla_installation_find_file(patterns);
}

/* The value of @name for the first device that has one, of those before @end if that is given. */
static char *search(const ClaFacts *facts, const char *name, const char *end)
{
    for (guint i = 0; i < facts->contexts->len; i++) {
        ClaFacts other = *facts;

        other.context = facts->contexts->pdata[i];
        if (g_strcmp0(cla_context_property(other.context, "platform_index"), end) == 0)
            break;

        ClaScope scope = cla_facts_scope(&other);
        g_autofree char *value = scope.look_up(name, NULL, &other);
        if (*value)
            return g_steal_pointer(&value);
    }
    return NULL;
}

static char *search_all(const ClaFacts *facts, const char *name)
{
    return search(facts, name, NULL);
}

static char *search_earlier(const ClaFacts *facts, const char *name)
{
    return search(facts, name, cla_context_property(facts->context, "platform_index"));
}

static const struct {
    const char *name;
    char *(*call)(const ClaFacts *facts, const char *argument);
} functions[] = {
    {"setting", get_setting}, {"own", get_own_setting},    {"env", get_variable},
    {"key", make_key},        {"quoted", quote},           {"file", find_file},
    {"any", search_all},      {"earlier", search_earlier},
};

static char *call(const ClaFacts *facts, const char *name, const char *argument)
{
    for (guint i = 0; i < G_N_ELEMENTS(functions); i++)
        if (g_str_equal(functions[i].name, name))
            return functions[i].call(facts, argument);
    g_return_val_if_reached(NULL);
}

static char *describe_device(const ClaContext *context, const char *name)
{
    if (g_str_equal(name, "extensions"))
        return g_strjoinv(" ", context->extensions);
    for (gsize i = 0; i < cla_context_type.field_count; i++) {
        const ClaField *field = &cla_context_type.fields[i];

        if (field->kind == CLA_FIELD_LINE && g_str_equal(field->key, name))
            return g_strdup(G_STRUCT_MEMBER(const char *, context, field->offset));
    }

    /* A size is followed by its rounded form. */
    const char *value = cla_context_property(context, name);
    return g_strndup(value, g_ascii_isdigit(*value) ? strcspn(value, " ") : strlen(value));
}

static char *describe(const ClaFacts *facts, const char *name)
{
    g_autofree char *group = g_strconcat("values ", facts->rules, NULL);
    const char *own = cla_demands_look_up(facts->demands, group, name);
    const char *value = *own ? own : cla_demands_look_up(facts->demands, "values", name);
    const ClaScope scope = cla_facts_scope(facts);

    if (*value)
        return cla_expression_evaluate(value, &scope);
    if (g_str_equal(name, "said"))
        return g_strdup(facts->installation->said);
    if (g_str_equal(name, "settings_file"))
        return g_strdup(facts->installation->settings_file);
    if (g_str_equal(name, "settings"))
        return g_strdup(*facts->installation->settings ? "yes" : "");
    if (g_str_equal(name, "devices"))
        return g_strdup_printf("%u", facts->contexts->len);
    return describe_device(facts->context, name);
}

static char *look_up(const char *name, const char *argument, gconstpointer data)
{
    char *value = argument ? call(data, name, argument) : describe(data, name);

    return value ? value : g_strdup("");
}

ClaScope cla_facts_scope(const ClaFacts *facts)
{
    return (ClaScope){look_up, facts};
}
