#include "engine/storage/history.h"

#include "analysis/overlay.h"
#include "base/error.h"
#include "base/file-lock.h"
#include "base/json.h"
#include "base/text.h"
#include "engine/storage/run-reader.h"
#include "engine/storage/run-writer.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>

#define SUFFIX ".jsonl"
#define MAX_STEM 60
#define MAX_NAMED 8

static const ClaField cla_history_entry_fields[] = {
    CLA_FIELD(ClaHistoryEntry, path, LINE, NULL),
    CLA_FIELD(ClaHistoryEntry, stamp, LINE, NULL),
    CLA_FIELD(ClaHistoryEntry, name, LINE, NULL),
    CLA_FIELD(ClaHistoryEntry, time, LINE, NULL),
    CLA_FIELD(ClaHistoryEntry, date, LINE, NULL),
    CLA_FIELD(ClaHistoryEntry, summary, LINE, NULL),
    CLA_FIELD(ClaHistoryEntry, contents, LINE, NULL),
};
CLA_DEFINE_RECORD(ClaHistoryEntry, cla_history_entry);

/* Only names and diagnoses follow the closing line. */
static void read_end(ClaHistoryEntry *stored, const char *text, gsize length)
{
    gboolean named = FALSE;

    stored->ending = CLA_ENDING_INTERRUPTED;
    for (const char *start; length > 1 && (start = memrchr(text, '\n', length - 1));
         length = start + 1 - text) {
        g_autoptr(JsonObject) object = cla_json_parse(start + 1, text + length - start - 1, NULL);
        const char *type = object ? cla_json_string(object, "type") : "";

        if (g_str_equal(type, "name") && !named) {
            cla_text_take(&stored->name, cla_text_line(cla_json_string(object, "name")));
            named = TRUE;
        }
        if (g_str_equal(type, "finished") || g_str_equal(type, "stopped"))
            stored->ending =
                g_str_equal(type, "finished") ? CLA_ENDING_FINISHED : CLA_ENDING_STOPPED;
        if (stored->ending != CLA_ENDING_INTERRUPTED || g_str_equal(type, "attempt"))
            break;
    }
    if (stored->ending == CLA_ENDING_INTERRUPTED && cla_file_lock_is_held(stored->path))
        stored->ending = CLA_ENDING_NONE;
}

/* An SDK's label may have its version already. */
static char *name_driver(const ClaContext *context)
{
    g_autofree char *version = g_strndup(context->driver, strcspn(context->driver, " +"));

    return strstr(context->label, version) ? g_strdup(context->label)
                                           : g_strdup_printf("%s (%s)", context->label, version);
}

static char *summarise(const ClaRun *run)
{
    const ClaPlan *plan = run->plan;
    g_autoptr(GPtrArray) contexts = cla_plan_list_contexts(plan, run->system);
    g_auto(GStrv) drivers = g_new0(char *, 1);
    g_auto(GStrv) chosen = g_strdupv(*plan->benchmarks ? plan->benchmarks : plan->families);

    for (guint i = 0; i < contexts->len; i++) {
        g_autofree char *driver = name_driver(contexts->pdata[i]);

        cla_text_append_once(&drivers, driver);
    }
    for (guint i = 0; i < MIN(plan->kernel_files->len, MAX_NAMED); i++)
        cla_text_append(&chosen, ((ClaKernelFile *) plan->kernel_files->pdata[i])->name);

    g_autofree char *list = g_strjoinv(", ", drivers);
    g_autofree char *names = g_strjoinv(", ", chosen);
    g_autofree char *brief = cla_text_shorten(names, MAX_STEM);
    g_autofree char *what = g_strjoin(": ", cla_plan_label(plan), *brief ? brief : NULL, NULL);
    g_autofree char *hosts = cla_overlay_name_hosts(run);

    return g_strjoin(" · ", what, hosts, *list ? list : NULL, NULL);
}

static char *list_contents(const ClaRun *run)
{
    g_autoptr(GPtrArray) offer = cla_plan_list_offer(run->plan, run->system);
    g_autoptr(GPtrArray) contexts = cla_plan_list_contexts(run->plan, run->system);
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < contexts->len; i++) {
        const ClaContext *context = contexts->pdata[i];

        cla_text_add_sentence(text, "%s %s %s %s", context->id, context->hardware_name,
                              context->device, context->driver);
    }
    for (guint i = 0; i < offer->len; i++) {
        const ClaBenchmarkInfo *benchmark = offer->pdata[i];

        if (cla_plan_has_benchmark(run->plan, benchmark))
            cla_text_add_sentence(text, "%s %s", benchmark->name,
                                  cla_text_translate(benchmark->title));
    }
    for (guint i = 0; i < run->plan->kernel_files->len; i++)
        cla_text_add_sentence(text, "%s",
                              ((ClaKernelFile *) run->plan->kernel_files->pdata[i])->name);
    for (guint i = 0; i < run->plan->matrices->len; i++)
        cla_text_add_sentence(text, "%s", ((ClaMatrixInfo *) run->plan->matrices->pdata[i])->name);
    return g_string_free(text, FALSE);
}

static ClaHistoryEntry *peek(const char *path, const char *stamp)
{
    ClaHistoryEntry *stored = cla_history_entry_new();
    g_autoptr(GError) error = NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, &error);
    gsize length = file ? g_mapped_file_get_length(file) : 0;
    const char *text = length ? g_mapped_file_get_contents(file) : "";
    g_autoptr(ClaRun) run = file ? cla_run_reader_parse_header(text, length, &error) : NULL;
    g_autofree char *name = g_path_get_basename(path);

    cla_text_set(&stored->path, path);
    cla_text_set(&stored->stamp, stamp);
    cla_text_set(&stored->time, run ? run->time : "");
    cla_text_take(&stored->date, run ? cla_run_date(run) : cla_text_line(name));
    cla_text_take(&stored->summary, run ? summarise(run) : cla_text_line(error->message));
    stored->ending = CLA_ENDING_UNREADABLE;
    if (!run)
        return stored;
    cla_text_take(&stored->contents, list_contents(run));
    read_end(stored, text, length);
    return stored;
}

/* Empty unless it is a regular file. */
static char *make_stamp(const char *path)
{
    GStatBuf status;

    if (g_stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return g_strdup("");
    return g_strdup_printf("%lld %lld", (long long) status.st_size, (long long) status.st_mtime);
}

static int compare_times(gconstpointer a, gconstpointer b)
{
    return strcmp((*(ClaHistoryEntry *const *) b)->time, (*(ClaHistoryEntry *const *) a)->time);
}

/* A name starts with its run's time, unless the user chose it. */
static int compare_names(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *) b, *(char *const *) a);
}

static GPtrArray *list_paths(void)
{
    g_autofree char *folder = cla_run_writer_folder();
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);

    for (const char *name; listing && (name = g_dir_read_name(listing));)
        if (g_str_has_suffix(name, SUFFIX))
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    g_ptr_array_sort(paths, compare_names);
    return paths;
}

GPtrArray *cla_history_list(const GPtrArray *known, guint most, gboolean *whole)
{
    g_autoptr(GPtrArray) paths = list_paths();
    g_autoptr(GHashTable) by_path = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *runs = g_ptr_array_new_with_free_func(cla_record_unref);

    *whole = TRUE;
    for (guint i = 0; i < known->len; i++)
        g_hash_table_insert(by_path, ((ClaHistoryEntry *) known->pdata[i])->path, known->pdata[i]);
    for (guint i = 0; i < paths->len; i++) {
        const ClaHistoryEntry *stored = g_hash_table_lookup(by_path, paths->pdata[i]);
        g_autofree char *stamp = make_stamp(paths->pdata[i]);

        if (!*stamp)
            continue;
        if (stored && stored->ending != CLA_ENDING_NONE && g_str_equal(stored->stamp, stamp)) {
            g_ptr_array_add(runs, cla_record_ref(stored));
        } else if (stored || most > 0) {
            g_ptr_array_add(runs, peek(paths->pdata[i], stamp));
            most -= !stored;
        } else {
            *whole = FALSE;
        }
    }
    g_ptr_array_sort(runs, compare_times);
    return runs;
}

/* A copy may since have been renamed, which only appends. */
static gboolean starts_with(const char *path, const char *text, gsize length)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    const char *end = memrchr(text, '\n', length);
    gsize whole = end ? (gsize) (end - text) : length;

    return file && g_mapped_file_get_length(file) >= MAX(whole, 1) &&
           memcmp(g_mapped_file_get_contents(file), text, whole) == 0;
}

static gboolean is_same_file(const char *path, const char *other)
{
    GStatBuf first;
    GStatBuf second;

    return g_stat(path, &first) == 0 && g_stat(other, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

/* A file that is @doomed does not count as its own copy. */
static char *copy_in(const char *path, const char *id, gboolean doomed, GError **error)
{
    g_autofree char *folder = cla_run_writer_folder();
    g_autofree char *stem = cla_text_slug(id);
    g_autofree char *text = NULL;
    gsize length = 0;

    if (!g_file_get_contents(path, &text, &length, error))
        return NULL;
    g_mkdir_with_parents(folder, 0700);
    for (guint number = 1;; number++) {
        g_autofree char *suffix =
            number > 1 || !*stem ? g_strdup_printf("_%u", number) : g_strdup("");
        g_autofree char *copy = g_strdup_printf("%s/%.*s%s" SUFFIX, folder, MAX_STEM, stem, suffix);

        if (!g_file_test(copy, G_FILE_TEST_EXISTS))
            return g_file_set_contents_full(
                       copy, text, (gssize) length,
                       G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0666, error)
                       ? g_steal_pointer(&copy)
                       : NULL;
        if (starts_with(copy, text, length) && !(doomed && is_same_file(copy, path)))
            return g_steal_pointer(&copy);
    }
}

char *cla_history_import(const char *path, const ClaRun *run, GError **error)
{
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? copy_in(path, run->id, FALSE, error) : NULL;
}

/* A run of a newer format, or with a damaged first line, cannot be read but is worth keeping. */
static gboolean starts_as_run(const char *path)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    gsize length = file ? MIN(g_mapped_file_get_length(file), 64) : 0;
    g_autofree char *start = g_strndup(length ? g_mapped_file_get_contents(file) : "", length);

    return g_regex_match_simple("\\{\\s*\"type\"\\s*:\\s*\"run\"", start, G_REGEX_RAW, 0);
}

gboolean cla_history_rescue(const char *path, char **copy, GError **error)
{
    *copy = NULL;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || cla_file_lock_is_held(path))
        return TRUE;

    g_autoptr(GError) damage = NULL;
    g_autoptr(ClaRun) run = cla_run_reader_read(path, &damage, NULL);
    if (!run && !starts_as_run(path))
        return TRUE;
    *copy = copy_in(path, run ? run->id : "unreadable", TRUE, error);
    if (!*copy)
        g_prefix_error(error, _("%s is left as it is, since the run in it could not be kept: "),
                       path);
    return *copy != NULL;
}

gboolean cla_history_rename(const char *path, const char *name, GError **error)
{
    g_return_val_if_fail(path != NULL, FALSE);

    g_autoptr(ClaRunWriter) writer = cla_run_writer_reopen(path, FALSE);

    cla_run_writer_rename(writer, name);
    return cla_run_writer_check(writer, error);
}

gboolean cla_history_delete(const char *path, GError **error)
{
    g_return_val_if_fail(path != NULL, FALSE);

    gboolean going = cla_file_lock_is_held(path);

    return (!going && (g_unlink(path) == 0 || errno == ENOENT)) ||
           cla_fail(error, CLA_ERROR_FAULT, _("Cannot delete %s: %s"), path,
                    going ? _("a run that is still going has it") : g_strerror(errno));
}
