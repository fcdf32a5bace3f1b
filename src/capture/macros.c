#include "capture/macros.h"

#include "capture/directives.h"
#include "capture/text.h"

/* Followed by a macro's name, this holds the number of the definition that is in force. */
#define MARK "CLARENA_DEFINITION_OF_"

/* These end a macro that contains itself, and keep the work for one #include small. */
#define MOST_STEPS 256
#define MOST_LENGTH 8192
#define MOST_MACROS 32
#define MOST_PARAMETERS 16
#define MOST_COMBINATIONS 4096

typedef struct {
    char *name;
    char *rest;        /* the parameters and the body; NULL leaves it undefined */
    const char *place; /* of the directive; NULL for an option */
    bool is_marked;
} Definition;

struct ClaMacros {
    Definition *all;
    size_t count;
    bool has_marks;
};

/* One choice of a definition for each macro that has been met. Those of the options come first,
 * with the number 0; the others' numbers are their places among all, counted from 1. */
typedef struct {
    ClaMacros *macros;
    struct {
        const char *name;
        const Definition *definition; /* NULL for none */
    } choices[MOST_MACROS];
    size_t count;
    int steps;
    bool all_defined; /* a macro that has a definition is never left without one */
} Combination;

typedef struct {
    char *items[MOST_PARAMETERS];
    size_t count;
} List;

static size_t measure_token(const char *text)
{
    const char *closing = *text == '"' ? strchr(text + 1, '"') : NULL;
    size_t word = cla_directive_measure_word(text);

    if (closing)
        return closing + 1 - text;
    return word > 0 ? word : 1 + (strncmp(text, "##", 2) == 0);
}

static char *copy_trimmed(const char *text, size_t length)
{
    for (; length > 0 && *text == ' '; length--)
        text++;
    while (length > 0 && text[length - 1] == ' ')
        length--;
    return cla_copy(text, length);
}

ClaMacros *cla_macros_new(void)
{
    return cla_allocate(1, sizeof(ClaMacros));
}

void cla_macros_free(ClaMacros *macros)
{
    for (size_t i = 0; i < macros->count; i++) {
        free(macros->all[i].name);
        free(macros->all[i].rest);
    }
    free(macros->all);
    free(macros);
}

static void add(ClaMacros *macros, Definition definition)
{
    /* It doubles whenever the count is a power of two. */
    if ((macros->count & (macros->count - 1)) == 0) {
        Definition *all = cla_allocate(2 * macros->count, sizeof *all);

        for (size_t i = 0; i < macros->count; i++)
            all[i] = macros->all[i];
        free(macros->all);
        macros->all = all;
    }
    macros->all[macros->count++] = definition;
}

/* @text without its quotation marks, as a shell would pass it on. */
static char *unquote(const char *text)
{
    char *plain = cla_format("%s", text);
    char *end = plain;

    for (; *text; text++)
        if (*text == '\\' && text[1])
            *end++ = *++text;
        else if (*text != '"' && *text != '\'')
            *end++ = *text;
    *end = '\0';
    return plain;
}

static void add_option(ClaMacros *macros, const char *option)
{
    size_t name = cla_directive_measure_word(option);
    size_t head = strcspn(option, "=");

    add(macros, (Definition){cla_copy(option, name),
                             .rest = cla_format("%.*s %s", (int) (head - name), option + name,
                                                option[head] ? option + head + 1 : "1")});
}

/* Some SDKs take quotation marks away, and some do not. */
void cla_macros_add_option(ClaMacros *macros, const char *option)
{
    CLA_AUTOFREE char *plain = unquote(option);

    add_option(macros, option);
    if (strcmp(plain, option) != 0)
        add_option(macros, plain);
}

void cla_macros_add_directive(ClaMacros *macros, const char *text, bool defines)
{
    size_t name = cla_directive_measure_word(text);

    add(macros, (Definition){cla_copy(text, name),
                             defines ? cla_directive_read_line(text + name) : NULL, .place = text});
}

/* The first definition of @name that follows @last, which may be NULL. */
static const Definition *find_next(const ClaMacros *macros, const char *name,
                                   const Definition *last)
{
    for (size_t i = last ? last - macros->all + 1 : 0; i < macros->count; i++)
        if (strcmp(macros->all[i].name, name) == 0)
            return &macros->all[i];
    return NULL;
}

/* The parameters and the body that @word has in @combination, or NULL. */
static const char *look_up(Combination *combination, const char *word)
{
    const Definition *first = find_next(combination->macros, word, NULL);
    size_t i = 0;

    while (i < combination->count && strcmp(combination->choices[i].name, word) != 0)
        i++;
    if (!first || i == MOST_MACROS)
        return NULL;
    if (i == combination->count) {
        combination->choices[i].name = first->name;
        combination->choices[i].definition =
            first->place && !combination->all_defined ? NULL : first;
        combination->count++;
    }
    return combination->choices[i].definition ? combination->choices[i].definition->rest : NULL;
}

static bool advance(Combination *combination)
{
    for (; combination->count > 0; combination->count--) {
        size_t last = combination->count - 1;
        const Definition **chosen = &combination->choices[last].definition;

        *chosen = find_next(combination->macros, combination->choices[last].name, *chosen);
        if (*chosen)
            return true;
    }
    return false;
}

/* Splits what is in the parentheses at @text, and returns what follows them, or NULL. */
static const char *read_list(const char *text, List *list)
{
    const char *start = ++text;

    for (int depth = 0; *text && list->count < MOST_PARAMETERS; text += measure_token(text)) {
        if (depth == 0 && (*text == ',' || *text == ')')) {
            list->items[list->count++] = copy_trimmed(start, text - start);
            start = text + 1;
        }
        depth += (*text == '(') - (*text == ')');
        if (depth < 0)
            return start;
    }
    return NULL;
}

static void clear_list(List *list)
{
    while (list->count > 0)
        free(list->items[--list->count]);
}

static const char *find_argument(const List *parameters, const List *arguments, const char *token)
{
    for (size_t i = 0; i < parameters->count && i < arguments->count; i++)
        if (strcmp(parameters->items[i], token) == 0)
            return arguments->items[i];
    return NULL;
}

static char *expand(Combination *combination, const char *text);

static void substitute(Combination *combination, const char *body, const List *parameters,
                       const List *arguments, FILE *out)
{
    bool quotes = false;
    bool pastes = false;

    for (body += strspn(body, " "); *body;) {
        CLA_AUTOFREE char *token = cla_copy(body, measure_token(body));
        const char *argument = find_argument(parameters, arguments, token);
        const char *end = body + strlen(token);

        body = end + strspn(end, " ");

        bool is_pasted = strncmp(body, "##", 2) == 0;
        if (argument && !quotes && !pastes && !is_pasted) {
            CLA_AUTOFREE char *expanded = expand(combination, argument);

            fputs(expanded, out);
        } else if (*token != '#') {
            fprintf(out, quotes ? "\"%s\"" : "%s", argument ? argument : token);
        }
        quotes = strcmp(token, "#") == 0;
        pastes = strcmp(token, "##") == 0;
        if (body > end && *body && *token != '#' && !is_pasted)
            fputc(' ', out);
    }
}

/* @text with the macro at @place replaced, or NULL if there is none. */
static char *replace(Combination *combination, const char *text, const char *place)
{
    CLA_AUTOFREE char *word = cla_copy(place, cla_directive_measure_word(place));
    const char *body = *word ? look_up(combination, word) : NULL;
    const char *after = place + strlen(word);
    List parameters = {0};
    List arguments = {0};
    char *result = NULL;

    if (body && *body == '(') {
        after += strspn(after, " ");
        after = *after == '(' ? read_list(after, &arguments) : NULL;
        body = read_list(body, &parameters);
    }
    if (body && after && combination->steps++ < MOST_STEPS) {
        size_t size = 0;
        FILE *out = cla_gather(&result, &size);

        fwrite(text, 1, place - text, out);
        substitute(combination, body, &parameters, &arguments, out);
        fputs(after, out);
        fclose(out);
    }
    clear_list(&parameters);
    clear_list(&arguments);
    return result;
}

static char *expand(Combination *combination, const char *text)
{
    char *result = copy_trimmed(text, strlen(text));

    for (size_t place = 0; result[place];) {
        char *replaced = replace(combination, result, result + place);

        if (!replaced) {
            place += measure_token(result + place);
            continue;
        }
        free(result);
        result = replaced;
        if (strlen(result) > MOST_LENGTH)
            result[place = 0] = '\0';
    }
    return result;
}

static char *format_condition(const Combination *combination)
{
    char *condition = NULL;
    size_t size = 0;
    FILE *out = cla_gather(&condition, &size);

    for (size_t i = 0; i < combination->count; i++) {
        const Definition *chosen = combination->choices[i].definition;

        fprintf(out, "%s" MARK "%s == %td", i > 0 ? " && " : "", combination->choices[i].name,
                chosen && chosen->place ? chosen - combination->macros->all + 1 : 0);
    }
    fclose(out);
    return condition;
}

static void mark(const Combination *combination)
{
    ClaMacros *macros = combination->macros;

    for (size_t i = 0; i < combination->count; i++)
        for (Definition *other = macros->all; other < macros->all + macros->count; other++)
            other->is_marked |= strcmp(other->name, combination->choices[i].name) == 0;
}

/* With no @function, it marks the macros that it meets. */
static void try_combinations(ClaMacros *macros, const char *text, ClaNameFunction function,
                             void *data)
{
    CLA_AUTOFREE char *operand = cla_directive_read_line(text);
    Combination combination = {.macros = macros};

    for (int i = 0; i < MOST_COMBINATIONS && (i == 0 || advance(&combination)); i++) {
        combination.steps = 0;

        CLA_AUTOFREE char *name = expand(&combination, operand);
        CLA_AUTOFREE char *condition = format_condition(&combination);

        if (!function)
            mark(&combination);
        else if (*name == '"' || *name == '<')
            function(name, condition, data);
    }
}

void cla_macros_list_names(ClaMacros *macros, const char *text, ClaNameFunction function,
                           void *data)
{
    try_combinations(macros, text, function, data);
}

/* @operand without its delimiters, and without the quotation marks that an option has brought into
 * it; NULL if it is no name. */
static char *make_bare_name(const char *operand)
{
    size_t length = strlen(operand);

    if (length <= 2 || !strchr("\"<", *operand) || !strchr("\">", operand[length - 1]))
        return NULL;

    char *name = cla_allocate(length, 1);
    for (char *end = name; *operand; operand++)
        if (!strchr("\\\"<>", *operand))
            *end++ = *operand;
    return name;
}

char *cla_macros_find_only_name(ClaMacros *macros, const char *text)
{
    CLA_AUTOFREE char *operand = cla_directive_read_line(text);
    Combination combination = {.macros = macros, .all_defined = true};
    char *only = NULL;

    for (int i = 0; i == 0 || advance(&combination); i++) {
        combination.steps = 0;

        CLA_AUTOFREE char *expanded = expand(&combination, operand);
        CLA_AUTOFREE char *name = make_bare_name(expanded);

        if (i == MOST_COMBINATIONS || (only && name && strcmp(only, name) != 0)) {
            free(only);
            return NULL;
        }
        if (name && !only)
            only = cla_format("%s", name);
    }
    return only;
}

void cla_macros_use_conditions(ClaMacros *macros, const char *text)
{
    macros->has_marks = true;
    try_combinations(macros, text, NULL, NULL);
}

void cla_macros_print_mark(const ClaMacros *macros, const char *text, FILE *out)
{
    for (size_t i = 0; macros->has_marks && i < macros->count; i++)
        if (macros->all[i].place == text && macros->all[i].is_marked)
            fprintf(out, "#undef " MARK "%s\n#define " MARK "%s %zu\n", macros->all[i].name,
                    macros->all[i].name, i + 1);
}
