#include "benchmarks/kernel/parsed-file.h"

#include "base/text.h"
#include "benchmarks/kernel/argument-type.h"

static gboolean needs_signatures(const ClaKernelHeader *header)
{
    gboolean needed = header->tests->len == 0;

    for (guint i = 0; i < header->tests->len && !needed; i++)
        needed = cla_argument_type_needs_signature(header->tests->pdata[i]);
    return needed;
}

const ClaParsedFile *cla_parsed_file_get(const ClaKernelFile *file)
{
    static ClaKernelFile *last;
    static ClaParsedFile parsed;

    if (file == last)
        return &parsed;
    g_clear_pointer(&last, cla_record_unref);
    last = cla_record_ref(file);
    g_clear_pointer(&parsed.header, cla_kernel_header_free);
    cla_text_take(&parsed.source, cla_text_from_bytes(file->source));
    parsed.header = cla_kernel_header_parse(parsed.source, NULL);
    parsed.needs_signatures = parsed.header && needs_signatures(parsed.header);
    return &parsed;
}
