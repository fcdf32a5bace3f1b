#include "formats/kernel/load.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "base/unique-names.h"
#include "formats/kernel/files.h"
#include "formats/kernel/header.h"
#include "formats/kernel/includes.h"
#include "formats/kernel/source.h"

#include <fts.h>
#include <glib/gi18n.h>
#include <stdlib.h>
#include <string.h>

#define MAX_MODULE_MIB 16

typedef struct {
    ClaPlan *plan;
    char **folders;  /* that the user gave */
    char ***outside; /* or NULL, if such a read is an error */
} Loader;

static const char *choose_unit(const ClaKernelTest *test)
{
    if (test->operations > 0)
        return CLA_KERNEL_RATE_UNIT;
    return test->bytes > 0 ? CLA_KERNEL_BANDWIDTH_UNIT : CLA_KERNEL_TIME_UNIT;
}

/* A capture leaves the count out where it is one. */
static gint64 count_launches(const ClaKernelHeader *header, const ClaKernelTest *test)
{
    return test->launches > 0 ? (gint64) CLAMP(test->launches, 1, 1e15)
                              : header->captured_on != NULL;
}

static gboolean add_tests(ClaKernelFile *file, const ClaKernelHeader *header, const char *folder,
                          GError **error)
{
    g_autoptr(GHashTable) names = cla_unique_names_new();
    guint count = header->tests->len;

    file->tests = g_renew(char *, file->tests, count + 1);
    file->units = g_renew(char *, file->units, count + 1);
    file->sweeps = g_renew(char *, file->sweeps, count + 1);
    for (guint i = 0; i < count; i++) {
        const ClaKernelTest *test = header->tests->pdata[i];

        if (!cla_kernel_test_inspect(test, folder, error))
            return FALSE;
        file->tests[i] = g_strdup(cla_unique_names_take(names, test->name));
        file->units[i] = g_strdup(choose_unit(test));
        file->sweeps[i] = g_strdup(test->sweep ? test->sweep : "");
        g_array_append_vals(file->launch_counts, &(gint64){count_launches(header, test)}, 1);
        file->tests[i + 1] = file->units[i + 1] = file->sweeps[i + 1] = NULL;
    }
    return TRUE;
}

static gboolean read_module(ClaKernelFile *file, const char *name, const char *folder,
                            GError **error)
{
    static const guint32 magic = 0x07230203;
    g_autofree char *path = g_canonicalize_filename(name, folder);
    gsize size = 0;
    g_autofree char *words = cla_file_read(path, MAX_MODULE_MIB, &size, error);

    if (!words)
        return FALSE;
    if (size < sizeof magic || size % sizeof magic != 0 || memcmp(words, &magic, sizeof magic) != 0)
        return cla_fail(error, CLA_ERROR_INPUT, _("%s is not a whole binary module of SPIR-V"),
                        name);
    cla_text_append_once(&file->paths, path);
    cla_record_take_bytes(&file->module, g_bytes_new_take(g_steal_pointer(&words), size));
    return TRUE;
}

static gboolean fill_file(ClaKernelFile *file, const char *path, const ClaKernelHeader *header,
                          GError **error)
{
    g_autofree char *whole_path = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = g_path_get_dirname(whole_path);
    g_autofree char *stem = g_path_get_basename(path);
    char *dot = strrchr(stem, '.');
    const char *module = cla_kernel_files_is_module(path) ? whole_path : header->module;

    if (dot && dot > stem && (cla_file_has_extension(stem, ".cl") || module == whole_path))
        *dot = '\0';
    cla_text_take(&file->name, cla_text_line(stem));
    cla_record_take_bytes(&file->folder, g_bytes_new(folder, strlen(folder)));
    return add_tests(file, header, folder, error) &&
           (!module || read_module(file, module, folder, error));
}

gboolean cla_kernel_files_is_module(const char *path)
{
    return cla_file_has_extension(path, ".spv");
}

/* Only the user's own words count: an -I in a kernel's header allows nothing. */
static void allow_places(const Loader *loader, const char *path, ClaReach *reach)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_auto(GStrv) searched = cla_includes_list_folders(path, loader->plan->build_options);

    cla_reach_allow(reach, folder);
    for (char **place = searched; *place; place++)
        cla_reach_allow(reach, *place);
    for (char **place = loader->plan->readable; *place; place++)
        cla_reach_allow(reach, *place);
    for (char **place = loader->folders; *place; place++)
        cla_reach_allow(reach, *place);
}

/* A file that the user names may be a link to a kernel elsewhere, but to nothing else. */
static gboolean admit_kernel(ClaReach *reach, const char *path, gboolean among_others)
{
    g_autofree char *real = realpath(path, NULL);

    if (!real || (!among_others &&
                  (cla_file_has_extension(real, ".cl") || cla_kernel_files_is_module(real))))
        return TRUE;
    return cla_reach_admit(reach, path);
}

static gboolean admit_named_files(ClaReach *reach, const char *path, const ClaKernelHeader *header)
{
    g_autofree char *whole_path = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = g_path_get_dirname(whole_path);
    g_autofree char *module =
        header->module ? g_canonicalize_filename(header->module, folder) : NULL;
    g_auto(GStrv) data = cla_kernel_files_list_data(header->tests, folder);

    for (char **file = data; *file; file++)
        if (g_file_test(*file, G_FILE_TEST_EXISTS))
            cla_reach_admit(reach, *file);
    if (module && g_file_test(module, G_FILE_TEST_EXISTS))
        cla_reach_admit(reach, module);
    return !reach->refused;
}

/* With every setting of its sweeps. */
static char *join_own_options(const ClaKernelHeader *header)
{
    GString *options = g_string_new(header->build_options);

    for (guint i = 0; i < header->tests->len; i++)
        for (char **define = ((ClaKernelTest *) header->tests->pdata[i])->defines; *define;
             define++)
            g_string_append_printf(options, " -D%s", *define);
    return g_string_free(options, FALSE);
}

static gboolean write_out_includes(ClaKernelFile *file, const char *path, const char *source,
                                   const char *options, const ClaKernelHeader *header,
                                   ClaReach *reach, GError **error)
{
    g_autofree char *own_options = join_own_options(header);
    GBytes *whole =
        cla_includes_write_out(path, source, options, own_options, reach, &file->paths, error);

    if (!whole)
        return FALSE;
    cla_record_take_bytes(&file->source, whole);

    /* Workers read the header of the whole source, which an include could have added to. */
    g_autofree char *text = cla_text_from_bytes(whole);
    g_autoptr(ClaKernelHeader) final = cla_kernel_header_parse(text, NULL);
    if (final)
        admit_named_files(reach, path, final);
    if (final && g_strcmp0(final->build_options, header->build_options) != 0)
        cla_reach_admit(reach, CLA_REACH_ANYWHERE);
    return TRUE;
}

/* An empty file is passed over if it is @among_others, and so is one for which @reach refuses
 * something. */
static gboolean read_file(ClaPlan *plan, const char *path, gboolean among_others, ClaReach *reach,
                          GError **error)
{
    gboolean is_module = cla_kernel_files_is_module(path);
    g_autofree char *source = is_module ? g_strdup("") : cla_source_read(path, error);
    g_autofree char *whole_path = g_canonicalize_filename(path, NULL);
    g_autoptr(ClaKernelFile) file = cla_kernel_file_new();

    if (!source)
        return FALSE;
    cla_text_append(&file->paths, whole_path);

    g_autoptr(ClaKernelHeader) header = cla_kernel_header_parse(source, error);
    if (!header ||
        (admit_named_files(reach, path, header) && !fill_file(file, path, header, error))) {
        g_prefix_error(error, "%s: ", path);
        return FALSE;
    }
    if (!is_module && !header->module && !cla_source_has_code(source)) {
        g_autofree char *shown = cla_text_flat(path);

        cla_text_append(&plan->empty_files, shown);
        return among_others ||
               cla_fail(error, CLA_ERROR_INPUT, _("%s is empty: it has no code"), path);
    }
    if (!write_out_includes(file, path, source, plan->build_options, header, reach, error))
        return FALSE;
    if (!reach->refused)
        cla_plan_add_kernel_file(plan, file);
    return TRUE;
}

static gboolean add_file(const Loader *loader, const char *path, gboolean among_others,
                         GError **error)
{
    g_autofree char *whole_path = g_canonicalize_filename(path, NULL);
    g_auto(ClaReach) reach = {0};

    allow_places(loader, whole_path, &reach);
    if (admit_kernel(&reach, path, among_others) &&
        !read_file(loader->plan, path, among_others, &reach, error))
        return FALSE;
    for (char **refused = reach.refused; loader->outside && refused && *refused; refused++)
        cla_text_append_once(loader->outside, *refused);
    if (loader->outside || cla_reach_check(&reach, error))
        return TRUE;
    g_prefix_error(error, "%s: ", path);
    return FALSE;
}

static int compare_names(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static gboolean add_folder(const Loader *loader, const char *path, GError **error)
{
    const ClaPlan *plan = loader->plan;
    FTS *tree = fts_open((char *[]){(char *) path, NULL},
                         FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, compare_names);
    guint before = plan->kernel_files->len;
    gboolean sound = TRUE;

    for (const FTSENT *entry; sound && tree && (entry = fts_read(tree));) {
        if (entry->fts_info == FTS_DNR)
            sound = cla_fail(error, CLA_ERROR_INPUT, _("%s: cannot be read: %s"), entry->fts_path,
                             g_strerror(entry->fts_errno));
        else if (entry->fts_info != FTS_D && entry->fts_info != FTS_DP &&
                 cla_file_has_extension(entry->fts_name, ".cl"))
            sound = add_file(loader, entry->fts_path, TRUE, error);
    }
    if (tree)
        fts_close(tree);
    return sound && (plan->kernel_files->len > before || (loader->outside && **loader->outside) ||
                     cla_fail(error, CLA_ERROR_INPUT,
                              _("%s: the folder holds no .cl file with code"), path));
}

gboolean cla_kernel_files_try_load(ClaPlan *plan, char *const *paths, char ***outside,
                                   GError **error)
{
    g_auto(GStrv) folders = g_new0(char *, 1);

    for (char *const *path = paths; path && *path; path++)
        if (g_file_test(*path, G_FILE_TEST_IS_DIR))
            cla_text_append(&folders, *path);

    const Loader loader = {plan, folders, outside};
    for (; paths && *paths; paths++)
        if (!(cla_text_listed(folders, *paths) ? add_folder(&loader, *paths, error)
                                               : add_file(&loader, *paths, FALSE, error)))
            return FALSE;
    return TRUE;
}

gboolean cla_kernel_files_load(ClaPlan *plan, char *const *paths, GError **error)
{
    return cla_kernel_files_try_load(plan, paths, NULL, error);
}
