#include "base/command-secrets.h"
#include "base/secrets.h"

static void test_names(void)
{
    static const char *const secret[] = {
        "HF_TOKEN=a",  "db_password=a", "POCL_REMOTE_AUTHKEY_SECRET=a",
        "MY_APIKEY=a", "LICENSE_KEY=a", "FTP_PASS=a",
        "MYSQL_PWD=a"};
    static const char *const plain[] = {"NEOReadDebugKeys=1",
                                        "PWD=/a",
                                        "IGC_ShaderDumpPassBypass=1",
                                        "TOKENIZERS_PARALLELISM=false",
                                        "SSH_AUTH_SOCK=/a",
                                        "NOTE=my token",
                                        "HF_TOKEN"};

    for (guint i = 0; i < G_N_ELEMENTS(secret); i++)
        g_assert_true(cla_secret_is_named(secret[i]));
    for (guint i = 0; i < G_N_ELEMENTS(plain); i++)
        g_assert_false(cla_secret_is_named(plain[i]));
}

static void test_values(void)
{
    g_auto(GStrv) settings = g_strsplit("A_TOKEN=long=value N=1 B_TOKEN=1", " ", -1);

    cla_secrets_hide(settings);

    g_autofree char *recorded = g_strjoinv(" ", settings);
    g_autofree char *revealed = cla_secret_reveal(settings[0]);
    g_autofree char *unknown = cla_secret_reveal("UNKNOWN_TOKEN=(hidden)");
    g_autofree char *log = cla_secrets_scrub("line 1: long=value, B_TOKEN=1", NULL);

    g_assert_cmpstr(recorded, ==, "A_TOKEN=(hidden) N=1 B_TOKEN=(hidden)");
    g_assert_cmpstr(revealed, ==, "A_TOKEN=long=value");
    g_assert_true(cla_secret_is_hidden(unknown));
    g_assert_cmpstr(log, ==, "line 1: (hidden), B_TOKEN=(hidden)");
}

static void test_typed(void)
{
    static const char *const cases[][2] = {{"A='b c'  N=1", "A='b c'  N=1"},
                                           {"N=1 A_TOKEN='b c'", "N=1 'A_TOKEN=(hidden)'"},
                                           {"A_TOKEN='b c", ""}};

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *hidden = cla_secrets_hide_typed(cases[i][0]);

        g_assert_cmpstr(hidden, ==, cases[i][1]);
    }
}

/* The words are set apart by |. */
static void test_commands(void)
{
    static const char *const cases[][2] = {
        {"p|--password|a b|x", "p|--password|(hidden)|x"},
        {"p|-hf_token|a|--api-key|b|--key=c",
         "p|-hf_token|(hidden)|--api-key|(hidden)|--key=(hidden)"},
        {"env|A_TOKEN=a|A_TOKEN=b|p", "env|A_TOKEN=(hidden)|A_TOKEN=(hidden)|p"},
        {"p|rtmp://me:a@b@host:1/x?token=c&n=1",
         "p|rtmp://me:(hidden)@host:1/x?token=(hidden)&n=1"},
        {"sh|-c|N=1 A_PASS='a b' p --secret c --n=2; q",
         "sh|-c|N=1 A_PASS=(hidden) p --secret (hidden) --n=2; q"},
        {"p|-H|Authorization: Bearer a", "p|-H|Authorization: Bearer (hidden)"},
        {"p|--max-tokens|64|-pass|1|--no-password|-v|--password-file|f|--bypass|x|(hidden)", NULL},
        {"sh|-c|p --token \"$T\" -pass 2 http://host:80/a@b \xff", NULL}};

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(GStrv) words = g_strsplit(cases[i][0], "|", -1);
        g_auto(GStrv) hidden = cla_command_secrets_hide(words);
        g_auto(GStrv) again = cla_command_secrets_hide(hidden);
        g_auto(GStrv) revealed = cla_command_secrets_reveal(again);
        g_autofree char *recorded = g_strjoinv("|", hidden);

        g_assert_cmpstr(recorded, ==, cases[i][cases[i][1] != NULL]);
        g_assert_cmpstrv(revealed, words);
        g_assert_true(cla_command_secrets_check(words, NULL));
        g_assert_cmpint(cla_command_secrets_check(hidden, NULL), ==, cases[i][1] == NULL);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/secrets/names", test_names);
    g_test_add_func("/secrets/values", test_values);
    g_test_add_func("/secrets/typed", test_typed);
    g_test_add_func("/secrets/commands", test_commands);
    return g_test_run();
}
