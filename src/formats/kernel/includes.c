#include "formats/kernel/includes.h"

#include "base/error.h"
#include "base/text.h"
#include "capture/directives.h"
#include "capture/macros.h"
#include "formats/kernel/compiler-reads.h"
#include "formats/kernel/source.h"

#include <glib/gi18n.h>
#include <string.h>

#define MAX_DEPTH 32

/* A file whose first two directives are these, and which ends with their #endif, has a guard. */
#define BLANKS "(?:\\s|//[^\\n]*+|/\\*(?:[^*]++|\\*(?!/))*+\\*/)*+"
#define GUARD                                                                                      \
    "^" BLANKS "#\\s*ifndef\\s+(\\w+)" BLANKS "#\\s*define\\s+\\1\\b.*#\\s*endif" BLANKS "$"

/* Our own macros, which a number follows. */
#define ONCE_MACRO "CLARENA_ONCE_"
#define CHOICE_MACRO "CLARENA_NAMES_"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaMacros, cla_macros_free)

/* Those that come with Clang. */
static const char *const compiler_headers[] = {"opencl-c.h", "opencl-c-base.h", "float.h",
                                               "limits.h",   "stdarg.h",        "stdbool.h",
                                               "stddef.h",   "stdint.h",        NULL};

typedef struct {
    GString *text;
    GStrv folders;      /* that -I names, the kernel's, and the current one as for a compiler */
    GPtrArray *open;    /* the paths of the files that are being written out */
    GPtrArray *known;   /* and of all so far, whose places are their numbers */
    GHashTable *spent;  /* those that have surely been included, and can be only once */
    GHashTable *macros; /* for each that may name a file, an array of those names */
    ClaMacros *given;   /* the macros of the options */
    ClaMacros *defined; /* those and the source's so far */
    ClaReach *reach;
    gboolean marks_lines;
} Expansion;

/* A file as it is being written out. */
typedef struct {
    const char *path;
    gboolean certain; /* no condition is over it */
    int conditions;   /* that are open in it; a guard's does not count */
} Includer;

static char *find_included(const Expansion *expansion, const char *includer, const char *name)
{
    g_autofree char *folder = g_path_get_dirname(includer);

    for (char **next = expansion->folders;; next++) {
        g_autofree char *path = g_canonicalize_filename(name, folder);

        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
        if (!*next)
            return NULL;
        cla_text_set(&folder, *next);
    }
}

static guint number(GPtrArray *texts, const char *text)
{
    guint place = texts->len;

    if (!g_ptr_array_find_with_equal_func(texts, text, g_str_equal, &place))
        g_ptr_array_add(texts, g_strdup(text));
    return place;
}

static gboolean expand(Expansion *expansion, Includer includer, const char *source, GError **error);

/* Blanks it out, and returns whether there was one. */
static gboolean take_pragma_once(char *source)
{
    for (ClaDirective line = {.next = source}; cla_directive_next(&line);) {
        if (cla_directive_is(&line, "pragma") && g_str_has_prefix(line.operand, "once") &&
            line.end == line.operand + strlen("once")) {
            memset(source + (line.start - source), ' ', line.end - line.start);
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean write_out(Expansion *expansion, const char *path, gboolean certain, GError **error)
{
    g_autofree char *read = cla_source_read(path, error);
    g_autoptr(GString) source = g_string_new(read);

    if (!read)
        return FALSE;
    /* Only the outermost file's comment describes the tests. */
    g_string_replace(source, "/*!", "/* ", 0);

    gboolean once = take_pragma_once(source->str);
    gboolean guarded = g_regex_match_simple(GUARD, source->str, G_REGEX_RAW | G_REGEX_DOTALL, 0);
    guint own = number(expansion->known, path);
    if (certain && (once || guarded))
        g_hash_table_add(expansion->spent, g_strdup(path));
    if (once)
        g_string_append_printf(expansion->text,
                               "#ifndef " ONCE_MACRO "%u\n#define " ONCE_MACRO "%u\n", own, own);
    g_string_append(expansion->text, "#line 1\n");
    expansion->marks_lines = TRUE;
    if (!expand(expansion, (Includer){path, certain, -guarded}, source->str, error))
        return FALSE;
    g_string_append(expansion->text, once ? "\n#endif" : "");
    return TRUE;
}

static void keep(const Expansion *expansion, const ClaDirective *line)
{
    g_string_append_len(expansion->text, line->start, line->end - line->start);
}

/* A file that is not found may be the compiler's own, or under a condition that is false, so the
 * line stays for now. */
static gboolean include(Expansion *expansion, const Includer *includer, const char *name,
                        const ClaDirective *line, GError **error)
{
    g_autofree char *path = find_included(expansion, includer->path, name);

    if (!path) {
        keep(expansion, line);
        return TRUE;
    }
    if (!cla_reach_admit(expansion->reach, path) || g_hash_table_contains(expansion->spent, path) ||
        g_ptr_array_find_with_equal_func(expansion->open, path, g_str_equal, NULL))
        return TRUE;
    if (expansion->open->len >= MAX_DEPTH || expansion->text->len > CLA_SOURCE_MAX_BYTES)
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("%s: the includes are nested over %d deep, or come to over 4 MiB"), path,
                        MAX_DEPTH);
    g_ptr_array_add(expansion->open, path);

    gboolean written =
        write_out(expansion, path, includer->certain && includer->conditions <= 0, error);
    g_ptr_array_remove(expansion->open, path);
    return written;
}

/* The preprocessor cannot compare names, so a second macro tells which of them is meant. */
static void note_name(Expansion *expansion, const char *macro, const char *name)
{
    GPtrArray *names = g_hash_table_lookup(expansion->macros, macro);

    if (!names) {
        names = g_ptr_array_new_with_free_func(g_free);
        g_hash_table_insert(expansion->macros, g_strdup(macro), names);
    }
    g_string_append_printf(expansion->text,
                           "\n#undef " CHOICE_MACRO "%s\n#define " CHOICE_MACRO "%s %u", macro,
                           macro, number(names, name) + 1);
    expansion->marks_lines = TRUE;
}

static gboolean include_computed(Expansion *expansion, const Includer *includer, ClaMacros *macros,
                                 const ClaDirective *line, GError **error)
{
    g_autofree char *name = cla_macros_find_only_name(macros, line->operand);

    if (name)
        return include(expansion, includer, name, line, error);
    if (includer->certain && includer->conditions <= 0)
        cla_reach_admit(expansion->reach, CLA_REACH_ANYWHERE);
    keep(expansion, line);
    return TRUE;
}

static gboolean include_by_macro(Expansion *expansion, Includer includer, const char *macro,
                                 const ClaDirective *line, GError **error)
{
    const GPtrArray *names = g_hash_table_lookup(expansion->macros, macro);
    guint count = names ? names->len : 0;

    if (count == 0)
        return include_computed(expansion, &includer, expansion->defined, line, error);
    includer.certain = FALSE;
    for (guint i = 0; i < count; i++) {
        g_string_append_printf(expansion->text, "%s " CHOICE_MACRO "%s == %u\n",
                               i ? "\n#elif" : "#if", macro, i + 1);
        if (!include(expansion, &includer, names->pdata[i], line, error))
            return FALSE;
    }
    g_string_append(expansion->text, "\n#else\n");
    if (!include_computed(expansion, &includer, expansion->given, line, error))
        return FALSE;
    g_string_append(expansion->text, "\n#endif");
    return TRUE;
}

/* Appends @line, whose last has that @line_number, or what stands for it. */
static gboolean expand_directive(Expansion *expansion, Includer *includer, const ClaDirective *line,
                                 guint line_number, GError **error)
{
    g_autofree char *macro = g_strndup(line->operand, cla_directive_measure_word(line->operand));
    const char *rest = cla_directive_skip_blanks(line->operand + strlen(macro));
    gsize length = cla_directive_measure_name(rest);
    g_autofree char *name = length > 0 ? g_strndup(rest + 1, length - 2) : NULL;
    gboolean includes = cla_directive_is(line, "include");
    gboolean defines = cla_directive_is(line, "define");
    gboolean closes = cla_directive_is(line, "endif");
    g_autofree char *named =
        defines && name ? find_included(expansion, includer->path, name) : NULL;

    includer->conditions += g_str_has_prefix(line->word, "if") - closes;
    if (defines)
        cla_macros_add_directive(expansion->defined, line->operand, true);
    if (!includes)
        keep(expansion, line);
    else if (!(name ? include(expansion, includer, name, line, error)
                    : include_by_macro(expansion, *includer, macro, line, error)))
        return FALSE;
    if (includes && expansion->marks_lines && line->next > line->end)
        g_string_append_c(expansion->text, '\n');
    g_string_append_len(expansion->text, line->end, line->next - line->end);
    if (named)
        note_name(expansion, macro, named);
    /* One that is passed over does not count, so each branch needs its own. */
    if (expansion->marks_lines &&
        (includes || named || closes || g_str_has_prefix(line->word, "el")))
        g_string_append_printf(expansion->text, "\n#line %u", line_number + 1);
    return TRUE;
}

static gboolean expand(Expansion *expansion, Includer includer, const char *source, GError **error)
{
    guint line_number = 1;

    for (ClaDirective line = {.next = source}; cla_directive_next(&line);) {
        g_string_append_len(expansion->text, source, line.start - source);
        for (; source < line.next; source++)
            line_number += *source == '\n';
        if (!expand_directive(expansion, &includer, &line, line_number, error))
            return FALSE;
    }
    g_string_append(expansion->text, source);
    return TRUE;
}

GStrv cla_includes_list_folders(const char *path, const char *options)
{
    g_auto(GStrv) parts =
        g_regex_split_simple("(?:^| )-I ?(?|\"([^\"]+)\"|([^ ]+))", options, G_REGEX_RAW, 0);
    g_autofree char *beside = g_path_get_dirname(path);
    GStrv folders = g_new0(char *, 1);

    for (guint i = 1; i < g_strv_length(parts); i += 2) {
        g_autofree char *near = g_canonicalize_filename(parts[i], beside);
        g_autofree char *here = g_canonicalize_filename(parts[i], NULL);

        cla_text_append_once(&folders, near);
        cla_text_append_once(&folders, here);
    }
    return folders;
}

static GStrv list_searched(const char *path, const char *options)
{
    GStrv folders = cla_includes_list_folders(path, options);
    g_autofree char *beside = g_path_get_dirname(path);
    g_autofree char *here = g_get_current_dir();

    cla_text_append_once(&folders, beside);
    cla_text_append_once(&folders, here);
    return folders;
}

static ClaMacros *read_macros(const char *options)
{
    ClaMacros *macros = cla_macros_new();
    g_auto(GStrv) parts =
        g_regex_split_simple("(?:^| )-D ?((?:\"[^\"]*\"|[^ ])+)", options, G_REGEX_RAW, 0);

    for (guint i = 1, count = g_strv_length(parts); i < count; i += 2)
        cla_macros_add_option(macros, parts[i]);
    return macros;
}

static gboolean is_compilers_own(const char *name, gconstpointer expansion)
{
    g_autofree char *path = find_included(expansion, "/", name);

    return !path && g_strv_contains(compiler_headers, name);
}

/* The compiler reads the file of an -include itself, from any of the folders. */
static gboolean admit_forced(const Expansion *expansion, const char *name)
{
    gboolean found = FALSE;

    for (char **folder = expansion->folders; *folder; folder++) {
        g_autofree char *path =
            g_build_filename(g_path_is_absolute(name) ? "/" : *folder, name, NULL);

        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            continue;
        found = TRUE;
        if (!cla_reach_admit(expansion->reach, path))
            continue;

        g_autofree char *source = cla_source_read(path, NULL);
        if (!source || cla_compiler_reads_by_source(source))
            return FALSE;
        number(expansion->known, path);
    }
    return found || g_strv_contains(compiler_headers, name);
}

static void admit_options(const Expansion *expansion, const char *options)
{
    g_auto(GStrv) forced = g_new0(char *, 1);
    gboolean known = !cla_compiler_reads_by_options(options, &forced);

    for (char **name = forced; known && *name; name++)
        known = admit_forced(expansion, *name);
    if (!known)
        cla_reach_admit(expansion->reach, CLA_REACH_ANYWHERE);
}

static GBytes *finish(const Expansion *expansion)
{
    char *closed =
        cla_reach_covers(expansion->reach, CLA_REACH_ANYWHERE)
            ? NULL
            : cla_compiler_reads_forbid(expansion->text->str, is_compilers_own, expansion);

    if (closed)
        return g_bytes_new_take(closed, strlen(closed));
    cla_reach_admit(expansion->reach, CLA_REACH_ANYWHERE);
    return g_bytes_new(expansion->text->str, expansion->text->len);
}

GBytes *cla_includes_write_out(const char *path, const char *source, const char *options,
                               const char *own_options, ClaReach *reach, char ***files,
                               GError **error)
{
    g_autofree char *whole_path = g_canonicalize_filename(path, NULL);
    g_autofree char *all_options = g_strjoin(" ", options, own_options, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    g_auto(GStrv) folders = list_searched(whole_path, all_options);
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    g_autoptr(GPtrArray) known = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) spent = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) macros =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
    g_autoptr(ClaMacros) given = read_macros(all_options);
    g_autoptr(ClaMacros) defined = read_macros(all_options);
    Expansion expansion = {text,   folders, open,    known,         spent,
                           macros, given,   defined, .reach = reach};

    if (!expand(&expansion, (Includer){whole_path, .certain = TRUE}, source, error))
        return NULL;
    admit_options(&expansion, own_options);
    for (guint i = 0; i < known->len; i++)
        cla_text_append(files, known->pdata[i]);
    return finish(&expansion);
}
