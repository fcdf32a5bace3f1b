#include "app/views.h"

#include <glib/gi18n.h>

const ClaViewInfo cla_views[CLA_VIEWS] = {
    [CLA_VIEW_RESULTS] = {&cla_kind_measure, "results", "overview", "run_button", "run", "last-run",
                          CLA_APP_ID, N_("Ready to Measure"),
                          N_("A run puts each SDK through the same verified kernels. It tells you "
                             "whether your device is as fast as it should be, which SDK to use, "
                             "and what is broken."),
                          N_("Run Now"), N_("Measuring…"), N_("_Run"), .takes_preset = TRUE,
                          .takes_options = TRUE},
    [CLA_VIEW_COMPATIBILITY] =
        {&cla_kind_check, "compatibility", "compatibility", "check_button", "check", "last-check",
         "view-grid-symbolic", N_("Ready to Check"),
         N_("A check runs every benchmark at awkward sizes, and probes for faults "
            "that drivers really have. You get a bug report for each cause."),
         N_("Check Now"), N_("Checking…"), N_("_Check"), .takes_options = TRUE,
         .takes_kernels = TRUE, .others = {&cla_kind_hunt, &cla_kind_try}},
    [CLA_VIEW_DEVICES] = {&cla_kind_tune, "devices", "devices", NULL, "tune", NULL, CLA_APP_ID,
                          N_("Tuning"), NULL, N_("Tune"), N_("Measuring…"), .tunes = TRUE},
    [CLA_VIEW_STRESS] = {&cla_kind_stress, "stress", "stress", "stress_button", "stress",
                         "last-stress", "power-profile-performance-symbolic",
                         N_("Ready for a Stress Test"),
                         N_("It holds your hardware at full load, checks every result, and follows "
                            "its temperature, clock and power."),
                         N_("Start Now"), N_("Measuring…"), N_("S_tart"), .takes_duration = TRUE},
};

gboolean cla_view_starts(ClaView view, const ClaPlan *plan)
{
    gboolean starts = cla_views[view].kind == cla_plan_kind(plan);

    for (guint i = 0; i < G_N_ELEMENTS(cla_views[view].others); i++)
        starts |= cla_views[view].others[i] == cla_plan_kind(plan);
    return starts;
}

ClaView cla_view_of_plan(const ClaPlan *plan)
{
    ClaView view = CLA_VIEWS - 1;

    while (view > 0 && !cla_view_starts(view, plan))
        view--;
    return view;
}

/* A search for tuning is timed, so its figures open as a measurement's. */
ClaView cla_view_of_analysis(const ClaAnalysis *analysis)
{
    if (analysis->stress_results->len > 0)
        return CLA_VIEW_STRESS;
    if (!cla_plan_kind(analysis->run->plan)->timed ||
        cla_view_starts(CLA_VIEW_COMPATIBILITY, analysis->run->plan))
        return CLA_VIEW_COMPATIBILITY;
    return CLA_VIEW_RESULTS;
}
