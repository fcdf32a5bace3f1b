#include "capture/includes.h"

#include "capture/directives.h"
#include "capture/macros.h"
#include "capture/text.h"

#include <limits.h>

typedef struct {
    const ClaSource *given;
    char *folders; /* that -I names, each absolute and on a line of its own */
    char *other_options;
    ClaSource *found; /* holds the headers under their real paths, or the names they were given */
    ClaMacros *macros;
} Search;

/* What stands for one #include whose name comes from macros. */
typedef struct {
    Search *search;
    const char *includer;
    const char *prefix;
    char *first;     /* the operand for the first file that it may name */
    bool has_others; /* so that it needs the branches */
    FILE *branches;
} Alternatives;

static const char *skip_word(const char *text)
{
    for (bool quoted = false; *text && (quoted || *text != ' '); text++)
        quoted ^= *text == '"';
    return text;
}

static void print_folder(FILE *folders, const char *word, size_t length)
{
    bool quoted = length >= 2 && *word == '"';
    CLA_AUTOFREE char *folder = cla_copy(word + quoted, length - (quoted ? 2 : 0));
    CLA_AUTOFREE char *path = realpath(folder, NULL);

    if (path)
        fprintf(folders, "%s\n", path);
}

/* Returns the end of the definition that follows a -D at @text. */
static const char *note_definition(Search *search, const char *text)
{
    text += strspn(text, " ");

    const char *end = skip_word(text);
    CLA_AUTOFREE char *definition = cla_copy(text, end - text);

    cla_macros_add_option(search->macros, definition);
    return end;
}

static void split_options(Search *search)
{
    size_t sizes[2];
    FILE *folders = cla_gather(&search->folders, &sizes[0]);
    FILE *others = cla_gather(&search->other_options, &sizes[1]);

    print_folder(folders, ".", 1);
    for (const char *word = search->given->options; *(word += strspn(word, " "));) {
        bool is_folder = strncmp(word, "-I", 2) == 0;

        if (is_folder)
            word += 2 + strspn(word + 2, " ");

        const char *end = skip_word(word);
        if (!is_folder && strncmp(word, "-D", 2) == 0)
            end = note_definition(search, word + 2);
        if (is_folder)
            print_folder(folders, word, end - word);
        else
            fprintf(others, "%s%.*s", ftell(others) > 0 ? " " : "", (int) (end - word), word);
        word = end;
    }
    fclose(folders);
    fclose(others);
}

static const ClaFile *add_header(Search *search, const char *name, const char *text)
{
    if (!cla_source_find_file(search->found, name))
        cla_source_add_file(search->found, name, text, strlen(text));
    return cla_source_find_file(search->found, name);
}

/* Looks in the folder that the first @length bytes of @folder name. */
static const ClaFile *find_in(Search *search, const char *folder, size_t length, const char *name)
{
    CLA_AUTOFREE char *joined =
        cla_format("%.*s/%s", *name == '/' ? 0 : (int) length, folder, name);
    const ClaFile *given = cla_source_find_file(search->given, joined);
    CLA_AUTOFREE char *path = realpath(joined, NULL);
    const ClaFile *known = path ? cla_source_find_file(search->found, path) : NULL;

    if (given)
        return add_header(search, joined, given->bytes);
    if (known || !path)
        return known;

    CLA_AUTOFREE char *text = cla_read_file(path, CLA_SOURCE_MOST_BYTES);
    return text ? add_header(search, path, text) : NULL;
}

static const ClaFile *find_header(Search *search, const char *includer, const char *name,
                                  bool quoted)
{
    const ClaFile *given = cla_source_find_file(search->given, name);
    const char *slash = strrchr(includer, '/');
    const ClaFile *header =
        quoted && slash ? find_in(search, includer, slash - includer, name) : NULL;

    if (!header && given)
        return add_header(search, name, given->bytes);
    for (const char *folder = search->folders; !header && *folder;
         folder = strchr(folder, '\n') + 1)
        header = find_in(search, folder, strcspn(folder, "\n"), name);
    return header;
}

static void note_macros(Search *search, const char *text)
{
    for (ClaDirective line = {.next = text}; cla_directive_next(&line);)
        if (cla_directive_is(&line, "define") || cla_directive_is(&line, "undef"))
            cla_macros_add_directive(search->macros, line.operand,
                                     cla_directive_is(&line, "define"));
}

/* It never ends in .cl, which would make it a kernel file. */
static char *name_copy(const Search *search, const ClaFile *header)
{
    const char *name = basename(header->name);
    size_t plain = strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-");

    return cla_format("%td-%.*s.h", header - search->found->files + 1,
                      (int) (plain < NAME_MAX / 2 ? plain : NAME_MAX / 2), name);
}

/* The operand that names the copy of the file that @operand names; NULL if there is no such file.
 */
static char *redirect_name(Search *search, const char *includer, const char *operand,
                           const char *prefix)
{
    size_t length = cla_directive_measure_name(operand);
    CLA_AUTOFREE char *name = length > 0 ? cla_copy(operand + 1, length - 2) : NULL;
    const ClaFile *header = name ? find_header(search, includer, name, *operand == '"') : NULL;
    CLA_AUTOFREE char *copy = header ? name_copy(search, header) : NULL;

    return copy ? cla_format("\"%s%s\"", prefix, copy) : NULL;
}

static void add_alternative(const char *name, const char *condition, void *data)
{
    Alternatives *all = data;
    CLA_AUTOFREE char *operand = redirect_name(all->search, all->includer, name, all->prefix);

    if (!operand)
        return;
    fprintf(all->branches, "#%s %s\n#include %s\n", all->first ? "elif" : "if", condition, operand);
    if (!all->first)
        all->first = cla_format("%s", operand);
    all->has_others |= strcmp(all->first, operand) != 0;
}

/* The lines that stand for an #include whose @operand has macros; NULL if it names no file. */
static char *redirect_macros(Search *search, const char *includer, const char *operand,
                             const char *prefix)
{
    CLA_AUTOFREE char *branches = NULL;
    size_t size = 0;
    Alternatives all = {search, includer, prefix, .branches = cla_gather(&branches, &size)};

    cla_macros_list_names(search->macros, operand, add_alternative, &all);
    fclose(all.branches);

    CLA_AUTOFREE char *first = all.first;
    if (!all.has_others)
        return first ? cla_format("#include %s", first) : NULL;
    cla_macros_use_conditions(search->macros, operand);
    return cla_format("%s#endif", branches);
}

/* @text with the names of the copies in its #include lines, each after @prefix. */
static char *redirect(Search *search, const char *includer, const char *text, const char *prefix)
{
    char *result = NULL;
    size_t size = 0;
    FILE *out = cla_gather(&result, &size);

    for (ClaDirective line = {.next = text}; cla_directive_next(&line);) {
        size_t length = cla_directive_measure_name(line.operand);

        text += fwrite(text, 1, line.start - text, out);
        cla_macros_print_mark(search->macros, line.operand, out);
        if (!cla_directive_is(&line, "include"))
            continue;

        CLA_AUTOFREE char *replacement =
            (length > 0 ? redirect_name : redirect_macros)(search, includer, line.operand, prefix);
        if (!replacement)
            continue;
        fprintf(out, "%.*s%s", length > 0 ? (int) (line.operand - text) : 0, text, replacement);
        text = length > 0 ? line.operand + length : line.end;
    }
    fputs(text, out);
    fclose(out);
    return result;
}

/* Follows every #include, and returns a digest of the headers and of how they include each other.
 * Those from the place *@noted on are new, and have their macros noted. */
static ClaDigest explore_once(Search *search, size_t *noted)
{
    ClaDigest digest = {""};

    free(redirect(search, "", search->given->text, ""));
    for (size_t i = 0; i < search->found->file_count; i++) {
        for (; *noted < search->found->file_count; ++*noted)
            note_macros(search, search->found->files[*noted].bytes);

        ClaFile header = search->found->files[i];
        CLA_AUTOFREE char *text = redirect(search, header.name, header.bytes, "");

        digest = cla_digest_add(digest, text);
    }
    return digest;
}

/* A header's macros may name further files in those before it, so this goes on until all is still.
 */
static ClaDigest explore(Search *search)
{
    ClaDigest digest = {""};
    ClaDigest before;
    size_t noted = 0;

    note_macros(search, search->given->text);
    do {
        before = digest;
        digest = explore_once(search, &noted);
    } while (strcmp(before.hex, digest.hex) != 0);
    return digest;
}

ClaSource *cla_includes_gather(const ClaSource *given)
{
    if (given->obstacle || given->is_spirv)
        return cla_source_seal(cla_source_copy(given, given->options));

    Search search = {
        .given = given, .found = cla_source_new(NULL, NULL), .macros = cla_macros_new()};

    split_options(&search);

    ClaDigest digest = explore(&search);
    CLA_AUTOFREE char *prefix = cla_format("include-%.16s/", digest.hex);
    CLA_AUTOFREE char *text = redirect(&search, "", given->text, prefix);
    ClaSource *whole = cla_source_new(text, search.other_options);

    for (size_t i = 0, count = search.found->file_count; i < count; i++) {
        ClaFile header = search.found->files[i];
        CLA_AUTOFREE char *copy = name_copy(&search, &search.found->files[i]);
        CLA_AUTOFREE char *name = cla_format("%s%s", prefix, copy);
        CLA_AUTOFREE char *redirected = redirect(&search, header.name, header.bytes, "");

        cla_source_add_file(whole, name, redirected, strlen(redirected));
    }
    cla_macros_free(search.macros);
    cla_source_unref(search.found);
    free(search.folders);
    free(search.other_options);
    return cla_source_seal(whole);
}
