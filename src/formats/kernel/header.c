#include "formats/kernel/header.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "formats/kernel/argument-words.h"
#include "formats/kernel/type-words.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define OPENING "/*!"

typedef enum {
    TEXT,
    OPTIONS,
    PATTERN,
    ESCAPED, /* another way to give OPTIONS */
    BOOLEAN,
    VERSION,
    DIMENSIONS,
    SIZES,
    AMOUNT,
    DEFINES,
    INPUT, /* these three are in the order of ClaArgumentRole */
    OUTPUT,
    SEEN,
} Kind;

typedef struct {
    const char *name;
    Kind kind;
    gboolean of_test; /* [config] may give it too, as the default for the tests */
    gsize offset;
} Key;

static const Key keys[] = {
    {"build_options", OPTIONS, FALSE, offsetof(ClaKernelHeader, build_options)},
    {"escaped_build_options", ESCAPED, FALSE, offsetof(ClaKernelHeader, build_options)},
    {"expect_build_fail", BOOLEAN, FALSE, offsetof(ClaKernelHeader, must_not_build)},
    {"clc_version_min", VERSION, FALSE, offsetof(ClaKernelHeader, least_version)},
    {"clc_version_max", VERSION, FALSE, offsetof(ClaKernelHeader, most_version)},
    {"platform_regex", PATTERN, FALSE, offsetof(ClaKernelHeader, platform_pattern)},
    {"device_regex", PATTERN, FALSE, offsetof(ClaKernelHeader, device_pattern)},
    {"require_platform_extensions", TEXT, FALSE, offsetof(ClaKernelHeader, platform_extensions)},
    {"require_device_extensions", TEXT, FALSE, offsetof(ClaKernelHeader, device_extensions)},
    {"need_image_support", BOOLEAN, FALSE, offsetof(ClaKernelHeader, needs_images)},
    {"spirv", TEXT, FALSE, offsetof(ClaKernelHeader, module)},
    {"captured_on", TEXT, FALSE, offsetof(ClaKernelHeader, captured_on)},
    {"name", TEXT, TRUE, offsetof(ClaKernelTest, name)},
    {"kernel_name", TEXT, TRUE, offsetof(ClaKernelTest, kernel)},
    {"expect_test_fail", BOOLEAN, TRUE, offsetof(ClaKernelTest, must_fail)},
    {"dimensions", DIMENSIONS, TRUE, offsetof(ClaKernelTest, dimensions)},
    {"global_size", SIZES, TRUE, offsetof(ClaKernelTest, global)},
    {"local_size", SIZES, TRUE, offsetof(ClaKernelTest, local)},
    {"global_offset", SIZES, TRUE, offsetof(ClaKernelTest, offset)},
    {"tolerance", AMOUNT, TRUE, offsetof(ClaKernelTest, tolerance)},
    {"operations", AMOUNT, TRUE, offsetof(ClaKernelTest, operations)},
    {"bytes", AMOUNT, TRUE, offsetof(ClaKernelTest, bytes)},
    {"launches", AMOUNT, TRUE, offsetof(ClaKernelTest, launches)},
    {"sweep_define", DEFINES, TRUE, offsetof(ClaKernelTest, define_lists)},
    {"sweep_local_size", TEXT, TRUE, offsetof(ClaKernelTest, local_list)},
    {"arg_in", INPUT, TRUE, offsetof(ClaKernelTest, inputs)},
    {"arg_out", OUTPUT, TRUE, offsetof(ClaKernelTest, outputs)},
    {"arg_seen", SEEN, TRUE, offsetof(ClaKernelTest, seen)},
};

typedef struct {
    ClaKernelHeader *header;
    ClaKernelTest
        *test; /* that keys go to: the defaults in [config], and NULL before any section */
    ClaKernelTest *unfinished; /* that too, unless it is the defaults */
    guint line;                /* to blame for an error */
    guint test_line;           /* where the test began */
} Parser;

void cla_kernel_header_free(ClaKernelHeader *header)
{
    for (const Key *key = keys; key < keys + G_N_ELEMENTS(keys); key++)
        if (!key->of_test && key->kind <= PATTERN)
            g_free(G_STRUCT_MEMBER(char *, header, key->offset));
    cla_kernel_test_free(header->defaults);
    g_ptr_array_unref(header->tests);
    g_free(header);
}

static gboolean add_argument(const Parser *parser, GPtrArray *list, const char *value,
                             ClaArgumentRole role, GError **error)
{
    g_autoptr(ClaTestArgument) argument = cla_test_argument_parse(value, role, error);

    if (!argument)
        return FALSE;

    guint index = argument->index;
    if (cla_kernel_test_find_argument(list, index))
        return cla_fail(error, CLA_ERROR_INPUT, _("argument %u is given twice"), index);
    argument->line = parser->line;
    g_ptr_array_add(list, g_steal_pointer(&argument));
    return cla_kernel_test_check_twins(parser->test, index, error);
}

static gboolean parse_amount(const char *value, double *amount, GError **error)
{
    char *end = NULL;

    *amount = g_ascii_strtod(value, &end);
    return (!*end && *amount > 0 && isfinite(*amount)) ||
           cla_fail(error, CLA_ERROR_INPUT, _("“%.40s” is not a number above 0"), value);
}

static gboolean add_define_list(char ***lists, const char *value, GError **error)
{
    g_autofree char *spaced = g_strdelimit(g_strdup(value), ",=", ' ');
    g_autofree char *words = cla_text_line(spaced);

    if (!g_regex_match_simple("^[A-Za-z_]\\w*( [-+.\\w]+)+$", words, G_REGEX_RAW, 0))
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("sweep_define takes a name and its values, as in “TILE 8 16”"));
    cla_text_append(lists, words);
    return TRUE;
}

static gboolean set_escaped(char **options, const char *value, GError **error)
{
    g_autofree char *plain = g_uri_unescape_string(value, NULL);

    if (!plain)
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("each percent sign needs a character’s two hexadecimal digits after it"));
    cla_text_take(options, cla_text_flat(plain));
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
    case ESCAPED:
        return set_escaped(field, value, error);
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
        return cla_number_word_parse(value, 10, 99, field, error);
    case DIMENSIONS:
        return cla_number_word_parse(value, 1, 3, field, error);
    case SIZES:
        return cla_kernel_test_parse_sizes(value, field, error);
    case AMOUNT:
        return parse_amount(value, field, error);
    case DEFINES:
        return add_define_list(field, value, error);
    default:
        return add_argument(parser, *(GPtrArray **) field, value,
                            (ClaArgumentRole) (key->kind - INPUT), error);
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
        return set_value(parser, key, key->kind == OPTIONS || key->kind == ESCAPED ? exact : words,
                         error);
    }
    return cla_fail(error, CLA_ERROR_INPUT, _("there is no key “%.40s”"), line);
}

static gboolean end_section(Parser *parser, GError **error)
{
    g_autoptr(ClaKernelTest) test = g_steal_pointer(&parser->unfinished);

    if (!test || cla_kernel_test_expand(test, parser->header->tests, error))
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
    parser->test = parser->unfinished = cla_kernel_test_new(header->defaults);
    parser->test_line = parser->line;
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

    header->defaults = cla_kernel_test_new(&(ClaKernelTest){.dimensions = 1, .global = {1}});
    header->tests = g_ptr_array_new_with_free_func((GDestroyNotify) cla_kernel_test_free);
    if (read_comment(&parser, source, error))
        return g_steal_pointer(&header);
    g_clear_pointer(&parser.unfinished, cla_kernel_test_free);
    g_prefix_error(error, _("line %u: "), parser.line);
    return NULL;
}

char *cla_kernel_header_format_options(const char *options)
{
    g_return_val_if_fail(options != NULL, NULL);

    if (!g_regex_match_simple("[#\\\\]|\\*/|/\\*|[^ -~]", options, G_REGEX_RAW, 0))
        return g_strdup_printf("build_options: %s\n", options);

    g_autofree char *escaped = g_uri_escape_string(options, " !\"$&'()+,/:;<=>@[]^{|}", FALSE);
    return g_strdup_printf("escaped_build_options: %s\n", escaped);
}
