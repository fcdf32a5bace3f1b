#include "model/system.h"

#include "base/text.h"

#include <string.h>

const char *const cla_device_type_names[] = {"cpu", "gpu", "accelerator", "simulator", NULL};

static const ClaField cla_host_fields[] = {
    CLA_FIELD(ClaHost, name, LINE, NULL),
    CLA_FIELD(ClaHost, os, LINE, NULL),
    CLA_FIELD(ClaHost, cpu, LINE, NULL),
    CLA_FIELD(ClaHost, vectors, LINE, NULL),
    CLA_FIELD(ClaHost, cores, INTEGER, NULL),
    CLA_FIELD(ClaHost, cache_bytes, INTEGER, NULL),
    CLA_FIELD(ClaHost, memory_bytes, INTEGER, NULL),
};
CLA_DEFINE_RECORD(ClaHost, cla_host);

static const ClaField cla_sdk_fields[] = {
    CLA_FIELD(ClaSdk, id, LINE, NULL),
    CLA_FIELD(ClaSdk, label, LINE, NULL),
    CLA_FIELD(ClaSdk, library, LINE, NULL),
    CLA_FIELD(ClaSdk, icd_file, LINE, NULL),
    CLA_FIELD(ClaSdk, registered, BOOLEAN, NULL),
    CLA_FIELD(ClaSdk, status, ENUM, cla_status_names),
    CLA_FIELD(ClaSdk, stage, ENUM, cla_stage_names),
    CLA_FIELD(ClaSdk, detail, LINE, NULL),
    CLA_FIELD(ClaSdk, log, TEXT, NULL),
    CLA_FIELD(ClaSdk, backtrace, TEXT, NULL),
    CLA_FIELD(ClaSdk, environment, LINES, NULL),
};
CLA_DEFINE_RECORD(ClaSdk, cla_sdk);

static const ClaField cla_property_fields[] = {
    CLA_FIELD(ClaProperty, name, LINE, NULL),
    CLA_FIELD(ClaProperty, value, LINE, NULL),
};
CLA_DEFINE_RECORD(ClaProperty, cla_property);

static const ClaField cla_context_fields[] = {
    CLA_FIELD(ClaContext, id, LINE, NULL),
    CLA_FIELD(ClaContext, sdk, LINE, NULL),
    CLA_FIELD(ClaContext, label, LINE, NULL),
    CLA_FIELD(ClaContext, hardware, LINE, NULL),
    CLA_FIELD(ClaContext, hardware_name, LINE, NULL),
    CLA_FIELD(ClaContext, device_type, ENUM, cla_device_type_names),
    CLA_FIELD(ClaContext, platform, LINE, NULL),
    CLA_FIELD(ClaContext, platform_version, LINE, NULL),
    CLA_FIELD(ClaContext, device, LINE, NULL),
    CLA_FIELD(ClaContext, board, LINE, NULL),
    CLA_FIELD(ClaContext, device_version, LINE, NULL),
    CLA_FIELD(ClaContext, vendor, LINE, NULL),
    CLA_FIELD(ClaContext, driver, LINE, NULL),
    CLA_FIELD(ClaContext, pci, LINE, NULL),
    CLA_FIELD(ClaContext, uuid, LINE, NULL),
    CLA_FIELD(ClaContext, twin, INTEGER, NULL),
    CLA_FIELD(ClaContext, chip, LINE, NULL),
    CLA_FIELD(ClaContext, maker, LINE, NULL),
    CLA_FIELD(ClaContext, architecture, LINE, NULL),
    CLA_FIELD(ClaContext, matrix_units, BOOLEAN, NULL),
    CLA_FIELD(ClaContext, fp16, BOOLEAN, NULL),
    CLA_FIELD(ClaContext, fp64, BOOLEAN, NULL),
    CLA_FIELD(ClaContext, unified_memory, BOOLEAN, NULL),
    CLA_FIELD(ClaContext, compute_units, INTEGER, NULL),
    CLA_FIELD(ClaContext, hardware_units, INTEGER, NULL),
    CLA_FIELD(ClaContext, memory_bytes, INTEGER, NULL),
    CLA_FIELD(ClaContext, max_allocation_bytes, INTEGER, NULL),
    CLA_FIELD(ClaContext, local_memory_bytes, INTEGER, NULL),
    CLA_FIELD(ClaContext, cache_bytes, INTEGER, NULL),
    CLA_FIELD(ClaContext, max_work_group, INTEGER, NULL),
    CLA_FIELD(ClaContext, properties, RECORDS, &cla_property_type),
    CLA_FIELD(ClaContext, extensions, LINES, NULL),
};
CLA_DEFINE_RECORD(ClaContext, cla_context);

static const ClaField cla_system_fields[] = {
    CLA_FIELD(ClaSystem, host, RECORD, &cla_host_type),
    CLA_FIELD(ClaSystem, benchmarks, RECORDS, &cla_benchmark_info_type),
    CLA_FIELD(ClaSystem, probes, RECORDS, &cla_benchmark_info_type),
    CLA_FIELD(ClaSystem, sdks, RECORDS, &cla_sdk_type),
    CLA_FIELD(ClaSystem, contexts, RECORDS, &cla_context_type),
};
CLA_DEFINE_RECORD(ClaSystem, cla_system);

static gconstpointer find(const GPtrArray *records, gsize key_offset, const char *key)
{
    for (guint i = 0; i < records->len; i++)
        if (g_str_equal(G_STRUCT_MEMBER(char *, records->pdata[i], key_offset), key))
            return records->pdata[i];
    return NULL;
}

const ClaBenchmarkInfo *cla_system_benchmark(const ClaSystem *system, const char *name)
{
    gconstpointer found = find(system->benchmarks, offsetof(ClaBenchmarkInfo, name), name);

    return found ? found : find(system->probes, offsetof(ClaBenchmarkInfo, name), name);
}

const ClaSdk *cla_system_sdk(const ClaSystem *system, const char *id)
{
    return find(system->sdks, offsetof(ClaSdk, id), id);
}

const ClaContext *cla_system_context(const ClaSystem *system, const char *id)
{
    return find(system->contexts, offsetof(ClaContext, id), id);
}

char *cla_system_name_context(const ClaSystem *system, const ClaContext *context)
{
    const char *place = NULL;

    for (guint i = 0; i < system->contexts->len; i++) {
        const ClaContext *other = system->contexts->pdata[i];

        if (other == context || !g_str_equal(other->label, context->label))
            continue;
        if (g_str_equal(other->hardware_name, context->hardware_name))
            return g_strjoin(" · ", context->label, context->hardware, NULL);
        place = context->hardware_name;
    }
    return g_strjoin(" · ", context->label, place, NULL);
}

int cla_context_compare(gconstpointer pa, gconstpointer pb)
{
    const ClaContext *a = *(ClaContext *const *) pa;
    const ClaContext *b = *(ClaContext *const *) pb;
    int order = strcmp(a->hardware, b->hardware);

    order = order ? order : strcmp(a->sdk, b->sdk);
    return order ? order : strcmp(a->id, b->id);
}

gboolean cla_sdk_has_failed(const ClaSdk *sdk)
{
    return cla_status_is_misbehaviour(sdk->status) || sdk->status == CLA_STATUS_SKIPPED;
}

gboolean cla_context_has_precision(const ClaContext *context, ClaPrecision precision)
{
    const char *extension = cla_number_formats[precision].extension;

    return !extension || cla_text_listed(context->extensions, extension);
}

gboolean cla_context_is_alike(const ClaContext *a, const ClaContext *b)
{
    return g_str_equal(a->device, b->device) && g_str_equal(a->pci, b->pci) &&
           g_str_equal(a->uuid, b->uuid);
}
