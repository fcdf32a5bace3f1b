#include "formats/kernel/traits.h"

#include "base/text.h"
#include "formats/kernel/controls.h"
#include "formats/kernel/type-words.h"
#include "formats/kernel/words.h"

#include <string.h>

#define MAX_TYPEDEF_DEPTH 8

#define GROUP_WORDS                                                                                \
    " get_local_id get_local_size get_enqueued_local_size get_group_id get_num_groups "
#define SUB_GROUP_WORDS " get_local_linear_id get_global_linear_id asm __asm __asm__ "

/* Every SDK that can run the kernel at all agrees on these. */
#define SETTLED_MACROS                                                                             \
    " __ENDIAN_LITTLE__ __IMAGE_SUPPORT__ __FAST_RELAXED_MATH__ __cplusplus __FILE__ __LINE__ "    \
    "__OPENCL_CPP_VERSION__ "

static gboolean contains(const ClaWord *word, const char *part)
{
    return g_strstr_len(word->start, (gssize) word->length, part) != NULL;
}

static gboolean is_real_number(const ClaWord *word)
{
    if (cla_word_has_prefix(word, "0x"))
        return contains(word, "p");
    return contains(word, ".") || contains(word, "e") || contains(word, "E");
}

static gboolean tells_of_device(const ClaWord *word)
{
    if (cla_word_has_prefix(word, "__"))
        return !cla_word_has_prefix(word, "__has_") && !cla_word_is_among(word, SETTLED_MACROS);
    return cla_word_has_prefix(word, "cl_") || cla_word_has_prefix(word, "FP_FAST_FMA");
}

static gboolean is_vector_type(const ClaWord *word)
{
    ClaWord scalar = *word;

    while (scalar.length > 0 && g_ascii_isdigit(scalar.start[scalar.length - 1]))
        scalar.length--;
    return scalar.length < word->length &&
           cla_word_is_among(&scalar,
                             " char uchar short ushort int uint long ulong half float double ");
}

static gboolean is_collective(const ClaWord *word)
{
    return cla_word_is_among(word, " work_group_all work_group_any work_group_broadcast ") ||
           cla_word_has_prefix(word, "work_group_reduce_") ||
           cla_word_has_prefix(word, "work_group_scan_");
}

static void note_word(ClaTraits *traits, const ClaWord *word)
{
    if (*word->start == '.' || g_ascii_isdigit(*word->start)) {
        traits->reals |= is_real_number(word);
        traits->double_constants |=
            is_real_number(word) && !g_ascii_isalpha(word->start[word->length - 1]);
        return;
    }
    traits->reals |= contains(word, "float") || contains(word, "double") ||
                     contains(word, "half") || contains(word, "_imagef");
    traits->vectors |= is_vector_type(word);
    traits->short_products |= cla_word_is_among(word, CLA_SHORT_PRODUCTS);
    traits->natives |= cla_controls_is_native(word);
    traits->atomics |= cla_word_has_prefix(word, "atom_") || cla_word_has_prefix(word, "atomic_");
    traits->groups |= cla_word_is_among(word, GROUP_WORDS);
    traits->sub_groups |= (contains(word, "sub_group_") && word->start[word->length] == '(') ||
                          is_collective(word) || cla_word_has_prefix(word, "__builtin_amdgcn") ||
                          cla_word_is_among(word, SUB_GROUP_WORDS);
}

ClaTraits *cla_traits_find(const char *source, const char *options)
{
    ClaTraits *traits = g_new0(ClaTraits, 1);
    g_autoptr(GHashTable) tested = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) own = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *definitions = cla_controls_part_definitions(options);

    for (ClaWord word = {.start = source}; cla_word_next(&word);) {
        if (word.place == CLA_PLACE_VERBATIM)
            continue;
        note_word(traits, &word);
        if (word.place != CLA_PLACE_CODE && tells_of_device(&word))
            g_hash_table_add(word.place == CLA_PLACE_CONDITION ? tested : own,
                             g_strndup(word.start, word.length));
    }
    for (ClaWord word = {.start = definitions}; cla_word_next(&word);) {
        note_word(traits, &word);
        g_hash_table_add(own, g_strndup(word.start, word.length));
    }

    guint count = 0;
    g_autofree char **names = (char **) g_hash_table_get_keys_as_array(tested, &count);
    cla_text_sort(names);
    traits->device_macros = g_new0(char *, count + 1);
    for (guint i = 0, kept = 0; i < count; i++)
        if (!g_hash_table_contains(own, names[i]))
            traits->device_macros[kept++] = g_strdup(names[i]);
    traits->unbounded_samplers = cla_controls_has_unbounded_sampler(source);
    traits->traps = cla_controls_has_trap(source);
    return traits;
}

void cla_traits_free(ClaTraits *traits)
{
    g_strfreev(traits->device_macros);
    g_free(traits);
}

ClaPrinting cla_traits_find_printing(const char *source)
{
    if (!strstr(source, "printf"))
        return CLA_PRINTS_NOTHING;

    g_autoptr(GRegex) whole_line =
        g_regex_new("\\G\\s*\\(\\s*\"(?:[^\"\\\\]|\\\\.)*\\\\n\"\\s*[,)]", G_REGEX_RAW, 0, NULL);
    gssize size = (gssize) strlen(source);
    ClaPrinting printing = CLA_PRINTS_NOTHING;

    for (ClaWord word = {.start = source}; cla_word_next(&word);) {
        if (!cla_word_is_among(&word, " printf "))
            continue;
        if (!g_regex_match_full(whole_line, source, size, (int) (word.start + word.length - source),
                                0, NULL, NULL))
            return CLA_PRINTS_PIECES;
        printing = CLA_PRINTS_LINES;
    }
    return printing;
}

/* "const unsigned int" is "uint". */
static char *shorten_type(const char *words)
{
    GString *type = g_string_new(NULL);

    for (ClaWord word = {.start = words}; cla_word_next(&word);) {
        if (cla_word_is_among(&word, " unsigned "))
            g_string_prepend_c(type, 'u');
        else if (!cla_word_is_among(&word, " const volatile signed ") &&
                 !(cla_word_is_among(&word, " int ") && type->len > 1))
            g_string_append_len(type, word.start, (gssize) word.length);
    }
    if (type->len <= 1 && strstr(words, "signed"))
        g_string_append(type, "int");
    return g_string_free(type, FALSE);
}

/* NULL unless all typedefs of @name say the same. */
static char *find_typedef(const char *source, const char *name)
{
    g_autofree char *escaped = g_regex_escape_string(name, -1);
    g_autofree char *pattern = g_strdup_printf("\\btypedef\\s([\\w\\s]{1,80})\\s%s\\s*;", escaped);
    g_auto(GStrv) all = cla_text_find_all(source, pattern, 1);
    g_autofree char *found = NULL;

    for (char **words = all; *words; words++) {
        g_autofree char *type = shorten_type(*words);

        if (found && !g_str_equal(found, type))
            return NULL;
        cla_text_set(&found, type);
    }
    return g_steal_pointer(&found);
}

char *cla_traits_resolve_type(const char *source, const char *words)
{
    g_autofree char *type = shorten_type(words);

    for (int depth = 0; depth <= MAX_TYPEDEF_DEPTH && type; depth++) {
        ClaTypeWord word;

        if (cla_type_word_parse(type, &word, NULL) && !word.untyped)
            return g_steal_pointer(&type);
        cla_text_take(&type, find_typedef(source, type));
    }
    return NULL;
}
