#include "engine/remote/bundle.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/text.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

/* Its arguments are clarena-bundle and the programs. */
static const char pack_script[] = "folder=$(mktemp -d) || exit; trap 'rm -rf \"$folder\"' EXIT; "
                                  "sh \"$0\" \"$folder/bundle\" \"$@\" >/dev/null && "
                                  "tar -I 'gzip -1' -cf - -C \"$folder/bundle\" .";

static void refuse(ClaBundle *bundle, const char *cause)
{
    g_autofree char *line = cla_text_line(cause);

    cla_fail(&bundle->error, CLA_ERROR_FAULT, _("Cannot make a bundle: %s"), line);
}

static void on_packed(GObject *source, GAsyncResult *result, gpointer data)
{
    ClaBundle *bundle = data;
    GSubprocess *process = G_SUBPROCESS(source);
    g_autoptr(GBytes) said = NULL;

    if (!g_subprocess_communicate_finish(process, result, &bundle->archive, &said,
                                         &bundle->error) ||
        g_subprocess_get_successful(process))
        return;

    g_autofree char *cause = cla_text_from_bytes(said);
    g_clear_pointer(&bundle->archive, g_bytes_unref);
    refuse(bundle, cause);
}

ClaBundle *cla_bundle_start(void)
{
    static const char *const places[] = {"../../data",         "../benchmarks", ".",
                                         "../libexec/clarena", CLA_LIBEXECDIR,  NULL};
    g_autofree char *script = cla_paths_find(places, "clarena-bundle");
    g_autofree char *worker = cla_paths_find(places, "clarena-worker");
    g_autofree char *cli = cla_paths_find_cli();
    ClaBundle *bundle = g_new0(ClaBundle, 1);

    if (!script || !worker || !cli) {
        refuse(bundle, _("a part of Clarena is missing here."));
        return bundle;
    }

    g_autoptr(GSubprocess) process =
        g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE,
                         &bundle->error, "sh", "-c", pack_script, script, cli, worker, NULL);
    if (process)
        g_subprocess_communicate_async(process, NULL, NULL, on_packed, bundle);
    return bundle;
}

void cla_bundle_free(ClaBundle *bundle)
{
    while (!bundle->archive && !bundle->error)
        g_main_context_iteration(g_main_context_get_thread_default(), TRUE);
    g_clear_pointer(&bundle->archive, g_bytes_unref);
    g_clear_error(&bundle->error);
    g_free(bundle);
}
