#include "engine/discovery/context-ids.h"

#include "base/text.h"
#include "engine/discovery/pci.h"
#include "model/device-name.h"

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
    /* AMD's other runtimes have the same platform, but their drivers read "(PAL,LC)" or the like.
     */
    if (g_str_equal(name, "AMD") && strstr(context->driver, "(HSA"))
        name = "AMD ROCm";
    if (version[length] == '.' && g_ascii_isdigit(version[length + 1]))
        length += 1 + strspn(version + length + 1, "0123456789");
    return length ? g_strdup_printf("%s %.*s", name, (int) length, version) : g_strdup(name);
}

/* "cpu", "gpu-0000:01:00.0" and the like: what the device alone says about where it is. */
static char *place(const ClaContext *context)
{
    const char *type = cla_device_type_names[context->device_type];

    if (cla_context_is_card(context) && *context->pci)
        return g_strdup_printf("%s-%s", type, context->pci);
    if (cla_context_is_card(context) && *context->uuid)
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

/* ROCm's APUs have a chip for their device and next to nothing for their board. */
static char *name_model(const ClaContext *context)
{
    g_autofree char *both = g_strdup_printf("%s (%s)", context->board, context->device);

    return cla_device_name_model(*context->board ? both : context->device);
}

static gboolean has_same_model(const ClaContext *a, const ClaContext *b)
{
    g_autofree char *one = name_model(a);
    g_autofree char *other = name_model(b);

    return g_str_equal(one, other);
}

/* The card's PCI address, or NULL if there is none that is its alone. */
static const char *find_address(const ClaContext *context, const GPtrArray *contexts)
{
    if (*context->address)
        return context->address;
    for (guint i = 0; cla_pci_lacks_domain(context) && i < contexts->len; i++) {
        const ClaContext *other = contexts->pdata[i];

        if (other != context && g_str_equal(other->sdk, context->sdk) &&
            g_str_equal(other->pci, context->pci))
            return NULL;
    }
    return cla_context_is_card(context) && *context->pci ? context->pci : NULL;
}

/* For a card with no address: that which another SDK gives for its UUID, or for the only card of
 * its model. */
static const char *borrow_address(const ClaContext *context, const GPtrArray *contexts)
{
    const char *found = NULL;
    gboolean ambiguous = FALSE;

    for (guint i = 0; i < contexts->len; i++) {
        const ClaContext *other = contexts->pdata[i];
        const char *address = find_address(other, contexts);

        if (address && *context->uuid && g_str_equal(other->uuid, context->uuid))
            return address;
        if (other == context || !has_same_model(other, context))
            continue;
        ambiguous |= g_str_equal(other->sdk, context->sdk) || (*context->uuid && *other->uuid);
        ambiguous |= address && found && !g_str_equal(address, found);
        found = address ? address : found;
    }
    return ambiguous ? NULL : found;
}

static char *find_hardware(const ClaContext *context, const GPtrArray *contexts)
{
    if (context->device_type == CLA_DEVICE_CPU)
        return place(context);
    if (!cla_context_is_card(context))
        return g_strdup(context->id);

    const char *address =
        *context->pci ? find_address(context, contexts) : borrow_address(context, contexts);
    if (address)
        return g_strdup_printf("%s-%s", cla_device_type_names[context->device_type], address);
    return *context->uuid && !*context->pci ? place(context) : g_strdup(context->id);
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

/* Of the names that the SDKs on @context's hardware give, a product's before a code. The SDKs' ids
 * play no part. */
static char *name_hardware(const ClaContext *context, const GPtrArray *contexts)
{
    char *best = name_model(context);

    for (guint i = 0; i < contexts->len; i++) {
        const ClaContext *other = contexts->pdata[i];

        if (!g_str_equal(other->hardware, context->hardware))
            continue;

        g_autofree char *name = name_model(other);
        int order = cla_device_name_is_code(name) - cla_device_name_is_code(best);
        if ((order ? order : strcmp(name, best)) < 0)
            cla_text_set(&best, name);
    }
    return best;
}

static void describe_hardware(ClaContext *context, const GPtrArray *contexts, const ClaHost *host)
{
    if (context->device_type == CLA_DEVICE_CPU && *host->cpu)
        cla_text_set(&context->hardware_name, host->cpu);
    else
        cla_text_take(&context->hardware_name, name_hardware(context, contexts));

    if (cla_context_is_card(context))
        context->cache_bytes = MAX(context->cache_bytes, ASSUMED_GPU_CACHE_BYTES);
    else if (context->device_type == CLA_DEVICE_SIMULATOR)
        context->cache_bytes = 0;
    else if (host->cache_bytes > 0)
        context->cache_bytes = host->cache_bytes;
    g_array_set_size(context->core_caches, 0);
    if (context->device_type == CLA_DEVICE_CPU)
        g_array_append_vals(context->core_caches, host->core_caches->data, host->core_caches->len);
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
        describe_hardware(contexts->pdata[i], contexts, system->host);
}
