#include "engine/kernels/output-store.h"

#include "base/error.h"
#include "base/text.h"
#include "formats/kernel/agreement.h"
#include "formats/kernel/contents.h"

#include <errno.h>
#include <glib/gi18n.h>

#define MAX_NAME 80

static gboolean save(const ClaOutput *output, const char *folder, const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = cla_agreement_load(output, folder);

    if (!bytes)
        return cla_fail(error, CLA_ERROR_FAULT, _("Cannot write %s: %s"), path, g_strerror(ENOENT));

    g_autoptr(GByteArray) file = g_bytes_unref_to_array(
        cla_contents_make_npy_header(output->scalar, g_bytes_get_size(bytes)));
    g_byte_array_append(file, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return g_file_set_contents(path, (const char *) file->data, file->len, error);
}

gboolean cla_output_store_save(const ClaAttempt *attempt, const char *target, GError **error)
{
    const ClaJob *job = attempt->job;
    g_autofree char *name = cla_text_slug(job->case_name);
    g_autofree char *context = cla_text_slug(attempt->context);
    /* Two cases may come to one name. */
    g_autofree char *folder = g_strdup_printf("%s/%d.%d-%.*s", target, (int) job->kernel_file,
                                              (int) job->test + 1, MAX_NAME, name);

    for (guint i = 0; i < attempt->outputs->len; i++) {
        const ClaOutput *output = attempt->outputs->pdata[i];
        g_autofree char *path =
            g_strdup_printf("%s/%s-%d.npy", folder, context, (int) output->index);

        if (!output->changed || output->printed)
            continue;
        if (g_mkdir_with_parents(folder, 0777) != 0)
            return cla_fail(error, CLA_ERROR_FAULT, _("Cannot write %s: %s"), folder,
                            g_strerror(errno));
        if (!save(output, job->output_folder, path, error))
            return FALSE;
    }
    return TRUE;
}
