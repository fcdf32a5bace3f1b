#include "engine/discovery/sdk-search.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "engine/discovery/library-path.h"

#include <elf.h>
#include <errno.h>
#include <glib/gi18n.h>
#include <string.h>
#include <sys/stat.h>

#define MAX_ICD_BYTES 4096
#define SUFFIX_DIGITS 6

/* Where an SDK was found. The earlier source names a library, and keeps a contested id. */
typedef enum {
    SOURCE_ETC,
    SOURCE_SHARE,
    SOURCE_CONDA,
    SOURCE_FILENAMES,
    SOURCE_CONFIG,
    SOURCE_OTHER_LOADERS,
    SOURCE_UNREGISTERED,
    SOURCE_GIVEN,
} Source;

typedef struct {
    ClaSdk *sdk;
    Source source;
    char *stem;
    char *path;
} Find;

/* Containers often have these without their .icd files. */
static const struct {
    const char *library;
    const char *stem;
} well_known[] = {
    {"libnvidia-opencl.so.1", "nvidia"},
    {"libamdocl64.so", "amdocl64"},
    {"/opt/rocm/lib/libamdocl64.so", "amdocl64"},
    {"/usr/lib/" CLA_MULTIARCH "/intel-opencl/libigdrcl.so", "intel"},
    {"libRusticlOpenCL.so.1", "rusticl"},
    {"libpocl.so.2", "pocl"},
};

/* Where the ICD loaders of NixOS, of Flatpak and built from source look. */
static const char *const other_folders[] = {
    "/run/opengl-driver/etc/OpenCL/vendors",
    "/usr/lib/" CLA_MULTIARCH "/GL/OpenCL/vendors",
    "/usr/local/etc/OpenCL/vendors",
};

static void free_find(gpointer data)
{
    Find *find = data;

    cla_record_unref(find->sdk);
    g_free(find->stem);
    g_free(find->path);
    g_free(find);
}

static ClaSdk *add(GPtrArray *finds, Source source, const char *stem, const char *path)
{
    Find find = {cla_sdk_new(), source, cla_text_line(*stem ? stem : "sdk"), g_strdup(path)};

    find.sdk->registered = source != SOURCE_UNREGISTERED;
    g_ptr_array_add(finds, g_memdup2(&find, sizeof find));
    return find.sdk;
}

static void add_library(GPtrArray *finds, Source source, const char *library)
{
    g_autofree char *name = g_path_get_basename(library);
    char *extension = strstr(name, ".so");
    const char *stem = name + (g_str_has_prefix(name, "lib") ? strlen("lib") : 0);

    for (guint i = 0; i < G_N_ELEMENTS(well_known); i++)
        if (g_str_equal(name, well_known[i].library) || g_str_equal(library, well_known[i].library))
            stem = well_known[i].stem;
    if (extension)
        *extension = '\0';
    cla_text_set(&add(finds, source, stem, library)->library, library);
}

static void refuse(ClaSdk *sdk, const char *cause)
{
    sdk->status = CLA_STATUS_UNSUPPORTED;
    cla_text_take(&sdk->detail, g_strdup_printf("Its .icd file is unusable: %s.", cause));
}

/* Whether the first or the last character of @text is of the regular expression's @class. */
static gboolean has_at_an_end(const char *text, const char *class)
{
    g_autofree char *pattern = g_strdup_printf("^%s|%s$", class, class);

    return g_regex_match_simple(pattern, text, 0, 0);
}

static void read_library(ClaSdk *sdk, const char *bytes, gsize length)
{
    g_autofree char *text = cla_file_to_text(bytes, length, NULL);

    if (!text) {
        refuse(sdk, "it is not UTF-8 text; if it is in UTF-16 or Latin-1, save it as UTF-8");
        return;
    }
    g_strchug(text)[strcspn(text, "\n")] = '\0';
    g_strchomp(text);
    if (!*text)
        refuse(sdk, "it names no library");
    else if (has_at_an_end(text, "[\"'“”„‘’]"))
        refuse(sdk, "the library’s name is in quotation marks; remove them");
    else if (has_at_an_end(text, "[\\p{Z}\\p{Cf}\\p{Cc}]"))
        refuse(sdk, "there is an invisible character, such as a no-break space, beside the "
                    "library’s name; remove it");
    else
        cla_text_set(&sdk->library, text);
}

static void add_icd_file(GPtrArray *finds, Source source, const char *path)
{
    g_autofree char *stem = g_path_get_basename(path);
    g_autofree char *text = NULL;
    gsize length = 0;
    struct stat status;

    *strrchr(stem, '.') = '\0';

    ClaSdk *sdk = add(finds, source, stem, path);
    cla_text_take(&sdk->icd_file, cla_text_flat(path));
    if (stat(path, &status) == 0 && (!S_ISREG(status.st_mode) || status.st_size > MAX_ICD_BYTES))
        refuse(sdk, "it is not a short text");
    else if (!g_file_get_contents(path, &text, &length, NULL))
        refuse(sdk, g_strerror(errno));
    else
        read_library(sdk, text, length);
}

static void add_folder(GPtrArray *finds, Source source, const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);

    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);

        if (cla_file_has_extension(name, ".icd"))
            add_icd_file(finds, source, path);
    }
}

static gboolean add_path(GPtrArray *finds, const char *cache, Source source, const char *given,
                         GError **error)
{
    g_autofree char *path = g_canonicalize_filename(given, NULL);
    g_autofree char *identity = cla_library_identity(cache, given);
    gboolean exists = *given && g_file_test(path, G_FILE_TEST_EXISTS);
    guint before = finds->len;

    if (exists && g_file_test(path, G_FILE_TEST_IS_DIR))
        add_folder(finds, source, path);
    else if (exists && cla_file_has_extension(path, ".icd"))
        add_icd_file(finds, source, path);
    else if (exists || (*given && identity))
        add_library(finds, source, exists ? path : given);
    return finds->len > before || cla_fail(error, CLA_ERROR_INPUT, _("No SDK at “%s”: %s"), given,
                                           exists ? _("the folder holds no .icd file")
                                                  : _("there is no such file, folder or library"));
}

char *cla_sdk_search_own_folder(void)
{
    return g_build_filename(g_get_user_config_dir(), "clarena", "vendors", NULL);
}

/* ocl-icd's folder of .icd files. */
static const char *find_vendor_path(void)
{
    const char *folder = g_getenv("OPENCL_VENDOR_PATH");

    return folder && *folder ? folder : "/etc/OpenCL/vendors";
}

/* ocl-icd looks for a bare file name in its folder first. */
static void add_replacement(GPtrArray *finds, const char *cache, const char *replacement)
{
    g_autofree char *within = g_build_filename(find_vendor_path(), replacement, NULL);
    gboolean bare = !strchr(replacement, '/') && cla_file_has_extension(replacement, ".icd");

    add_path(finds, cache, SOURCE_ETC,
             bare && g_file_test(within, G_FILE_TEST_EXISTS) ? within : replacement, NULL);
}

/* Khronos's loader takes these beside any folder. */
static void add_filenames(GPtrArray *finds)
{
    const char *filenames = g_getenv("OCL_ICD_FILENAMES");
    g_auto(GStrv) libraries = g_strsplit(filenames ? filenames : "", ":", -1);

    for (char **library = libraries; *library; library++)
        if (**library)
            add_library(finds, SOURCE_FILENAMES, *library);
}

static void add_defaults(GPtrArray *finds, const char *cache)
{
    const char *conda = g_getenv("CONDA_PREFIX");
    g_autofree char *own = cla_sdk_search_own_folder();

    add_folder(finds, SOURCE_ETC, "/etc/OpenCL/vendors");
    add_folder(finds, SOURCE_SHARE, "/usr/share/OpenCL/vendors");
    if (conda && *conda) {
        g_autofree char *folder = g_build_filename(conda, "etc", "OpenCL", "vendors", NULL);

        add_folder(finds, SOURCE_CONDA, folder);
    }
    add_folder(finds, SOURCE_CONFIG, own);
    add_folder(finds, SOURCE_OTHER_LOADERS, find_vendor_path());
    for (guint i = 0; i < G_N_ELEMENTS(other_folders); i++)
        add_folder(finds, SOURCE_OTHER_LOADERS, other_folders[i]);
    for (guint i = 0; i < G_N_ELEMENTS(well_known); i++) {
        g_autofree char *identity = cla_library_identity(cache, well_known[i].library);

        if (identity)
            add_library(finds, SOURCE_UNREGISTERED, well_known[i].library);
    }
}

static int compare_finds(gconstpointer pa, gconstpointer pb)
{
    const Find *a = *(Find *const *) pa;
    const Find *b = *(Find *const *) pb;
    int order = (int) a->source - (int) b->source;

    order = order ? order : strcmp(a->stem, b->stem);
    return order ? order : strcmp(a->path, b->path);
}

static void drop_duplicates(GPtrArray *finds, const char *cache)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < finds->len;) {
        const Find *find = finds->pdata[i];
        const char *library = find->sdk->library;
        char *identity = *library ? cla_library_identity(cache, library) : NULL;

        if (g_hash_table_add(seen, identity ? identity : g_strdup(*library ? library : find->path)))
            i++;
        else
            g_ptr_array_remove_index(finds, i);
    }
}

/* Rivals from one source both get a suffix: an id must never pass from one SDK to another. */
static char *choose_id(const GPtrArray *finds, const Find *find)
{
    for (guint i = 0; i < finds->len; i++) {
        const Find *other = finds->pdata[i];

        if (other != find && other->source <= find->source &&
            g_str_equal(other->stem, find->stem)) {
            g_autofree char *hash =
                g_compute_checksum_for_string(G_CHECKSUM_SHA256, find->path, -1);

            return g_strdup_printf("%s-%.*s", find->stem, SUFFIX_DIGITS, hash);
        }
    }
    return g_strdup(find->stem);
}

static int compare_ids(gconstpointer a, gconstpointer b)
{
    return strcmp((*(ClaSdk *const *) a)->id, (*(ClaSdk *const *) b)->id);
}

GPtrArray *cla_sdk_search(char *const *icd_paths, GError **error)
{
    g_autoptr(GPtrArray) finds = g_ptr_array_new_with_free_func(free_find);
    g_autofree char *cache = cla_library_read_cache();
    const char *replacement = g_getenv("OCL_ICD_VENDORS");

    if (replacement && *replacement)
        add_replacement(finds, cache, replacement);
    else
        add_defaults(finds, cache);
    add_filenames(finds);
    for (; icd_paths && *icd_paths; icd_paths++)
        if (!add_path(finds, cache, SOURCE_GIVEN, *icd_paths, error))
            return NULL;
    g_ptr_array_sort(finds, compare_finds);
    drop_duplicates(finds, cache);

    GPtrArray *sdks = g_ptr_array_new_with_free_func(cla_record_unref);
    for (guint i = 0; i < finds->len; i++) {
        ClaSdk *sdk = ((Find *) finds->pdata[i])->sdk;

        cla_text_take(&sdk->id, choose_id(finds, finds->pdata[i]));
        cla_text_set(&sdk->label, sdk->id);
        g_ptr_array_add(sdks, cla_record_ref(sdk));
    }
    g_ptr_array_sort(sdks, compare_ids);
    return sdks;
}

static gboolean check_library(const ClaSdk *sdk, const char *path, GError **error)
{
    g_autoptr(GMappedFile) file = *sdk->icd_file ? NULL : g_mapped_file_new(path, FALSE, NULL);

    if (sdk->status != CLA_STATUS_OK)
        return cla_fail(error, CLA_ERROR_INPUT, _("No SDK at “%s”: %s"), path, sdk->detail);
    if (*sdk->icd_file)
        return TRUE;
    if (file && g_mapped_file_get_length(file) > SELFMAG &&
        memcmp(g_mapped_file_get_contents(file), ELFMAG, SELFMAG) == 0)
        return TRUE;
    return cla_fail(error, CLA_ERROR_INPUT, _("“%s” is neither an .icd file nor a shared library"),
                    path);
}

char *cla_sdk_search_register(const char *path, GError **error)
{
    g_autoptr(GPtrArray) finds = g_ptr_array_new_with_free_func(free_find);
    g_autofree char *folder = cla_sdk_search_own_folder();

    if (!add_path(finds, "", SOURCE_GIVEN, path, error) ||
        !check_library(((Find *) finds->pdata[0])->sdk, path, error))
        return NULL;

    const Find *find = finds->pdata[0];
    g_autofree char *line = g_strconcat(find->sdk->library, "\n", NULL);

    g_mkdir_with_parents(folder, 0700);
    for (guint number = 1;; number++) {
        g_autofree char *icd = number > 1
                                   ? g_strdup_printf("%s/%s-%u.icd", folder, find->stem, number)
                                   : g_strdup_printf("%s/%s.icd", folder, find->stem);
        g_autofree char *old = NULL;

        if (!g_file_get_contents(icd, &old, NULL, NULL) || g_str_equal(old, line))
            return g_file_set_contents(icd, line, -1, error) ? g_steal_pointer(&icd) : NULL;
    }
}
