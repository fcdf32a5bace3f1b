#include "engine/profiles/profile-check.h"

#include "base/error.h"
#include "base/text.h"
#include "engine/discovery/architecture.h"
#include "engine/profiles/parameter-check.h"
#include "engine/profiles/profile.h"

#include <glib/gi18n.h>

#define MAX_UNITS 100000

static gboolean check_choice(const char *key, const char *value, const char *const *valid,
                             GError **error)
{
    g_autofree char *list = g_strjoinv(", ", (char **) valid);

    if (g_strv_contains(valid, value))
        return TRUE;
    return cla_fail(error, CLA_ERROR_INPUT, _("%s cannot be “%s”. Valid here: %s"), key, value,
                    list);
}

static gboolean check_list(const char *key, const char *value, const char *const *valid,
                           GError **error)
{
    g_auto(GStrv) items = cla_profile_split(value);

    for (char **item = items; *item; item++)
        if (!check_choice(key, *item, valid, error))
            return FALSE;
    return TRUE;
}

static gboolean check_profile_name(const char *key, const char *value, GError **error)
{
    g_auto(GStrv) names = cla_profile_list();

    return check_choice(key, value, (const char *const *) names, error);
}

static gboolean check_boolean(const char *key, const char *value, GError **error)
{
    return check_choice(key, value, (const char *const[]){"true", "false", NULL}, error);
}

static gboolean check_device_types(const char *key, const char *value, GError **error)
{
    return check_list(key, value, cla_device_type_names, error);
}

static gboolean check_precisions(const char *key, const char *value, GError **error)
{
    return check_list(key, value, cla_precision_names + CLA_FIRST_PRECISION, error);
}

static gboolean check_architectures(const char *key, const char *value, GError **error)
{
    g_auto(GStrv) names = cla_architecture_list();

    return check_list(key, value, (const char *const *) names, error);
}

static gboolean check_makers(const char *key, const char *value, GError **error)
{
    g_auto(GStrv) names = cla_architecture_list_makers();

    return check_list(key, value, (const char *const *) names, error);
}

static gboolean check_pattern(const char *key, const char *value, GError **error)
{
    g_autoptr(GRegex) pattern = g_regex_new(value, 0, 0, NULL);

    if (pattern && *value)
        return TRUE;
    return cla_fail(error, CLA_ERROR_INPUT, _("%s takes a name or a regular expression, not “%s”"),
                    key, value);
}

static gboolean check_units(const char *key, const char *value, GError **error)
{
    if (g_ascii_string_to_signed(value, 10, 1, MAX_UNITS, NULL, NULL))
        return TRUE;
    return cla_fail(error, CLA_ERROR_INPUT, _("%s takes a whole number from %d to %d, not “%s”"),
                    key, 1, MAX_UNITS, value);
}

static const struct {
    const char *name;
    gboolean (*check)(const char *key, const char *value, GError **error); /* NULL for any text */
} header_keys[] = {
    {"parent", check_profile_name},
    {"next", check_profile_name},
    {"fallback", check_boolean},
    {"device-types", check_device_types},
    {"precisions", check_precisions},
    {"architectures", check_architectures},
    {"maker", check_makers},
    {"default", check_boolean},
    {"device", check_pattern},
    {"aliases", check_pattern},
    {"rival", check_profile_name},
    {"units", check_units},
    {"measured-on", NULL},
};

static gboolean check_header_key(const char *key, const char *value, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);

    for (guint i = 0; i < G_N_ELEMENTS(header_keys); i++) {
        if (g_str_equal(header_keys[i].name, key))
            return !header_keys[i].check || header_keys[i].check(key, value, error);
        g_string_append_printf(names, "%s%s", i ? ", " : "", header_keys[i].name);
    }
    return cla_fail(error, CLA_ERROR_INPUT, _("Unknown key “%s”. Valid here: %s"), key, names->str);
}

static gboolean is_scope(const char *scope, const ClaSystem *system)
{
    for (guint i = 0; i < system->benchmarks->len; i++) {
        const ClaBenchmarkInfo *benchmark = system->benchmarks->pdata[i];

        if (g_str_equal(scope, benchmark->family) || g_str_equal(scope, benchmark->name))
            return TRUE;
    }
    return g_str_equal(scope, "all");
}

static gboolean check_scope(const char *group, const ClaSystem *system, GError **error)
{
    g_auto(GStrv) words = g_strsplit(group, " ", 2);

    if (!words[0] || !is_scope(words[0], system) ||
        (words[1] && cla_name_lookup(cla_precision_names, words[1]) <= CLA_PRECISION_NONE))
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("a section is [profile], [all], a family or a benchmark, and may have a "
                          "precision, as in [dense fp64]"));
    return TRUE;
}

static gboolean check_group(GKeyFile *file, const char *group, const ClaSystem *system,
                            GError **error)
{
    gboolean header = g_str_equal(group, CLA_PROFILE_HEADER);
    g_auto(GStrv) keys = g_key_file_get_keys(file, group, NULL, NULL);

    if (!header && !check_scope(group, system, error))
        return FALSE;
    for (char **key = keys; *key; key++) {
        g_autofree char *value = g_key_file_get_value(file, group, *key, NULL);

        if (!(header ? check_header_key : cla_parameter_check)(*key, value, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean check_file(const char *name, const ClaSystem *system, GError **error)
{
    g_autoptr(GKeyFile) file = cla_profile_reload(name, error);

    if (!file) {
        g_prefix_error(error, _("Profile “%s”: "), name);
        return FALSE;
    }

    g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);

    for (char **group = groups; *group; group++) {
        if (!check_group(file, *group, system, error)) {
            g_prefix_error(error, _("Profile “%s”, under [%s]: "), name, *group);
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean check_benchmark(const char *name, const ClaBenchmarkInfo *benchmark, GError **error)
{
    for (guint precision = 0; cla_precision_names[precision]; precision++) {
        if (!(benchmark->precisions & CLA_PRECISION_BIT(precision)))
            continue;

        g_autoptr(ClaJob) job = cla_job_new();

        cla_text_set(&job->benchmark, benchmark->name);
        job->precision = precision;
        cla_profile_apply(name, job);
        if (!cla_parameters_check_job(job, benchmark, error)) {
            g_autofree char *subject = cla_job_describe(job);

            g_prefix_error(error, _("Profile “%s”, for %s: "), name, subject);
            return FALSE;
        }
    }
    return TRUE;
}

/* Parents go first, so that an error names the profile that it is in. @heirs led here. */
static gboolean check_settings(const char *name, const ClaSystem *system, GPtrArray *heirs,
                               GHashTable *passed, GError **error)
{
    g_autofree char *parent = cla_profile_read(name, "parent");

    if (g_hash_table_contains(passed, name))
        return TRUE;
    if (g_ptr_array_find_with_equal_func(heirs, name, g_str_equal, NULL))
        return cla_fail(error, CLA_ERROR_INPUT, _("Profile “%s”: parent=%s leads back to it"), name,
                        parent);
    g_ptr_array_add(heirs, g_strdup(name));
    if (parent && !check_settings(parent, system, heirs, passed, error))
        return FALSE;
    for (guint i = 0; i < system->benchmarks->len; i++)
        if (!check_benchmark(name, system->benchmarks->pdata[i], error))
            return FALSE;
    g_hash_table_add(passed, g_strdup(name));
    return TRUE;
}

gboolean cla_profiles_check(const ClaSystem *system, GError **error)
{
    g_auto(GStrv) names = cla_profile_list();
    g_autoptr(GPtrArray) heirs = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) passed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (char **name = names; *name; name++)
        if (!check_file(*name, system, error))
            return FALSE;
    for (char **name = names; *name; name++)
        if (!check_settings(*name, system, heirs, passed, error))
            return FALSE;
    return TRUE;
}
