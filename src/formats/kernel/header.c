#include "formats/kernel/header.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"

#include <glib/gi18n.h>
#include <string.h>

#define OPENING "/*!"
#define MAX_TESTS 2000

typedef enum {
    TEXT,
    OPTIONS,
    PATTERN,
    BOOLEAN,
    VERSION,
    DIMENSIONS,
    SIZES,
    INPUT,
    OUTPUT,
} Kind;

typedef struct {
    const char *name;
    Kind kind;
    gboolean of_test; /* [config] may give it too, as the default for the tests */
    gsize offset;
} Key;

static const Key keys[] = {
    {"build_options", OPTIONS, FALSE, offsetof(ClaKernelHeader, build_options)},
    {"expect_build_fail", BOOLEAN, FALSE, offsetof(ClaKernelHeader, must_not_build)},
    {"clc_version_min", VERSION, FALSE, offsetof(ClaKernelHeader, least_version)},
    {"clc_version_max", VERSION, FALSE, offsetof(ClaKernelHeader, most_version)},
    {"platform_regex", PATTERN, FALSE, offsetof(ClaKernelHeader, platform_pattern)},
    {"device_regex", PATTERN, FALSE, offsetof(ClaKernelHeader, device_pattern)},
    {"require_platform_extensions", TEXT, FALSE, offsetof(ClaKernelHeader, platform_extensions)},
    {"require_device_extensions", TEXT, FALSE, offsetof(ClaKernelHeader, device_extensions)},
    {"need_image_support", BOOLEAN, FALSE, offsetof(ClaKernelHeader, needs_images)},
    {"name", TEXT, TRUE, offsetof(ClaKernelTest, name)},
    {"kernel_name", TEXT, TRUE, offsetof(ClaKernelTest, kernel)},
    {"expect_test_fail", BOOLEAN, TRUE, offsetof(ClaKernelTest, must_fail)},
    {"dimensions", DIMENSIONS, TRUE, offsetof(ClaKernelTest, dimensions)},
    {"global_size", SIZES, TRUE, offsetof(ClaKernelTest, global)},
    {"local_size", SIZES, TRUE, offsetof(ClaKernelTest, local)},
    {"global_offset", SIZES, TRUE, offsetof(ClaKernelTest, offset)},
    {"arg_in", INPUT, TRUE, offsetof(ClaKernelTest, inputs)},
    {"arg_out", OUTPUT, TRUE, offsetof(ClaKernelTest, outputs)},
};

typedef struct {
    ClaKernelHeader *header;
    ClaKernelTest
        *test;       /* that keys go to: the defaults in [config], and NULL before any section */
    guint line;      /* to blame for an error */
    guint test_line; /* where the test began */
} Parser;

static ClaKernelTest *new_test(ClaKernelTest test)
{
    test.name = NULL;
    test.kernel = g_strdup(test.kernel);
    test.inputs = g_ptr_array_new_with_free_func((GDestroyNotify) cla_test_argument_free);
    test.outputs = g_ptr_array_new_with_free_func((GDestroyNotify) cla_test_argument_free);
    return g_memdup2(&test, sizeof test);
}

static void free_test(gpointer data)
{
    ClaKernelTest *test = data;

    g_free(test->name);
    g_free(test->kernel);
    g_ptr_array_unref(test->inputs);
    g_ptr_array_unref(test->outputs);
    g_free(test);
}

void cla_kernel_header_free(ClaKernelHeader *header)
{
    for (const Key *key = keys; key < keys + G_N_ELEMENTS(keys); key++)
        if (!key->of_test && key->kind <= PATTERN)
            g_free(G_STRUCT_MEMBER(char *, header, key->offset));
    free_test(header->defaults);
    g_ptr_array_unref(header->tests);
    g_free(header);
}

const ClaTestArgument *cla_kernel_test_find_argument(const GPtrArray *arguments, guint index)
{
    for (guint i = 0; i < arguments->len; i++)
        if (((const ClaTestArgument *) arguments->pdata[i])->index == index)
            return arguments->pdata[i];
    return NULL;
}

static gboolean parse_number(const char *word, guint64 least, guint64 most, guint64 *number,
                             GError **error)
{
    gboolean hexadecimal = g_ascii_strncasecmp(word, "0x", 2) == 0;

    return g_ascii_string_to_unsigned(word + 2 * hexadecimal, hexadecimal ? 16 : 10, least, most,
                                      number, NULL) ||
           cla_fail(error, CLA_ERROR_INPUT, _("“%.40s” is not a whole number from %llu to %llu"),
                    word, (unsigned long long) least, (unsigned long long) most);
}

static gboolean parse_sizes(const char *value, gsize *sizes, GError **error)
{
    g_auto(GStrv) words = g_strsplit(value, " ", -1);

    memset(sizes, 0, 3 * sizeof *sizes);
    if (g_ascii_strcasecmp(value, "NULL") == 0)
        return TRUE;
    if (g_strv_length(words) > 3)
        return cla_fail(error, CLA_ERROR_INPUT, _("there are at most three dimensions"));
    for (guint i = 0; words[i]; i++) {
        guint64 size = 0;

        if (!parse_number(words[i], 0, G_MAXSSIZE, &size, error))
            return FALSE;
        sizes[i] = size;
    }
    return TRUE;
}

static gboolean add_argument(ClaKernelTest *test, const char *value, gboolean is_output,
                             GError **error)
{
    GPtrArray *list = is_output ? test->outputs : test->inputs;
    g_autoptr(ClaTestArgument) argument = cla_test_argument_parse(value, is_output, error);

    if (!argument)
        return FALSE;
    if (cla_kernel_test_find_argument(list, argument->index))
        return cla_fail(error, CLA_ERROR_INPUT, _("argument %u is given twice"), argument->index);

    const ClaTestArgument *twin =
        cla_kernel_test_find_argument(is_output ? test->inputs : test->outputs, argument->index);
    if (twin && !twin->is_image && !argument->is_image &&
        (!twin->is_buffer || !argument->is_buffer || twin->fill == CLA_FILL_NULL ||
         argument->fill == CLA_FILL_NULL ||
         cla_test_argument_size(twin) != cla_test_argument_size(argument)))
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("argument %u must be a buffer of the same size in arg_in and arg_out"),
                        argument->index);
    g_ptr_array_add(list, g_steal_pointer(&argument));
    return TRUE;
}

static gboolean set_value(Parser *parser, const Key *key, const char *value, GError **error)
{
    gpointer field =
        G_STRUCT_MEMBER_P(key->of_test ? (gpointer) parser->test : parser->header, key->offset);
    g_autoptr(GRegex) pattern = key->kind == PATTERN ? g_regex_new(value, 0, 0, NULL) : NULL;

    switch (key->kind) {
    case OPTIONS:
        if (g_regex_match_simple("(^| )[‐-―−]|[‘-‟]", value, 0, 0))
            return cla_fail(error, CLA_ERROR_INPUT,
                            _("%s has a typographic dash or quotation mark; type a plain one"),
                            key->name);
        cla_text_set(field, value);
        return TRUE;
    case PATTERN:
    case TEXT:
        cla_text_set(field, value);
        return key->kind == TEXT || pattern ||
               cla_fail(error, CLA_ERROR_INPUT, _("“%.40s” is not a regular expression"), value);
    case BOOLEAN:
        *(gboolean *) field = g_str_equal(value, "true") || g_str_equal(value, "1");
        return *(gboolean *) field || g_str_equal(value, "false") || g_str_equal(value, "0") ||
               cla_fail(error, CLA_ERROR_INPUT, _("%s is true or false, not “%.40s”"), key->name,
                        value);
    case VERSION:
        return parse_number(value, 10, 99, field, error);
    case DIMENSIONS:
        return parse_number(value, 1, 3, field, error);
    case SIZES:
        return parse_sizes(value, field, error);
    default:
        return add_argument(parser->test, value, key->kind == OUTPUT, error);
    }
}

static gboolean read_setting(Parser *parser, char *line, GError **error)
{
    char *colon = strchr(line, ':');
    gboolean in_config = parser->test == parser->header->defaults;

    if (!colon)
        return cla_fail(error, CLA_ERROR_INPUT, _("“%.40s” is neither a section nor “key: value”"),
                        line);
    if (!parser->test)
        return cla_fail(error, CLA_ERROR_INPUT, _("[config] or [test] must come first"));
    *colon = '\0';
    g_strchomp(line);

    const char *exact = g_strchug(colon + 1);
    g_autofree char *words = cla_text_line(exact);

    for (const Key *key = keys; key < keys + G_N_ELEMENTS(keys); key++) {
        if (!g_str_equal(key->name, line))
            continue;
        if (in_config ? key->kind >= INPUT : !key->of_test)
            return cla_fail(error, CLA_ERROR_INPUT, _("%s belongs under %s"), line,
                            in_config ? "[test]" : "[config]");
        if (!*words)
            return cla_fail(error, CLA_ERROR_INPUT, _("%s has no value"), line);
        return set_value(parser, key, key->kind == OPTIONS ? exact : words, error);
    }
    return cla_fail(error, CLA_ERROR_INPUT, _("there is no key “%.40s”"), line);
}

static gboolean check_test(const ClaKernelTest *test, GError **error)
{
    if (!test->kernel)
        return cla_fail(error, CLA_ERROR_INPUT, _("the test has no kernel_name"));
    for (guint i = 0; i < test->dimensions; i++)
        if (test->global[i] == 0 || (test->local[0] > 0) != (test->local[i] > 0))
            return cla_fail(error, CLA_ERROR_INPUT, _("the test’s %s is 0 in dimension %u"),
                            test->global[i] ? "local_size" : "global_size", i + 1);
    for (guint i = 0, count = 0; count < test->inputs->len + test->outputs->len; i++) {
        guint given = (cla_kernel_test_find_argument(test->inputs, i) != NULL) +
                      (cla_kernel_test_find_argument(test->outputs, i) != NULL);

        if (given == 0)
            return cla_fail(error, CLA_ERROR_INPUT, _("the test leaves out argument %u"), i);
        count += given;
    }
    return TRUE;
}

static gboolean end_section(Parser *parser, GError **error)
{
    if (!parser->test || parser->test == parser->header->defaults ||
        check_test(parser->test, error))
        return TRUE;
    parser->line = parser->test_line;
    return FALSE;
}

static gboolean begin_section(Parser *parser, const char *line, GError **error)
{
    ClaKernelHeader *header = parser->header;

    if (!end_section(parser, error))
        return FALSE;
    if (g_regex_match_simple("^\\[ *config *\\]$", line, 0, 0)) {
        if (parser->test)
            return cla_fail(error, CLA_ERROR_INPUT, _("[config] comes once, before the tests"));
        parser->test = header->defaults;
        return TRUE;
    }
    if (!g_regex_match_simple("^\\[ *test *\\]$", line, 0, 0))
        return cla_fail(error, CLA_ERROR_INPUT, _("“%.40s” is neither [config] nor [test]"), line);
    if (header->tests->len == MAX_TESTS)
        return cla_fail(error, CLA_ERROR_INPUT, _("a file can have at most %d tests"), MAX_TESTS);
    parser->test = new_test(*header->defaults);
    parser->test_line = parser->line;
    g_ptr_array_add(header->tests, parser->test);
    return TRUE;
}

/* Joins the lines from *@lines on that end with a backslash, and the one after them. */
static char *take_statement(char ***lines)
{
    g_autoptr(GString) joined = g_string_new(NULL);
    gboolean goes_on = TRUE;

    while (goes_on && **lines) {
        cla_file_plain_spaces(*lines);

        char *line = *(*lines)++;

        line[strcspn(line, "#")] = '\0';
        goes_on = g_str_has_suffix(g_strchomp(line), "\\");
        g_string_append_len(joined, line, (gssize) strlen(line) - goes_on);
        g_string_append_c(joined, ' ');
    }
    return g_strstrip(cla_text_flat(joined->str));
}

static gboolean read_lines(Parser *parser, const char *text, GError **error)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    guint first = parser->line;

    for (char **next = lines; *next;) {
        parser->line = first + (next - lines);

        g_autofree char *line = take_statement(&next);
        if (*line && !(*line == '[' ? begin_section(parser, line, error)
                                    : read_setting(parser, line, error)))
            return FALSE;
    }
    return end_section(parser, error);
}

/* Doxygen's comments open in the same way, and are passed over. */
static gboolean read_comment(Parser *parser, const char *source, GError **error)
{
    for (const char *start; (start = strstr(source, OPENING));) {
        const char *end = strstr(start, "*/");

        for (; source < start; source++)
            parser->line += *source == '\n';
        start += strlen(OPENING);

        g_autofree char *text = end ? g_strndup(start, MAX(end - start, 0)) : g_strdup(start);
        if (end && g_str_has_suffix(text, "!")) {
            text[strlen(text) - 1] = '\0';
            return read_lines(parser, text, error);
        }
        if (strstr(text, "[config]") || strstr(text, "[test]"))
            return cla_fail(error, CLA_ERROR_INPUT,
                            _("the comment that opens here must end in !*/"));
        if (!end)
            break;
        for (; source < end; source++)
            parser->line += *source == '\n';
    }
    return TRUE;
}

ClaKernelHeader *cla_kernel_header_parse(const char *source, GError **error)
{
    g_return_val_if_fail(source != NULL, NULL);

    g_autoptr(ClaKernelHeader) header = g_new0(ClaKernelHeader, 1);
    Parser parser = {header, .line = 1};

    header->defaults = new_test((ClaKernelTest){.dimensions = 1, .global = {1}});
    header->tests = g_ptr_array_new_with_free_func(free_test);
    if (read_comment(&parser, source, error))
        return g_steal_pointer(&header);
    g_prefix_error(error, _("line %u: "), parser.line);
    return NULL;
}
