#include "engine/profiles/profile-match.h"

#include "base/text.h"
#include "engine/discovery/architecture.h"
#include "engine/profiles/profile.h"

#include <glib/gi18n.h>

/* For hardware that a user's profiles leave out. */
#define LAST_RESORT "conservative"

typedef enum {
    BY_DEVICE,
    BY_WEAKER_DEVICE,
    BY_ARCHITECTURE,
    BY_MAKER,
    BY_TYPE
} Ground;

typedef struct {
    const char *profile; /* NULL until there is a match */
    Ground ground;
} Match;

static GStrv list_eligible(const ClaContext *context, ClaPrecision precision)
{
    g_auto(GStrv) names = cla_profile_list();
    g_autoptr(GStrvBuilder) eligible = g_strv_builder_new();

    for (char **name = names; *name; name++) {
        g_autofree char *precisions = cla_profile_read(*name, "precisions");

        if (cla_profile_has(*name, "device-types", cla_device_type_names[context->device_type]) &&
            (!precisions ||
             cla_profile_has(*name, "precisions",
                             cla_precision_names[precision ? precision : CLA_PRECISION_FP32])))
            g_strv_builder_add(eligible, *name);
    }
    return g_strv_builder_end(eligible);
}

static gboolean names_device(const char *profile, const char *device, const ClaContext *context)
{
    g_autofree char *aliases = cla_profile_read(profile, "aliases");
    g_autofree char *all = g_strjoin(";", device, aliases, NULL);
    g_auto(GStrv) names = cla_profile_split(all);
    g_autofree char *pattern = g_strjoinv("|", names);

    return cla_architecture_name_has(context->hardware_name, pattern);
}

/* The device itself; or else the strongest that is no stronger; or else the generation's own. */
static Match match_within(char **profiles, const ClaContext *context, const char *architecture)
{
    Match best = {NULL, BY_ARCHITECTURE};
    gint64 strongest = 0;

    for (; *profiles; profiles++) {
        g_autofree char *device = cla_profile_read(*profiles, "device");
        g_autofree char *units = cla_profile_read(*profiles, "units");
        gint64 strength = units ? g_ascii_strtoll(units, NULL, 10) : 0;

        if (!cla_profile_has(*profiles, "architectures", architecture))
            continue;
        if (device && names_device(*profiles, device, context))
            return (Match){*profiles, BY_DEVICE};
        if (!device && !best.profile) {
            best.profile = *profiles;
        } else if (device && strength > strongest && strength <= context->hardware_units) {
            best = (Match){*profiles, BY_WEAKER_DEVICE};
            strongest = strength;
        }
    }
    return best;
}

static const char *find_with(char **profiles, const char *key, const char *value)
{
    while (*profiles && !cla_profile_has(*profiles, key, value))
        profiles++;
    return *profiles;
}

/* The generation in which the match was made, if in any, goes to *@architecture. */
static Match find_match(char **profiles, const ClaContext *context, char **architecture)
{
    for (*architecture = g_strdup(context->architecture); *architecture;
         cla_text_take(architecture, cla_architecture_older(*architecture))) {
        Match match = match_within(profiles, context, *architecture);

        if (match.profile)
            return match;
    }

    const char *makers = find_with(profiles, "maker", context->maker);
    const char *types = find_with(profiles, "default", "true");

    if (makers)
        return (Match){makers, BY_MAKER};
    return (Match){types ? types : LAST_RESORT, BY_TYPE};
}

char *cla_profile_match(const ClaContext *context, ClaPrecision precision)
{
    g_auto(GStrv) profiles = list_eligible(context, precision);
    g_autofree char *architecture = NULL;

    return g_strdup(find_match(profiles, context, &architecture).profile);
}

static void add_ground(GString *text, Match match, const ClaContext *context,
                       const char *architecture)
{
    g_autofree char *device = cla_profile_read(match.profile, "device");
    g_autofree char *title = architecture ? cla_architecture_title(architecture)
                                          : cla_architecture_maker_title(context->maker);

    if (match.ground == BY_DEVICE)
        cla_text_add_sentence(text, _("It is for this device, the %s."), device);
    else if (match.ground == BY_WEAKER_DEVICE)
        cla_text_add_sentence(
            text, _("It is for the %s, the nearest known device that is no stronger."), device);
    else if (match.ground == BY_ARCHITECTURE && g_strcmp0(architecture, context->architecture) == 0)
        cla_text_add_sentence(text, _("It is for this architecture, %s."), title);
    else if (match.ground == BY_ARCHITECTURE)
        cla_text_add_sentence(text, _("It is for %s, the nearest older architecture that has one."),
                              title);
    else if (match.ground == BY_MAKER)
        cla_text_add_sentence(text, _("It is for GPUs from %s that have no closer one."), title);
    else
        cla_text_add_sentence(text, "%s",
                              _("It is for devices of this type that have no closer one."));
}

char *cla_profile_match_explain(const ClaContext *context, ClaPrecision precision)
{
    g_auto(GStrv) profiles = list_eligible(context, precision);
    g_autofree char *architecture = NULL;
    Match match = find_match(profiles, context, &architecture);
    g_autofree char *basis = cla_profile_read(match.profile, "measured-on");
    g_auto(GStrv) chain = cla_profile_chain(match.profile, "next");
    g_autofree char *rest = g_strjoinv(", ", chain + 1);
    GString *text = g_string_new(NULL);

    if (basis)
        cla_text_add_sentence(text, _("%s, measured on %s."), match.profile, basis);
    else
        cla_text_add_sentence(text, _("%s, an untested default."), match.profile);
    add_ground(text, match, context, architecture);
    if (*rest)
        cla_text_add_sentence(text, _("Beyond the SDK’s limits it gives way to: %s."), rest);
    return g_string_free(text, FALSE);
}

char *cla_profile_match_describe_hardware(const ClaContext *context)
{
    g_autofree char *maker =
        *context->maker ? cla_architecture_maker_title(context->maker) : g_strdup("");
    g_autofree char *title = cla_architecture_title(context->architecture);
    g_autofree char *both = g_strstrip(g_strjoin(" ", maker, title, NULL));
    guint units = context->hardware_units ? context->hardware_units : context->compute_units;

    return g_strdup_printf(ngettext("%s, %u compute unit", "%s, %u compute units", units),
                           *both ? both : _("Of no known architecture"), units);
}
