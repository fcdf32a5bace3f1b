#include "formats/kernel/load.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "formats/kernel/header.h"
#include "formats/kernel/source.h"

#include <fts.h>
#include <glib/gi18n.h>
#include <string.h>

#define MAX_INCLUDE_DEPTH 32

/* Writing the included files out makes the source whole: on another machine, and in a report. */
typedef struct {
    GString *text;
    GRegex *directive;
    GStrv folders;   /* that -I names */
    GPtrArray *open; /* the paths of the files that are being written out, or are `#pragma once` */
} Expansion;

static char *find_included(const Expansion *expansion, const char *includer, const char *name)
{
    g_autofree char *beside = g_path_get_dirname(includer);
    g_autofree char *folder = g_canonicalize_filename(beside, NULL);

    for (char **next = expansion->folders;; next++) {
        g_autofree char *path = g_canonicalize_filename(name, folder);

        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
        if (!*next)
            return NULL;
        cla_text_take(&folder, g_canonicalize_filename(*next, NULL));
    }
}

static gboolean expand(Expansion *expansion, const char *path, const char *source, guint depth,
                       GError **error);

static gboolean include(Expansion *expansion, const char *path, guint depth, GError **error)
{
    if (g_ptr_array_find_with_equal_func(expansion->open, path, g_str_equal, NULL))
        return TRUE;

    g_autofree char *read = cla_source_read(path, error);
    g_autoptr(GString) source = g_string_new(read);
    guint place = expansion->open->len;

    if (!read)
        return FALSE;
    if (depth > MAX_INCLUDE_DEPTH || expansion->text->len > CLA_SOURCE_MAX_BYTES)
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("%s: the includes are nested over %d deep, or come to over 4 MiB"), path,
                        MAX_INCLUDE_DEPTH);
    /* Only the outermost file's comment describes the tests. */
    g_string_replace(source, "/*!", "/* ", 0);

    gboolean once = g_string_replace(source, "#pragma once", "", 0) > 0;
    g_ptr_array_add(expansion->open, g_strdup(path));
    g_string_append(expansion->text, "#line 1\n");
    if (!expand(expansion, path, source->str, depth, error))
        return FALSE;
    if (!once)
        g_ptr_array_remove_index(expansion->open, place);
    return TRUE;
}

static gboolean is_in_comment(const char *line, gboolean before)
{
    const char *opening = g_strrstr(line, "/*");
    const char *closing = g_strrstr(line, "*/");

    return opening || closing ? opening && (!closing || closing < opening) : before;
}

static gboolean expand(Expansion *expansion, const char *path, const char *source, guint depth,
                       GError **error)
{
    g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
    gboolean commented = FALSE;

    for (guint i = 0; lines[i]; i++) {
        g_autoptr(GMatchInfo) match = NULL;
        g_autofree char *name =
            !commented && g_regex_match(expansion->directive, lines[i], 0, &match)
                ? g_match_info_fetch(match, 1)
                : NULL;
        g_autofree char *included = name ? find_included(expansion, path, name) : NULL;

        commented = is_in_comment(lines[i], commented);
        if (!included || commented)
            g_string_append(expansion->text, lines[i]);
        else if (include(expansion, included, depth + 1, error))
            g_string_append_printf(expansion->text, "\n#line %u", i + 2);
        else
            return FALSE;
        if (lines[i + 1])
            g_string_append_c(expansion->text, '\n');
    }
    return TRUE;
}

static GStrv list_include_folders(const char *options)
{
    g_auto(GStrv) parts = g_regex_split_simple("(?:^| )-I ?([^ ]+)", options ? options : "", 0, 0);
    g_autoptr(GStrvBuilder) folders = g_strv_builder_new();

    for (guint i = 1; i < g_strv_length(parts); i += 2)
        g_strv_builder_add(folders, parts[i]);
    return g_strv_builder_end(folders);
}

static GBytes *make_whole(const char *path, const char *source, const char *options, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GRegex) directive =
        g_regex_new("^\\s*#\\s*include\\s*[\"<]([^\">]+)[\">]", G_REGEX_RAW, 0, NULL);
    g_auto(GStrv) folders = list_include_folders(options);
    g_autoptr(GPtrArray) open = g_ptr_array_new_with_free_func(g_free);

    return expand(&(Expansion){text, directive, folders, open}, path, source, 0, error)
               ? g_bytes_new(text->str, text->len)
               : NULL;
}

static void name_tests(ClaKernelFile *file, const ClaKernelHeader *header)
{
    for (guint i = 0; i < header->tests->len; i++) {
        const ClaKernelTest *test = header->tests->pdata[i];
        g_autofree char *name =
            cla_text_unique(file->tests, test->name ? test->name : test->kernel);

        cla_text_append(&file->tests, name);
    }
}

static gboolean add_file(ClaPlan *plan, const char *path, GError **error)
{
    g_autofree char *source = cla_source_read(path, error);
    g_autoptr(ClaKernelHeader) header = source ? cla_kernel_header_parse(source, error) : NULL;
    g_autofree char *stem = g_path_get_basename(path);

    if (source && !header)
        g_prefix_error(error, "%s: ", path);

    GBytes *whole = header ? make_whole(path, source, header->build_options, error) : NULL;
    if (!whole)
        return FALSE;

    g_autoptr(ClaKernelFile) file = cla_kernel_file_new();
    if (cla_file_has_extension(stem, ".cl") && strlen(stem) > strlen(".cl"))
        stem[strlen(stem) - strlen(".cl")] = '\0';
    cla_text_take(&file->name, cla_text_line(stem));
    cla_record_take_bytes(&file->source, whole);
    name_tests(file, header);
    cla_plan_add_kernel_file(plan, file);
    return TRUE;
}

static int compare_names(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static gboolean add_folder(ClaPlan *plan, const char *path, GError **error)
{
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
            sound = add_file(plan, entry->fts_path, error);
    }
    if (tree)
        fts_close(tree);
    return sound && (plan->kernel_files->len > before ||
                     cla_fail(error, CLA_ERROR_INPUT, _("%s: the folder holds no .cl file"), path));
}

gboolean cla_kernel_files_load(ClaPlan *plan, char *const *paths, GError **error)
{
    for (; paths && *paths; paths++)
        if (!(g_file_test(*paths, G_FILE_TEST_IS_DIR) ? add_folder : add_file)(plan, *paths, error))
            return FALSE;
    return TRUE;
}
