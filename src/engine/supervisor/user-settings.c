#include "engine/supervisor/user-settings.h"

#include "base/secrets.h"
#include "base/text.h"
#include "engine/discovery/sdk-quirks.h"

#include <string.h>

#define BUILD_FAILED (1U << CLA_STATUS_BUILD_FAILED)
#define WRONG (1U << CLA_STATUS_WRONG)

/* The first that matches gives the statuses. An SDK must take the first kind of option, and give
 * the same answers; it may refuse the second. Any other may be invalid, or change results. */
static const struct {
    const char *pattern;
    guint statuses;
} effects[] = {
    {"^(-cl-opt-disable|-cl-kernel-arg-info|-w)$", 0},
    {"^(-cl-std=.*|-g|-Werror)$", BUILD_FAILED},
    {"", BUILD_FAILED | WRONG},
};

GStrv cla_options_split(const char *text)
{
    return cla_text_find_all(text, "(?:-[DUI] +|-include +)?(?:\"[^\"]*\"|\\S)+", 0);
}

/* Whether @option sets a macro that one of the programs in @calls uses. */
static gboolean changes_source(const char *option, const GPtrArray *calls)
{
    g_auto(GStrv) parts = g_regex_split_simple("^-[DU] *(\\w+)", option, 0, 0);

    if (g_strv_length(parts) < 2)
        return FALSE;

    g_autofree char *pattern = g_strdup_printf("\\b%s\\b", parts[1]);
    for (guint i = 0; i < calls->len; i++) {
        const ClaCall *call = calls->pdata[i];

        if (call->kind != CLA_CALL_BUILD)
            continue;

        g_autofree char *source = cla_text_from_bytes(call->data);
        if (g_regex_match_simple(pattern, source, G_REGEX_RAW, 0))
            return TRUE;
    }
    return FALSE;
}

gboolean cla_option_can_cause(const char *option, const ClaAttempt *failure)
{
    guint kind = 0;

    /* A changed kernel may do anything once it runs, but no source excuses a compiler's crash. */
    if (failure->stage > CLA_STAGE_BUILD && changes_source(option, failure->calls))
        return TRUE;
    while (!g_regex_match_simple(effects[kind].pattern, option, 0, 0))
        kind++;
    return (effects[kind].statuses & (1U << failure->status)) != 0;
}

GStrv cla_variables_list(const ClaSdk *sdk)
{
    g_autoptr(GStrvBuilder) settings = g_strv_builder_new();

    for (char **setting = sdk->environment; *setting; setting++)
        if (!cla_sdk_quirks_is_needed(*setting))
            g_strv_builder_add(settings, *setting);
    return g_strv_builder_end(settings);
}

ClaSdk *cla_variables_keep_only(const ClaSdk *sdk, char *const *kept)
{
    g_autoptr(GStrvBuilder) settings = g_strv_builder_new();
    ClaSdk *copy = cla_record_copy(sdk);

    for (char **setting = sdk->environment; *setting; setting++) {
        g_autofree char *whole = cla_secret_reveal(*setting);
        g_auto(GStrv) parts = g_strsplit(whole, "=", 2);

        /* An exported variable has to be taken away. One that --env replaced comes back. */
        if (cla_sdk_quirks_is_needed(*setting) || cla_text_listed(kept, *setting))
            g_strv_builder_add(settings, *setting);
        else if (g_strcmp0(g_getenv(parts[0]), parts[1]) == 0)
            g_strv_builder_add(settings, parts[0]);
    }
    g_strfreev(copy->environment);
    copy->environment = g_strv_builder_end(settings);
    return copy;
}
