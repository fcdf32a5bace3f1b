/* What ssh or srun prints while hosts are asked for their SDKs: frames, and the messages in them.
 */
#include "base/text.h"
#include "engine/remote/remote-discovery.h"
#include "fuzz.h"

#include <glib/gstdio.h>

static void take_notice(const char *text, G_GNUC_UNUSED gpointer data)
{
    fuzz_assert_harmless(text);
}

/* Both programs print the input, on standard error too, and end. */
static void put_programs_first(void)
{
    static const char script[] = "#!/bin/sh\nexec tee /dev/stderr <\"${0%/*}/input\"\n";
    g_autofree char *path = g_strconcat(fuzz_folder(), ":", g_getenv("PATH"), NULL);

    for (const char *const *name = (const char *const[]){"ssh", "srun", NULL}; *name; name++) {
        g_autofree char *program = fuzz_write(*name, (const guint8 *) script, strlen(script));

        g_assert_cmpint(g_chmod(program, 0700), ==, 0);
    }
    g_setenv("PATH", path, TRUE);
    g_unsetenv("CLARENA_SSH");
    signal(SIGPIPE, SIG_IGN);
}

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size)
{
    static gboolean prepared;
    g_autoptr(ClaPlan) plan = cla_plan_new();
    g_autoptr(ClaSystem) system = cla_system_new();
    ClaHosts *hosts = cla_hosts_new(FALSE);

    if (!prepared)
        put_programs_first();
    prepared = TRUE;
    g_free(fuzz_write("input", data, size));
    plan->slurm = TRUE;
    cla_text_append(&plan->hosts, "nowhere.invalid");
    cla_remote_discover(hosts, &(ClaDiscovery){.plan = plan}, take_notice, system);
    cla_hosts_free(hosts);

    g_assert_cmpuint(system->remotes->len, >=, 2);
    for (guint i = 0; i < system->remotes->len; i++) {
        const ClaRemote *remote = system->remotes->pdata[i];

        fuzz_assert_harmless(remote->name);
        fuzz_assert_harmless(remote->problem);
    }
    for (guint i = 0; i < system->contexts->len; i++) {
        const ClaContext *context = system->contexts->pdata[i];

        fuzz_assert_harmless(context->id);
        g_assert_cmpstr(cla_system_remote(system, context->host)->problem, ==, "");
        g_assert_true(g_str_has_prefix(context->id, context->host));
    }
    return 0;
}
