#include "cli/run/host-options.h"

#include "base/error.h"
#include "base/text.h"
#include "engine/typed-plan.h"

gboolean cla_host_options_fill_plan(const ClaHostOptions *options, ClaPlan *plan, GError **error)
{
    for (char **text = options->destinations; text && *text; text++)
        if (!cla_typed_plan_add_hosts(plan, *text, error))
            return FALSE;
    if (options->slurm && !cla_typed_plan_set_slurm(plan, "--slurm", options->slurm, error))
        return FALSE;
    if (options->copy_bundle && !*plan->hosts)
        return cla_fail(error, CLA_ERROR_INPUT, _("--copy-bundle goes only with --host"));
    for (char **host = plan->hosts; options->copy_bundle && *host; host++)
        cla_text_append(&plan->copy_to, *host);
    plan->remote_only = (*plan->hosts || plan->slurm) && !options->local;
    return TRUE;
}

guint cla_host_options_name_problems(const ClaSystem *system)
{
    gboolean copying_helps = FALSE;
    guint count = 0;

    for (guint i = 0; i < system->remotes->len; i++) {
        const ClaRemote *remote = system->remotes->pdata[i];

        if (!*remote->problem)
            continue;
        cla_command_say("clarena-cli: %s: %s", remote->name, remote->problem);
        copying_helps |= remote->takes_bundle;
        count++;
    }
    if (copying_helps)
        cla_command_say(_("Add --copy-bundle to copy this one into ~/.cache/clarena there, or "
                          "install clarena-cli %s."),
                        CLA_VERSION);
    return count;
}

void cla_host_options_clear(ClaHostOptions *options)
{
    g_strfreev(options->destinations);
    g_free(options->slurm);
}
