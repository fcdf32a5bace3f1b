#include "engine/reduce/kernel-parts.h"

#include "base/file.h"
#include "base/text.h"
#include "formats/kernel/header.h"
#include "formats/kernel/image-words.h"

#include <string.h>

/* An argument's index, its kind and its type come before its contents. */
#define LEADING_WORDS 3

typedef struct {
    const char *folder; /* that its data files are under */
    GHashTable *files;
    GString *text;
} Writer;

/* Doxygen's comments open as the header does, but close as any other. */
static char *extract_code(const char *source)
{
    g_autoptr(GString) code = g_string_new(source);
    g_autoptr(GRegex) positions = g_regex_new("(?m)^#line \\d+$\\n?|\\A\\n+", G_REGEX_RAW, 0, NULL);
    const char *end = source;

    for (const char *start; (start = strstr(end, "/*!")) && (end = strstr(start, "*/"));) {
        if (end >= start + strlen("/*!!") && end[-1] == '!') {
            g_string_erase(code, start - source, end + 2 - start);
            break;
        }
    }

    /* cvise reads nothing but UTF-8, and a comment may be in Latin-1. */
    g_autofree char *valid = g_utf8_make_valid(code->str, -1);
    return g_regex_replace_literal(positions, valid, -1, 0, "", 0, NULL);
}

/* A buffer or an image like @argument, with other @contents. */
static void add_memory(const Writer *writer, const ClaTestArgument *argument, const char *contents)
{
    g_auto(GStrv) words = g_strsplit(argument->text, " ", -1);
    gboolean is_image = argument->kind == CLA_ARGUMENT_IMAGE;

    g_string_append_printf(writer->text, "arg_in: %u %s %.*s", argument->index, words[1],
                           (int) strcspn(words[2], "["), words[2]);
    if (!is_image)
        g_string_append_printf(writer->text, "[%zu]", argument->length);
    g_string_append_printf(writer->text, " %s", contents);
    for (char **word = words + LEADING_WORDS; is_image && word[0] && word[1]; word++)
        if (cla_image_words_is_key(*word))
            g_string_append_printf(writer->text, " %s %s", word[0], word[1]);
}

/* Its name comes from its contents, so that it replaces no other file. */
static gboolean add_data_file(const Writer *writer, const ClaTestArgument *argument, GError **error)
{
    g_autofree char *path = g_canonicalize_filename(argument->path, writer->folder);
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);

    if (!file)
        return FALSE;

    GBytes *bytes = g_mapped_file_get_bytes(file);
    g_autofree char *sum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
    const char *extension = cla_file_has_extension(path, ".npy") ? ".npy" : "";
    char *name =
        g_strdup_printf("input-%.12s%s", sum, g_str_has_suffix(path, ".bin") ? ".bin" : extension);
    g_autofree char *contents = g_strconcat("file ", name, NULL);

    g_hash_table_insert(writer->files, name, bytes);
    add_memory(writer, argument, contents);
    return TRUE;
}

/* An expected real that has none must be exact. */
static void add_tolerance(GString *text, const ClaTestArgument *argument)
{
    g_autofree char *amount = cla_scalar_format(
        cla_scalar_is_real(argument->scalar) ? CLA_SCALAR_DOUBLE : CLA_SCALAR_ULONG,
        argument->tolerance);

    g_string_append_printf(text, " tolerance %s%s", amount, argument->in_ulp ? " ulp" : "");
}

/* As it was given, but for its tolerance. */
static void add_input(const Writer *writer, const ClaTestArgument *argument)
{
    g_autoptr(GRegex) tolerance = g_regex_new(" tolerance \\S+( ulp)?", G_REGEX_RAW, 0, NULL);
    g_autofree char *rest = g_regex_replace_literal(tolerance, argument->text, -1, 0, "", 0, NULL);

    g_string_append_printf(writer->text, "arg_in: %s", rest);
}

/* Expected values are no longer right once code has gone, so an output only starts as zeros. */
static gboolean add_arguments(const Writer *writer, const ClaKernelTest *test, GError **error)
{
    for (guint index = 0;; index++) {
        const ClaTestArgument *input = cla_kernel_test_find_argument(test->inputs, index);
        const ClaTestArgument *output = cla_kernel_test_find_argument(test->outputs, index);

        if (!input && !output)
            return TRUE;
        if (!input)
            add_memory(writer, output, "repeat 0");
        else if (input->fill != CLA_FILL_FILE)
            add_input(writer, input);
        else if (!add_data_file(writer, input, error))
            return FALSE;

        const ClaTestArgument *judged = output ? output : input;
        gboolean alike = !input || input->scalar == judged->scalar;

        if (alike && (judged->has_tolerance || (output && cla_scalar_is_real(output->scalar))))
            add_tolerance(writer->text, judged);
        g_string_append_c(writer->text, '\n');
    }
}

static void add_sizes(GString *text, const char *key, const gsize *sizes, guint64 dimensions)
{
    if (!sizes[0] && !sizes[1] && !sizes[2])
        return;
    g_string_append_printf(text, "%s:", key);
    for (guint i = 0; i < dimensions; i++)
        g_string_append_printf(text, " %zu", sizes[i]);
    g_string_append_c(text, '\n');
}

static gboolean add_test(const Writer *writer, const ClaKernelTest *test, const ClaJob *job,
                         GError **error)
{
    double tolerance = test->tolerance > 0 ? test->tolerance : job->tolerance;
    GString *text = writer->text;
    char number[G_ASCII_DTOSTR_BUF_SIZE];

    g_string_append_printf(text, "[test]\nkernel_name: %s\n", test->kernel);
    if (test->dimensions > 1)
        g_string_append_printf(text, "dimensions: %u\n", (guint) test->dimensions);
    add_sizes(text, "global_size", test->global, test->dimensions);
    add_sizes(text, "local_size", test->local, test->dimensions);
    add_sizes(text, "global_offset", test->offset, test->dimensions);
    if (tolerance > 0)
        g_string_append_printf(text, "tolerance: %s\n",
                               g_ascii_formatd(number, sizeof number, "%g", tolerance));
    return cla_kernel_test_inspect(test, writer->folder, error) &&
           add_arguments(writer, test, error);
}

/* What bears on the build. The keys that only keep an SDK from trying are left out. */
static void add_config(GString *text, const ClaKernelHeader *header, const ClaKernelTest *test,
                       const ClaJob *job)
{
    g_autoptr(GString) options = g_string_new(header->build_options);

    for (char **define = test ? test->defines : NULL; define && *define; define++)
        cla_text_add_sentence(options, "-D%s", *define);
    if (*job->options)
        cla_text_add_sentence(options, "%s", job->options);

    g_autofree char *line = cla_kernel_header_format_options(options->str);
    if (options->len > 0)
        g_string_append(text, line);
    if (header->least_version > 0)
        g_string_append_printf(text, "clc_version_min: %u\n", (guint) header->least_version);
    if (header->most_version > 0)
        g_string_append_printf(text, "clc_version_max: %u\n", (guint) header->most_version);
    if (header->must_not_build)
        g_string_append(text, "expect_build_fail: true\n");
    if (text->len > 0)
        g_string_prepend(text, "[config]\n");
}

ClaKernelParts *cla_kernel_parts_new(const ClaKernelFile *file, const ClaJob *job,
                                     gboolean launches, GError **error)
{
    g_autofree char *source = cla_text_from_bytes(file->source);
    g_autoptr(ClaKernelHeader) header = cla_kernel_header_parse(source, error);

    if (!header)
        return NULL;

    const ClaKernelTest *test =
        job->test < header->tests->len ? header->tests->pdata[job->test] : NULL;
    g_autoptr(ClaKernelParts) parts = g_new0(ClaKernelParts, 1);
    g_autofree char *folder = cla_text_from_bytes(file->folder);
    g_autoptr(GString) text = g_string_new(NULL);

    parts->files =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref);
    add_config(text, header, test, job);
    if (test && launches && !add_test(&(Writer){folder, parts->files, text}, test, job, error))
        return NULL;
    parts->header = text->len > 0 ? g_strconcat("/*!\n", text->str, "!*/\n", NULL) : g_strdup("");
    parts->code = extract_code(source);
    return g_steal_pointer(&parts);
}

gboolean cla_kernel_parts_save_files(const ClaKernelParts *parts, const char *folder,
                                     GError **error)
{
    GHashTableIter iter;
    gpointer name = NULL;
    gpointer contents = NULL;

    g_hash_table_iter_init(&iter, parts->files);
    while (g_hash_table_iter_next(&iter, &name, &contents)) {
        g_autofree char *path = g_build_filename(folder, name, NULL);

        if (!g_file_set_contents(path, g_bytes_get_data(contents, NULL),
                                 (gssize) g_bytes_get_size(contents), error))
            return FALSE;
    }
    return TRUE;
}

void cla_kernel_parts_free(ClaKernelParts *parts)
{
    g_free(parts->header);
    g_free(parts->code);
    g_hash_table_unref(parts->files);
    g_free(parts);
}
