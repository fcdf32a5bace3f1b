#include "engine/storage/tuning-file.h"

#include "base/error.h"
#include "base/file.h"
#include "base/json.h"
#include "base/text.h"
#include "engine/profiles/parameter-check.h"
#include "model/device-name.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define FORMAT 1
#define MAX_MIB 16

typedef struct {
    ClaRecord record;
    gint64 format;
    GPtrArray *tunings;
} Shelf;

static const ClaField shelf_fields[] = {
    CLA_FIELD(Shelf, format, INTEGER, NULL),
    CLA_FIELD(Shelf, tunings, RECORDS, &cla_tuning_type),
};
static CLA_DEFINE_RECORD(Shelf, shelf);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Shelf, cla_record_unref)

static char *find_path(const char *suffix)
{
    return g_strconcat(g_get_user_config_dir(), "/clarena/tuning.json", suffix, NULL);
}

static gboolean check_job(const ClaJob *job, GError **error)
{
    for (char **parameter = job->parameters; *parameter; parameter++) {
        g_autofree char *key = g_strndup(*parameter, strcspn(*parameter, "="));
        const char *equals = strchr(*parameter, '=');

        if (!cla_parameter_check(key, equals ? equals + 1 : "", error))
            return FALSE;
    }
    return cla_parameter_check("variant", job->variant, error);
}

static gboolean check_tunings(const GPtrArray *tunings, const char *path, GError **error)
{
    for (guint i = 0; i < tunings->len; i++) {
        const ClaTuning *tuning = tunings->pdata[i];
        g_autofree char *title = cla_tuning_title(tuning);

        if (!check_job(tuning->job, error)) {
            g_prefix_error(error, _("The tuning in %s, for %s: "), path, title);
            return FALSE;
        }
    }
    return TRUE;
}

/* Damage is CLA_ERROR_INPUT; any other error leaves the file to those who can read it. */
gboolean cla_tuning_load(GPtrArray *tunings, GError **error)
{
    g_autofree char *path = find_path("");
    g_autofree char *bytes = NULL;
    gsize length = 0;

    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return TRUE;
    bytes = cla_file_read(path, MAX_MIB, &length, error);
    if (!bytes)
        return FALSE;

    g_autofree char *text = cla_file_to_text(bytes, length, error);
    if (!text) {
        g_prefix_error(error, "%s: ", path);
        return FALSE;
    }

    g_autoptr(JsonObject) object = cla_json_parse(text, strlen(text), NULL);
    JsonNode *format = object ? json_object_get_member(object, "format") : NULL;
    if (format && JSON_NODE_HOLDS_VALUE(format) && json_node_get_int(format) > FORMAT)
        return cla_fail(error, CLA_ERROR_FAULT, _("The tuning in %s is from a newer Clarena"),
                        path);

    g_autoptr(Shelf) shelf = format ? cla_record_from_json(&shelf_type, object, NULL) : NULL;
    if (!shelf)
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("The tuning in %s is damaged; resetting the tuning moves it aside"),
                        path);
    if (!check_tunings(shelf->tunings, path, error))
        return FALSE;
    g_ptr_array_extend(tunings, shelf->tunings, (GCopyFunc) (void (*)(void)) cla_record_ref, NULL);
    return TRUE;
}

char *cla_tuning_format(const GPtrArray *tunings)
{
    Shelf shelf = {{&shelf_type}, FORMAT, (GPtrArray *) tunings};
    g_autoptr(JsonObject) object = cla_record_to_json(&shelf);

    return cla_json_print(object, TRUE);
}

/* Removes those for which @goes holds, and adds @added unless it is NULL. */
static gboolean change(GEqualFunc goes, gconstpointer data, const ClaTuning *added, guint *count,
                       GError **error)
{
    g_autoptr(GPtrArray) tunings = g_ptr_array_new_with_free_func(cla_record_unref);
    g_autofree char *path = find_path("");
    guint index = 0;

    if (!cla_tuning_load(tunings, error))
        return FALSE;
    for (*count = 0; g_ptr_array_find_with_equal_func(tunings, data, goes, &index); ++*count)
        g_ptr_array_remove_index(tunings, index);
    if (added)
        g_ptr_array_add(tunings, cla_record_ref(added));

    g_autofree char *text = cla_tuning_format(tunings);
    return (!added && *count == 0) || g_file_set_contents(path, text, -1, error);
}

static gboolean change_alone(GEqualFunc goes, gconstpointer data, const ClaTuning *added,
                             guint *count, GError **error)
{
    g_autofree char *path = find_path(".lock");
    g_autofree char *folder = g_path_get_dirname(path);

    g_mkdir_with_parents(folder, 0700);

    int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (lock < 0)
        return cla_fail(error, CLA_ERROR_FAULT, _("Cannot change the tuning in %s: %s"), folder,
                        g_strerror(errno));
    flock(lock, LOCK_EX);

    gboolean changed = change(goes, data, added, count, error);
    close(lock);
    return changed;
}

static gboolean is_rival(gconstpointer pa, gconstpointer pb)
{
    const ClaTuning *a = pa;
    const ClaTuning *b = pb;

    return g_str_equal(a->sdk, b->sdk) &&
           cla_device_names_match(a->hardware_name, b->hardware_name) &&
           cla_device_names_match(a->device, b->device) && g_str_equal(a->forced, b->forced) &&
           g_str_equal(a->job->benchmark, b->job->benchmark) &&
           a->job->precision == b->job->precision;
}

gboolean cla_tuning_save(const ClaTuning *tuning, GError **error)
{
    g_return_val_if_fail(tuning != NULL, FALSE);

    guint count = 0;

    return change_alone(is_rival, tuning, tuning, &count, error);
}

gboolean cla_tuning_is_named(const ClaTuning *tuning, const ClaPlan *plan)
{
    g_return_val_if_fail(tuning != NULL && plan != NULL, FALSE);

    const ClaJob *job = tuning->job;
    g_autofree char *family = g_strndup(job->benchmark, strcspn(job->benchmark, "."));

    return (!*plan->contexts || cla_text_listed(plan->contexts, tuning->context) ||
            cla_text_listed(plan->contexts, tuning->sdk)) &&
           (!*plan->benchmarks || cla_text_listed(plan->benchmarks, job->benchmark) ||
            cla_text_listed(plan->benchmarks, family)) &&
           (!plan->precisions || (plan->precisions & CLA_PRECISION_BIT(job->precision)));
}

gboolean cla_tuning_reset(const ClaPlan *plan, guint *count, GError **error)
{
    g_return_val_if_fail(plan != NULL, FALSE);

    g_autofree char *path = find_path("");
    g_autofree char *aside = find_path(".damaged");
    g_autoptr(GError) cause = NULL;

    *count = 0;
    if (change_alone((GEqualFunc) cla_tuning_is_named, plan, NULL, count, &cause) ||
        (g_error_matches(cause, CLA_ERROR, CLA_ERROR_INPUT) && g_rename(path, aside) == 0))
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&cause));
    return FALSE;
}
