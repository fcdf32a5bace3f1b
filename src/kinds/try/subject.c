#include "kinds/try/subject.h"

#include "base/command-secrets.h"
#include "base/error.h"
#include "base/text.h"

#include <glib/gi18n.h>

GBytes *cla_subject_pack(char *const *words)
{
    g_auto(GStrv) hidden = words ? cla_command_secrets_hide(words) : NULL;
    GString *packed = g_string_new(NULL);

    for (char **word = hidden; word && *word; word++)
        g_string_append_len(packed, *word, (gssize) strlen(*word) + 1);
    return g_string_free_to_bytes(packed);
}

static GStrv list_stored(GBytes *packed)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    gsize size = 0;
    const char *bytes = g_bytes_get_data(packed, &size);

    for (gsize place = 0; place < size;) {
        g_autofree char *word = g_strndup(bytes + place, strnlen(bytes + place, size - place));

        g_strv_builder_add(words, word);
        place += strlen(word) + 1;
    }
    return g_strv_builder_end(words);
}

static GStrv unpack(GBytes *packed)
{
    g_auto(GStrv) stored = list_stored(packed);

    return cla_command_secrets_reveal(stored);
}

const ClaWorkload *cla_subject_find_workload(const ClaPlan *plan)
{
    return cla_workload_find(plan->program, NULL);
}

char *cla_subject_name(const ClaPlan *plan)
{
    g_auto(GStrv) words = unpack(plan->command);
    g_autofree char *name = *words ? g_path_get_basename(*words) : g_strdup(plan->program);

    return cla_text_line(name);
}

GStrv cla_subject_list_results(const ClaPlan *plan)
{
    const ClaWorkload *workload = cla_subject_find_workload(plan);
    GStrv results = unpack(plan->results);
    g_autofree char *own = workload ? cla_workload_path(workload, workload->result) : NULL;

    if (own)
        cla_text_append(&results, own);
    return results;
}

GStrv cla_subject_list_words(const ClaPlan *plan, const ClaContext *context, const char *home)
{
    const ClaWorkload *workload = cla_subject_find_workload(plan);

    return workload ? cla_workload_list_words(workload, context, home) : unpack(plan->command);
}

char *cla_subject_quote(const ClaPlan *plan, const ClaContext *context, const char *home)
{
    g_auto(GStrv) words = cla_subject_find_workload(plan)
                              ? cla_subject_list_words(plan, context, home)
                              : list_stored(plan->command);

    for (char **word = words; *word; word++) {
        g_autofree char *shown = cla_text_flat(*word);
        /* A command that had to be cleaned would do something else. */
        if (!g_str_equal(shown, *word))
            return NULL;
        if (!g_regex_match_simple("^[-\\w=.,:/]+$", shown, G_REGEX_RAW, 0))
            cla_text_take(word, cla_text_quote(shown));
    }
    return g_strjoinv(" ", words);
}

gboolean cla_subject_check_secrets(const ClaPlan *plan, GError **error)
{
    g_auto(GStrv) words = unpack(plan->command);

    return cla_command_secrets_check(words, error);
}

gboolean cla_subject_check_installed(const char *executable, GError **error)
{
    g_autofree char *path = g_find_program_in_path(executable);

    return path ||
           cla_fail(error, CLA_ERROR_INPUT, _("There is no program “%s” to start"), executable);
}
