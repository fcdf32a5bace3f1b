#include "base/secrets.h"

#include "base/text.h"

#include <string.h>

#define HIDDEN "(hidden)"

#define SECRET_NAME                                                                                \
    "^[^=]*(TOKEN(?!IZ)|PASSW(OR)?D|PASSPHRASE|SECRET|CREDENTIAL|(API|ACCESS|PRIVATE|LICEN[CS]E)_" \
    "?KEY|"                                                                                        \
    "(?<![A-Z])(KEY|PASS|PAT|AUTH)=|_PWD=)"

#define MIN_BARE_LENGTH 6

static GMutex lock;
static GStrv remembered; /* as an environment */

static gpointer compile(G_GNUC_UNUSED gpointer unused)
{
    return g_regex_new(SECRET_NAME, G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
}

gboolean cla_secret_is_named(const char *setting)
{
    static GOnce once = G_ONCE_INIT;

    return strchr(setting, '=') && g_regex_match(g_once(&once, compile, NULL), setting, 0, NULL);
}

gboolean cla_secret_is_hidden(const char *setting)
{
    return cla_secret_is_named(setting) && g_str_equal(strchr(setting, '=') + 1, HIDDEN);
}

char *cla_secret_hide(const char *setting)
{
    return cla_secret_is_named(setting)
               ? g_strdup_printf("%.*s=" HIDDEN, (int) strcspn(setting, "="), setting)
               : g_strdup(setting);
}

void cla_secrets_remember(char *const *settings)
{
    g_mutex_lock(&lock);
    for (; *settings; settings++) {
        g_auto(GStrv) parts = g_strsplit(*settings, "=", 2);

        if (cla_secret_is_named(*settings) && !cla_secret_is_hidden(*settings))
            remembered = g_environ_setenv(remembered, parts[0], parts[1], TRUE);
    }
    g_mutex_unlock(&lock);
}

void cla_secrets_hide(char **settings)
{
    cla_secrets_remember(settings);
    for (; *settings; settings++)
        cla_text_take(settings, cla_secret_hide(*settings));
}

char *cla_secrets_hide_typed(const char *typed)
{
    g_auto(GStrv) settings = NULL;
    gboolean found = FALSE;

    if (!g_shell_parse_argv(typed, NULL, &settings, NULL))
        return g_strdup("");
    for (char **setting = settings; *setting; setting++) {
        g_autofree char *hidden = cla_secret_hide(*setting);

        found |= cla_secret_is_named(*setting);
        cla_text_take(setting, cla_text_quote(hidden));
    }
    return found ? g_strjoinv(" ", settings) : g_strdup(typed);
}

static GStrv copy_remembered(void)
{
    g_mutex_lock(&lock);

    GStrv copy = g_strdupv(remembered);
    g_mutex_unlock(&lock);
    return copy;
}

char *cla_secret_reveal(const char *setting)
{
    if (!cla_secret_is_hidden(setting))
        return g_strdup(setting);

    g_auto(GStrv) known = copy_remembered();
    g_autofree char *name = g_strndup(setting, strcspn(setting, "="));
    const char *value = g_environ_getenv(known, name);

    value = value ? value : g_getenv(name);
    return value ? g_strjoin("=", name, value, NULL) : g_strdup(setting);
}

static void scrub(GString *text, char *const *settings)
{
    for (; settings && *settings; settings++) {
        if (!cla_secret_is_named(*settings) || cla_secret_is_hidden(*settings))
            continue;

        const char *value = strchr(*settings, '=') + 1;
        g_autofree char *hidden = cla_secret_hide(*settings);

        if (strlen(value) >= MIN_BARE_LENGTH)
            g_string_replace(text, value, HIDDEN, 0);
        else if (*value)
            g_string_replace(text, *settings, hidden, 0);
    }
}

char *cla_secrets_scrub(const char *text, char *const *settings)
{
    g_auto(GStrv) known = copy_remembered();
    g_auto(GStrv) exported = g_get_environ();
    GString *result = g_string_new(text);

    if (*text) {
        scrub(result, settings);
        scrub(result, known);
        scrub(result, exported);
    }
    return g_string_free(result, FALSE);
}
