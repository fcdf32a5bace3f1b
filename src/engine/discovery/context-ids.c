#include "engine/discovery/context-ids.h"

#include "base/text.h"

#include <string.h>

/* GPUs report a fraction of their last-level cache, or none; current ones have up to this much. */
#define ASSUMED_GPU_CACHE_BYTES (128 << 20)

char *cla_context_sdk_label(const ClaContext *context)
{
    static const struct {
        const char *prefix;
        const char *name;
    } platforms[] = {
        {"Portable Computing Language", "PoCL"},
        {"Intel(R)", "Intel"},
        {"NVIDIA", "NVIDIA"},
        {"AMD Accelerated", "AMD"},
        {"rusticl", "Rusticl"},
    };
    const char *name = *context->platform ? context->platform : context->sdk;
    const char *version = context->driver + strcspn(context->driver, "0123456789");
    gsize length = strspn(version, "0123456789");

    for (guint i = 0; i < G_N_ELEMENTS(platforms); i++)
        if (g_str_has_prefix(context->platform, platforms[i].prefix))
            name = platforms[i].name;
    if (version[length] == '.' && g_ascii_isdigit(version[length + 1]))
        length += 1 + strspn(version + length + 1, "0123456789");
    return length ? g_strdup_printf("%s %.*s", name, (int) length, version) : g_strdup(name);
}

static gboolean is_card(const ClaContext *context)
{
    return context->device_type == CLA_DEVICE_GPU || context->device_type == CLA_DEVICE_ACCELERATOR;
}

/* "cpu", "gpu-0000:01:00.0" and the like: what the device alone says about where it is. */
static char *place(const ClaContext *context)
{
    const char *type = cla_device_type_names[context->device_type];

    if (is_card(context) && *context->pci)
        return g_strdup_printf("%s-%s", type, context->pci);
    if (is_card(context) && *context->uuid)
        return g_strdup_printf("%s-%s", type, context->uuid);
    return g_strdup(type);
}

/* Where the string at @offset is the same in several contexts for which @scope_offset's is too,
 * appends what @suffix gives to each. @suffix learns the context's position among them, from 1. */
static void resolve_clashes(GPtrArray *contexts, gsize offset, gsize scope_offset,
                            char *(*suffix)(const ClaContext *, guint))
{
    g_autoptr(GPtrArray) suffixes = g_ptr_array_new_with_free_func(g_free);

    for (guint i = 0; i < contexts->len; i++) {
        gpointer a = contexts->pdata[i];
        guint equal = 0;
        guint position = 0;

        for (guint j = 0; j < contexts->len; j++) {
            gpointer b = contexts->pdata[j];

            equal += g_str_equal(G_STRUCT_MEMBER(char *, a, offset),
                                 G_STRUCT_MEMBER(char *, b, offset)) &&
                     g_str_equal(G_STRUCT_MEMBER(char *, a, scope_offset),
                                 G_STRUCT_MEMBER(char *, b, scope_offset));
            if (i == j)
                position = equal;
        }
        g_ptr_array_add(suffixes, equal > 1 ? suffix(a, position) : g_strdup(""));
    }
    for (guint i = 0; i < contexts->len; i++) {
        char **field = &G_STRUCT_MEMBER(char *, contexts->pdata[i], offset);

        cla_text_take(field, g_strconcat(*field, suffixes->pdata[i], NULL));
    }
}

static char *name_suffix(const ClaContext *context, G_GNUC_UNUSED guint position)
{
    g_autofree char *slug = cla_text_slug(context->device);

    return g_strconcat(*slug ? "-" : "", slug, NULL);
}

static char *ordinal_suffix(G_GNUC_UNUSED const ClaContext *context, guint position)
{
    return g_strdup_printf("-%u", position);
}

static char *id_suffix(const ClaContext *context, G_GNUC_UNUSED guint position)
{
    return g_strdup_printf(" (%s)", context->id);
}

static char *find_hardware(const ClaContext *context, const GPtrArray *contexts)
{
    if (context->device_type == CLA_DEVICE_CPU || (is_card(context) && *context->pci))
        return place(context);
    if (!is_card(context) || !*context->uuid)
        return g_strdup(context->id);
    for (guint i = 0; i < contexts->len; i++) {
        const ClaContext *other = contexts->pdata[i];

        if (is_card(other) && *other->pci && g_str_equal(other->uuid, context->uuid))
            return place(other);
    }
    return place(context);
}

static int compare_listings(gconstpointer pa, gconstpointer pb)
{
    const ClaContext *a = *(ClaContext *const *) pa;
    const ClaContext *b = *(ClaContext *const *) pb;
    int order = strcmp(a->device, b->device);

    order = order ? order : strcmp(a->uuid, b->uuid);
    return order ? order : (int) (a->twin - b->twin);
}

static int compare_identities(gconstpointer pa, gconstpointer pb)
{
    const ClaContext *a = *(ClaContext *const *) pa;
    const ClaContext *b = *(ClaContext *const *) pb;
    int order = (a->device_type == CLA_DEVICE_SIMULATOR) - (b->device_type == CLA_DEVICE_SIMULATOR);

    return order ? order : cla_context_compare(pa, pb);
}

static void describe_hardware(ClaContext *context, const ClaContext *previous, const ClaHost *host)
{
    if (context->device_type == CLA_DEVICE_CPU && *host->cpu)
        cla_text_set(&context->hardware_name, host->cpu);
    else if (previous && g_str_equal(previous->hardware, context->hardware))
        cla_text_set(&context->hardware_name, previous->hardware_name);
    else
        cla_text_set(&context->hardware_name, *context->board ? context->board : context->device);

    if (is_card(context))
        context->cache_bytes = MAX(context->cache_bytes, ASSUMED_GPU_CACHE_BYTES);
    else if (context->device_type == CLA_DEVICE_SIMULATOR)
        context->cache_bytes = 0;
    else if (host->cache_bytes > 0)
        context->cache_bytes = host->cache_bytes;
}

void cla_context_ids_assign(ClaSystem *system)
{
    GPtrArray *contexts = system->contexts;

    g_ptr_array_sort(contexts, compare_listings);
    for (guint i = 0; i < contexts->len; i++) {
        ClaContext *context = contexts->pdata[i];
        g_autofree char *where = place(context);

        cla_text_take(&context->id, g_strdup_printf("%s/%s", context->sdk, where));
        cla_text_take(&context->label, cla_context_sdk_label(context));
    }
    resolve_clashes(contexts, offsetof(ClaContext, id), offsetof(ClaContext, sdk), name_suffix);
    resolve_clashes(contexts, offsetof(ClaContext, id), offsetof(ClaContext, sdk), ordinal_suffix);

    for (guint i = 0; i < contexts->len; i++) {
        ClaContext *context = contexts->pdata[i];

        cla_text_take(&context->hardware, find_hardware(context, contexts));
    }
    resolve_clashes(contexts, offsetof(ClaContext, label), offsetof(ClaContext, hardware),
                    id_suffix);

    g_ptr_array_sort(contexts, compare_identities);
    for (guint i = 0; i < contexts->len; i++)
        describe_hardware(contexts->pdata[i], i ? contexts->pdata[i - 1] : NULL, system->host);
}
