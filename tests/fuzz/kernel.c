/* Users' kernel files. The worker must find the very tests that the front end counted. */
#include "base/text.h"
#include "formats/kernel/header.h"
#include "formats/kernel/load.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size)
{
    g_autofree char *path = fuzz_write("k.cl", data, size);
    g_autoptr(ClaPlan) plan = cla_plan_new();
    g_autoptr(GError) error = NULL;
    gboolean loaded = cla_kernel_files_load(plan, (char *[]){path, NULL}, &error);

    fuzz_assert_either(loaded ? plan : NULL, error);
    if (!loaded)
        return 0;

    const ClaKernelFile *file = plan->kernel_files->pdata[0];
    g_autofree char *source = cla_text_from_bytes(file->source);
    g_autoptr(ClaKernelHeader) header = cla_kernel_header_parse(source, &error);

    g_assert_no_error(error);
    g_assert_cmpuint(header->tests->len, ==, g_strv_length(file->tests));
    for (char **name = file->tests; *name; name++)
        fuzz_assert_harmless(*name);
    return 0;
}
