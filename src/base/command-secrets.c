#include "base/command-secrets.h"

#include "base/error.h"
#include "base/secrets.h"
#include "base/text.h"

#include <glib/gi18n.h>
#include <string.h>

#define HIDDEN "(hidden)"

/* The end of the name counts, so --max-tokens and --password-file are none. */
#define NAME                                                                                       \
    "(?:TOKEN|PASSW(?:OR)?D|PASSPHRASE|SECRET|APIKEY|(?<![A-Z])(?:KEY|PASS|PAT|AUTH)|[-_]PWD)"
#define OPTION "(?<![\\w-])-[\\w-]*" NAME

/* Neither the next option, nor the number of an encoder's pass. */
#define ARGUMENT "(?!-|\\d(?:\\s|$))"

/* A shell's variable only stands for a secret. */
#define VALUE "(?!\"?\\$)(?:'([^']+)'|\"([^\"]+)\"|([^\\s;&'\"]+))"

#define WITHIN_WORD                                                                                \
    "(?:" OPTION "\\s+" ARGUMENT "|" NAME "=|\\bBearer\\s+)\\K" VALUE                              \
    "|://[^/\\s:@]*:\\K([^/\\s]+)(?=@)"

#define FLAGS (G_REGEX_RAW | G_REGEX_CASELESS)

static GMutex lock;
static GHashTable *remembered; /* from the key of each hidden command to its words */

static char *make_key(char *const *words)
{
    GString *key = g_string_new(NULL);

    for (; *words; words++)
        g_string_append_printf(key, "%zu %s", strlen(*words), *words);
    return g_string_free(key, FALSE);
}

static gboolean hide_match(const GMatchInfo *match, GString *result, gpointer values)
{
    g_autofree char *value = g_match_info_fetch(match, g_match_info_get_match_count(match) - 1);

    cla_text_append(values, value);
    g_string_append(result, HIDDEN);
    return FALSE;
}

/* Adds what it hides to *@values. */
static char *hide_word(const char *previous, const char *word, GStrv *values)
{
    if (g_regex_match_simple("^" OPTION "$", previous, FLAGS, 0) &&
        g_regex_match_simple("^" ARGUMENT ".", word, FLAGS, 0)) {
        cla_text_append(values, word);
        return g_strdup(HIDDEN);
    }
    if (g_regex_match_simple("^[-\\w.]+=", word, FLAGS, 0) && cla_secret_is_named(word)) {
        cla_text_append(values, strchr(word, '=') + 1);
        return cla_secret_hide(word);
    }

    g_autoptr(GRegex) regex = g_regex_new(WITHIN_WORD, FLAGS, 0, NULL);
    char *hidden = g_regex_replace_eval(regex, word, -1, 0, 0, hide_match, values, NULL);

    return hidden ? hidden : g_strdup(HIDDEN);
}

static GStrv hide(char *const *words, GStrv *values)
{
    GStrv hidden = g_new0(char *, g_strv_length((char **) words) + 1);

    for (guint i = 0; words[i]; i++)
        hidden[i] = hide_word(i ? words[i - 1] : "", words[i], values);
    return hidden;
}

static void remember(char *const *hidden, char *const *words)
{
    g_mutex_lock(&lock);
    if (!remembered)
        remembered =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_strfreev);
    g_hash_table_insert(remembered, make_key(hidden), g_strdupv((char **) words));
    g_mutex_unlock(&lock);
}

/* Each needs a name of its own. */
static void have_scrubbed(const char *value)
{
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, value, -1);
    g_autofree char *setting = g_strdup_printf("SECRET_%s=%s", digest, value);

    cla_secrets_remember((char *[]){setting, NULL});
}

GStrv cla_command_secrets_hide(char *const *words)
{
    g_auto(GStrv) values = g_new0(char *, 1);
    GStrv hidden = hide(words, &values);

    for (char **value = values; *value; value++)
        have_scrubbed(*value);
    if (!g_strv_equal((const char **) hidden, (const char **) words))
        remember(hidden, words);
    return hidden;
}

GStrv cla_command_secrets_reveal(char *const *words)
{
    g_autofree char *key = make_key(words);

    g_mutex_lock(&lock);

    GStrv known = remembered ? g_strdupv(g_hash_table_lookup(remembered, key)) : NULL;
    g_mutex_unlock(&lock);

    GStrv whole = known ? known : g_strdupv((char **) words);
    for (char **word = whole; *word; word++)
        cla_text_take(word, cla_secret_reveal(*word));
    return whole;
}

gboolean cla_command_secrets_check(char *const *words, GError **error)
{
    g_auto(GStrv) values = g_new0(char *, 1);

    g_strfreev(hide(words, &values));
    return !cla_text_listed(values, HIDDEN) ||
           cla_fail(error, CLA_ERROR_INPUT, "%s",
                    _("The command has “(hidden)” for a secret that was not stored. Enter it "
                      "with that secret in its place."));
}
