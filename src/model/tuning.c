#include "model/tuning.h"

#include <glib/gi18n.h>
#include <string.h>

static const ClaField cla_tuning_fields[] = {
    CLA_FIELD(ClaTuning, context, LINE, NULL),
    CLA_FIELD(ClaTuning, sdk, LINE, NULL),
    CLA_FIELD(ClaTuning, hardware_name, LINE, NULL),
    CLA_FIELD(ClaTuning, device, LINE, NULL),
    CLA_FIELD(ClaTuning, driver, LINE, NULL),
    CLA_FIELD(ClaTuning, time, LINE, NULL),
    CLA_FIELD(ClaTuning, forced, LINE, NULL),
    CLA_FIELD(ClaTuning, job, RECORD, &cla_job_type),
    CLA_FIELD(ClaTuning, gain, NUMBER, NULL),
};
CLA_DEFINE_RECORD(ClaTuning, cla_tuning);

gboolean cla_tuning_is_for(const ClaTuning *tuning, const ClaContext *context)
{
    return g_str_equal(tuning->sdk, context->sdk) &&
           cla_context_has_names(context, tuning->hardware_name, tuning->device);
}

const ClaTuning *cla_tunings_find(const GPtrArray *tunings, const ClaContext *context,
                                  const ClaJob *job, const char *forced)
{
    const ClaTuning *exact = NULL;
    const ClaTuning *latest = NULL;

    for (guint i = 0; i < tunings->len; i++) {
        const ClaTuning *tuning = tunings->pdata[i];

        if (!cla_tuning_is_for(tuning, context) || tuning->job->precision != job->precision ||
            !g_str_equal(tuning->job->benchmark, job->benchmark))
            continue;
        if (g_str_equal(tuning->forced, forced))
            exact = tuning;
        latest = tuning;
    }
    return exact || *forced ? exact : latest;
}

char *cla_tuning_title(const ClaTuning *tuning)
{
    return g_strjoin(" ", tuning->job->benchmark, cla_precision_names[tuning->job->precision],
                     NULL);
}

char *cla_tuning_describe(const ClaTuning *tuning)
{
    g_autofree char *parameters = g_strjoinv(" ", tuning->job->parameters);
    g_autofree char *day = g_strndup(tuning->time, strcspn(tuning->time, "T"));

    return g_strdup_printf(_("Tuned from %s on %s with driver %s, for a gain of %.2f×: %s"),
                           tuning->job->profile, day, tuning->driver, tuning->gain, parameters);
}
