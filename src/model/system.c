#include "model/system.h"

#include "base/text.h"
#include "model/device-name.h"

#include <glib/gi18n.h>
#include <string.h>

/* Zink and clvk report 1 compute unit, and an Adreno 9,999. */
#define MOST_CARD_UNITS 2048
#define FIRST_FP16_CAPABILITY 5.3
#define GUESSED_CARD_UNITS 256

const char *const cla_device_type_names[] = {"cpu", "gpu", "accelerator", "simulator", NULL};

static const ClaField cla_host_fields[] = {
    CLA_FIELD(ClaHost, name, LINE, NULL),
    CLA_FIELD(ClaHost, os, LINE, NULL),
    CLA_FIELD(ClaHost, cpu, LINE, NULL),
    CLA_FIELD(ClaHost, vectors, LINE, NULL),
    CLA_FIELD(ClaHost, cores, INTEGER, NULL),
    CLA_FIELD(ClaHost, cache_bytes, INTEGER, NULL),
    CLA_FIELD(ClaHost, core_caches, INTEGERS, NULL),
    CLA_FIELD(ClaHost, memory_bytes, INTEGER, NULL),
};
CLA_DEFINE_RECORD(ClaHost, cla_host);

static const ClaField cla_sdk_fields[] = {
    CLA_FIELD(ClaSdk, id, LINE, NULL),
    CLA_FIELD(ClaSdk, host, LINE, NULL),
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
    CLA_FIELD(ClaContext, host, LINE, NULL),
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
    CLA_FIELD(ClaContext, address, LINE, NULL),
    CLA_FIELD(ClaContext, uuid, LINE, NULL),
    CLA_FIELD(ClaContext, twin, INTEGER, NULL),
    CLA_FIELD(ClaContext, namesakes, INTEGER, NULL),
    CLA_FIELD(ClaContext, chip, LINE, NULL),
    CLA_FIELD(ClaContext, maker, LINE, NULL),
    CLA_FIELD(ClaContext, architecture, LINE, NULL),
    CLA_FIELD(ClaContext, matrix_units, BOOLEAN, NULL),
    CLA_FIELD(ClaContext, matrix_instruction, LINE, NULL),
    CLA_FIELD(ClaContext, matrix_precisions, BITS, cla_precision_names),
    CLA_FIELD(ClaContext, fp16, BOOLEAN, NULL),
    CLA_FIELD(ClaContext, fp64, BOOLEAN, NULL),
    CLA_FIELD(ClaContext, unified_memory, BOOLEAN, NULL),
    CLA_FIELD(ClaContext, compute_units, INTEGER, NULL),
    CLA_FIELD(ClaContext, hardware_units, INTEGER, NULL),
    CLA_FIELD(ClaContext, memory_bytes, INTEGER, NULL),
    CLA_FIELD(ClaContext, max_allocation_bytes, INTEGER, NULL),
    CLA_FIELD(ClaContext, local_memory_bytes, INTEGER, NULL),
    CLA_FIELD(ClaContext, cache_bytes, INTEGER, NULL),
    CLA_FIELD(ClaContext, core_caches, INTEGERS, NULL),
    CLA_FIELD(ClaContext, max_work_group, INTEGER, NULL),
    CLA_FIELD(ClaContext, properties, RECORDS, &cla_property_type),
    CLA_FIELD(ClaContext, extensions, LINES, NULL),
};
CLA_DEFINE_RECORD(ClaContext, cla_context);

static const ClaField cla_gpu_fields[] = {
    CLA_FIELD(ClaGpu, address, LINE, NULL), CLA_FIELD(ClaGpu, id, LINE, NULL),
    CLA_FIELD(ClaGpu, maker, LINE, NULL),   CLA_FIELD(ClaGpu, name, LINE, NULL),
    CLA_FIELD(ClaGpu, driver, LINE, NULL),
};
CLA_DEFINE_RECORD(ClaGpu, cla_gpu);

static const ClaField cla_remote_fields[] = {
    CLA_FIELD(ClaRemote, name, LINE, NULL),
    CLA_FIELD(ClaRemote, destination, LINE, NULL),
    CLA_FIELD(ClaRemote, problem, LINE, NULL),
    CLA_FIELD(ClaRemote, takes_bundle, BOOLEAN, NULL),
    CLA_FIELD(ClaRemote, host, RECORD, &cla_host_type),
    CLA_FIELD(ClaRemote, unserved, RECORDS, &cla_gpu_type),
};
CLA_DEFINE_RECORD(ClaRemote, cla_remote);

static const ClaField cla_system_fields[] = {
    CLA_FIELD(ClaSystem, host, RECORD, &cla_host_type),
    CLA_FIELD(ClaSystem, remotes, RECORDS, &cla_remote_type),
    CLA_FIELD(ClaSystem, benchmarks, RECORDS, &cla_benchmark_info_type),
    CLA_FIELD(ClaSystem, probes, RECORDS, &cla_benchmark_info_type),
    CLA_FIELD(ClaSystem, stress_tests, RECORDS, &cla_benchmark_info_type),
    CLA_FIELD(ClaSystem, sdks, RECORDS, &cla_sdk_type),
    CLA_FIELD(ClaSystem, contexts, RECORDS, &cla_context_type),
    CLA_FIELD(ClaSystem, unserved, RECORDS, &cla_gpu_type),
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
    const GPtrArray *lists[] = {system->benchmarks, system->probes, system->stress_tests};
    gconstpointer found = NULL;

    for (guint i = 0; !found && i < G_N_ELEMENTS(lists); i++)
        found = find(lists[i], offsetof(ClaBenchmarkInfo, name), name);
    return found;
}

const ClaSdk *cla_system_sdk(const ClaSystem *system, const char *id)
{
    return find(system->sdks, offsetof(ClaSdk, id), id);
}

const ClaContext *cla_system_context(const ClaSystem *system, const char *id)
{
    return find(system->contexts, offsetof(ClaContext, id), id);
}

const ClaRemote *cla_system_remote(const ClaSystem *system, const char *name)
{
    return find(system->remotes, offsetof(ClaRemote, name), name);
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

char *cla_context_label_with_host(const ClaContext *context)
{
    return g_strconcat(context->host, *context->host ? ": " : "", context->label, NULL);
}

int cla_context_compare(gconstpointer pa, gconstpointer pb)
{
    const ClaContext *a = *(ClaContext *const *) pa;
    const ClaContext *b = *(ClaContext *const *) pb;
    int order = strverscmp(a->host, b->host);

    order = order ? order : strcmp(a->hardware, b->hardware);
    order = order ? order : strcmp(a->sdk, b->sdk);
    return order ? order : strcmp(a->id, b->id);
}

gboolean cla_sdk_has_failed(const ClaSdk *sdk)
{
    return cla_status_is_misbehaviour(sdk->status) || sdk->status == CLA_STATUS_SKIPPED;
}

gboolean cla_context_has_precision(const ClaContext *context, ClaPrecision precision,
                                   gboolean on_matrix_units)
{
    const char *extension = cla_number_formats[precision].extension;

    if (on_matrix_units)
        return (context->matrix_precisions & CLA_PRECISION_BIT(precision)) != 0;
    if (CLA_PRECISION_BIT(precision) & CLA_MATRIX_ONLY_PRECISIONS)
        return FALSE;
    return !extension || cla_text_listed(context->extensions, extension);
}

gboolean cla_context_has_tested_matrix_units(const ClaContext *context)
{
    return g_str_equal(context->matrix_instruction, "mma.sync");
}

gboolean cla_context_hides_precision(const ClaContext *context, ClaPrecision precision)
{
    return precision == CLA_PRECISION_FP16 &&
           !cla_context_has_precision(context, precision, FALSE) &&
           cla_text_listed(context->extensions, "cl_nv_compiler_options") &&
           g_ascii_strtod(context->chip, NULL) >= FIRST_FP16_CAPABILITY;
}

gboolean cla_context_is_alike(const ClaContext *a, const ClaContext *b)
{
    return g_str_equal(a->device, b->device) && g_str_equal(a->pci, b->pci) &&
           g_str_equal(a->uuid, b->uuid);
}

gboolean cla_context_is_card(const ClaContext *context)
{
    return context->device_type == CLA_DEVICE_GPU || context->device_type == CLA_DEVICE_ACCELERATOR;
}

gboolean cla_context_shares_memory(const ClaContext *context)
{
    /* Rusticl gives an APU only its firmware's share of the host's memory, but larger buffers. */
    return context->unified_memory || context->max_allocation_bytes > context->memory_bytes;
}

const char *cla_context_property(const ClaContext *context, const char *name)
{
    const ClaProperty *property = find(context->properties, offsetof(ClaProperty, name), name);

    return property ? property->value : "";
}

gboolean cla_context_is_rusticl(const ClaContext *context)
{
    return g_str_equal(context->platform, "rusticl");
}

gboolean cla_context_count_is_credible(const ClaContext *context, gint64 units)
{
    return !cla_context_is_card(context) || (units > 1 && units <= MOST_CARD_UNITS);
}

gint64 cla_context_guess_units(const ClaContext *context)
{
    return cla_context_count_is_credible(context, context->compute_units)
               ? MAX(context->compute_units, 1)
               : GUESSED_CARD_UNITS;
}

gboolean cla_context_has_names(const ClaContext *context, const char *hardware_name,
                               const char *device)
{
    if (!cla_device_names_match(device, context->device))
        return FALSE;
    if (cla_device_names_match(hardware_name, context->hardware_name))
        return TRUE;
    /* A card's hardware may be named by another SDK. ROCm's device is only the chip. */
    return cla_context_is_card(context) &&
           (!*context->board || cla_device_names_match(hardware_name, context->board));
}

const char *cla_context_advise_fp64(const ClaContext *context, const ClaSdk *sdk)
{
    if (context->fp64 || !sdk)
        return NULL;
    if (cla_context_is_rusticl(context) && !g_environ_getenv(sdk->environment, "RUSTICL_FEATURES"))
        return N_("The device has no fp64 by default. A current Rusticl offers it with "
                  "RUSTICL_FEATURES=fp64 in the environment.");
    if (g_str_has_prefix(context->platform, "Intel(R)") && cla_context_is_card(context) &&
        !g_environ_getenv(sdk->environment, "IGC_EnableDPEmulation"))
        return N_("The device has no fp64 by default. Intel’s SDK emulates it with "
                  "OverrideDefaultFP64Settings=1 and IGC_EnableDPEmulation=1 in the environment.");
    return NULL;
}
