#include "engine/storage/trust.h"

#include "base/secrets.h"
#include "base/text.h"

static void add_record(GChecksum *digest, gconstpointer record)
{
    g_autofree char *line = cla_record_to_line("", record);

    g_checksum_update(digest, (const guchar *) line, -1);
}

/* Of an empty file. */
static char *find_path(const ClaRun *run)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);

    add_record(digest, run->plan);
    for (guint i = 0; i < run->system->sdks->len; i++)
        add_record(digest, run->system->sdks->pdata[i]);
    for (guint i = 0; i < run->system->remotes->len; i++)
        g_checksum_update(
            digest, (const guchar *) ((ClaRemote *) run->system->remotes->pdata[i])->destination,
            -1);
    return g_build_filename(g_get_user_data_dir(), "clarena", "own-runs",
                            g_checksum_get_string(digest), NULL);
}

/* If it cannot be written, the run only needs the user's word to go on. */
void cla_trust_note(const ClaRun *run)
{
    g_return_if_fail(run != NULL);

    g_autofree char *path = find_path(run);
    g_autofree char *folder = g_path_get_dirname(path);

    g_mkdir_with_parents(folder, 0700);
    g_file_set_contents_full(path, "", 0, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
}

gboolean cla_trust_is_own(const ClaRun *run)
{
    g_return_val_if_fail(run != NULL, FALSE);

    g_autofree char *path = find_path(run);

    return g_file_test(path, G_FILE_TEST_EXISTS);
}

gboolean cla_trust_needs_consent(const ClaRun *run)
{
    g_return_val_if_fail(run != NULL, TRUE);

    gboolean found =
        run->plan->kernel_files->len > 0 || *run->plan->build_options || *run->plan->output_folder;

    for (guint i = 0; i < run->attempts->len; i++) {
        const ClaJob *job = ((const ClaAttempt *) run->attempts->pdata[i])->job;

        found |= *job->options || *job->output_folder;
    }
    return found && !cla_trust_is_own(run);
}

static gboolean has_variables(const ClaRun *run, const ClaPlan *given)
{
    char **wanted = run->plan->environment;
    g_auto(GStrv) offered = g_new0(char *, 1);

    for (char **setting = given->environment; *setting; setting++) {
        g_autofree char *hidden = cla_secret_hide(*setting);

        cla_text_append(&offered, cla_text_listed(wanted, hidden) ? hidden : *setting);
    }
    return g_strv_equal((const char **) wanted, (const char **) offered);
}

static gboolean has_slurm(const ClaRun *run, const ClaPlan *given)
{
    gboolean used = run->plan->slurm;

    for (guint i = 0; i < run->system->remotes->len; i++)
        used |= !*((const ClaRemote *) run->system->remotes->pdata[i])->destination;
    return !used || (given->slurm && g_strv_equal((const char **) run->plan->slurm_options,
                                                  (const char **) given->slurm_options));
}

static const char *find_host(const ClaRun *run, const ClaPlan *given)
{
    for (char **host = run->plan->hosts; *host; host++)
        if (!cla_text_listed(given->hosts, *host))
            return *host;
    for (guint i = 0; i < run->system->remotes->len; i++) {
        const char *host = ((const ClaRemote *) run->system->remotes->pdata[i])->destination;

        if (*host && !cla_text_listed(given->hosts, host))
            return host;
    }
    return NULL;
}

ClaTrustGap cla_trust_find_gap(const ClaRun *run, const ClaPlan *given, char **what)
{
    g_return_val_if_fail(run != NULL && given != NULL && what != NULL, CLA_TRUST_VARIABLES);

    if (!has_variables(run, given)) {
        *what = g_strjoinv(" ", run->plan->environment);
        return CLA_TRUST_VARIABLES;
    }
    if (!has_slurm(run, given)) {
        *what = g_strjoinv(" ", run->plan->slurm_options);
        return CLA_TRUST_SLURM;
    }
    *what = g_strdup(find_host(run, given));
    return *what ? CLA_TRUST_HOST : CLA_TRUST_WHOLE;
}
