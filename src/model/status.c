#include "model/status.h"

#include <glib/gi18n.h>

const char *const cla_status_names[] = {"ok",        "wrong",   "build-failed", "error",
                                        "crashed",   "timeout", "unsupported",  "skipped",
                                        "cancelled", NULL};
const char *const cla_status_labels[] = {
    N_("verified"),  N_("wrong answer"), N_("build failed"), N_("error"),     N_("crashed"),
    N_("timed out"), N_("unsupported"),  N_("skipped"),      N_("cancelled"), NULL};
const char *const cla_stage_names[] = {"",         "load",   "enumerate", "context", "build",
                                       "allocate", "launch", "verify",    "release", NULL};
const char *const cla_flag_names[] = {
    N_("cached"),  N_("zero-copy"),   N_("noisy"),     N_("fallback"),  "clock-mismatch",
    N_("tuned"),   N_("implausible"), N_("contended"), N_("disturbed"), N_("unchecked"),
    N_("differs"), N_("unproven"),    N_("tailored"),  N_("not-held"),  NULL};

gboolean cla_status_is_misbehaviour(ClaStatus status)
{
    return status >= CLA_STATUS_WRONG && status <= CLA_STATUS_TIMEOUT;
}

const char *cla_status_label(ClaStatus status)
{
    return _(cla_status_labels[status]);
}

char *cla_flags_label(guint flags, const char *separator)
{
    const char *labels[G_N_ELEMENTS(cla_flag_names)] = {NULL};

    for (guint i = 0; cla_flag_names[i]; i++)
        labels[i] = _(cla_flag_names[i]);
    return cla_name_join_bits(labels, flags & ~CLA_FLAG_CLOCK_MISMATCH, separator);
}

const char *cla_flag_explanation(ClaFlags flag)
{
    static const char *const explanations[] = {
        N_("The data fits a cache, or nearly, so this is not the memory’s bandwidth."),
        N_("Mapping moved no data, so this is the speed of a copy within the host’s memory."),
        N_("The samples differ by more than 10%."),
        N_("A more modest profile than the hardware’s own was used, to fit the SDK’s limits or on "
           "request."),
        N_("The SDK’s event timers disagree with the host’s clock. The figures use the host’s."),
        N_("Your own tuning chose the kernel’s parameters, so other SDKs may have run with "
           "others."),
        N_("This is more than the hardware can reach, or far above its measured peak, so it is not "
           "held against other figures."),
        N_("Another Clarena was at work on this machine meanwhile."),
        N_("Other programs kept the processor busy while this was measured, so it may be far off."),
        N_("Nothing shows that its results are right: it has no expected values, and no other SDK "
           "agrees with it."),
        N_("The SDKs’ outputs differ by more than OpenCL allows, and nothing shows which is "
           "right."),
        N_("Its outputs do not show that every timed launch was carried out, so the figure is not "
           "held against others."),
        N_("The program made this launch for the device that it was captured on. It may well run "
           "on this SDK, with other source or sizes."),
        N_("The stress test did not hold on this context, though this part gave no wrong result."),
    };

    return _(explanations[g_bit_nth_lsf(flag, -1)]);
}

const char *cla_status_explanation(ClaStatus status)
{
    static const char *const explanations[] = {
        [CLA_STATUS_OK] = N_("It ran, and its output was right."),
        [CLA_STATUS_WRONG] = N_("It ran, but its output was wrong."),
        [CLA_STATUS_BUILD_FAILED] = N_("The SDK’s compiler refused the kernel."),
        [CLA_STATUS_ERROR] = N_("A call to the SDK returned an error."),
        [CLA_STATUS_CRASHED] = N_("The process ended inside the SDK."),
        [CLA_STATUS_TIMEOUT] = N_("The SDK gave no answer in the time allowed."),
        [CLA_STATUS_UNSUPPORTED] = N_("The SDK does not offer what this needs. That is no fault."),
        [CLA_STATUS_SKIPPED] = N_("It was left out, which says nothing against the SDK."),
        [CLA_STATUS_CANCELLED] = N_("The run was stopped before this was done."),
    };

    return _(explanations[status]);
}
