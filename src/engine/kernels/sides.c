#include "engine/kernels/sides.h"

#include "base/text.h"
#include "formats/kernel/printed.h"
#include "formats/kernel/records.h"
#include "model/sdk-family.h"

#include <string.h>

static void free_side(gpointer data)
{
    ClaSide *side = data;
    GPtrArray *lists[] = {side->attempts,   side->outputs,  side->repeated, side->backwards,
                          side->controlled, side->seconded, side->nudged,   side->others};

    for (guint i = 0; i < G_N_ELEMENTS(lists); i++)
        g_clear_pointer(&lists[i], g_ptr_array_unref);
    g_free(side);
}

static ClaOrder order_of(const ClaSides *sides, guint index)
{
    return g_array_index(sides->orders, ClaOrder, index);
}

/* Of GBytes. */
static GPtrArray *load_moved(const ClaSides *sides, guint index, const ClaComparing *how)
{
    GPtrArray *moved = g_ptr_array_new_with_free_func((GDestroyNotify) g_bytes_unref);

    for (guint i = 0; how->moved && i < how->moved->len; i++) {
        const GPtrArray *outputs = how->moved->pdata[i];
        GBytes *bytes =
            index < outputs->len ? cla_agreement_load(outputs->pdata[index], sides->folder) : NULL;

        if (bytes)
            g_ptr_array_add(moved, bytes);
    }
    return moved;
}

static char *compare_buffers(const ClaSides *sides, const ClaOutput *type, GBytes *found,
                             GBytes *expected, guint index, const ClaComparing *how)
{
    g_autoptr(GPtrArray) moved = load_moved(sides, index, how);
    ClaLeeway leeway = how->leeway;
    ClaDisagreement worst = {0};

    leeway.record_bytes = g_array_index(sides->records, gsize, index);
    leeway.tolerance = sides->tolerance;
    leeway.moved = moved->len > 0 ? moved : NULL;
    leeway.any_order |= !how->strict_order && order_of(sides, index) == CLA_ORDER_SHUFFLED;
    if (!how->strict_order && order_of(sides, index) == CLA_ORDER_RACING)
        leeway.racing = g_hash_table_lookup(sides->racing, GUINT_TO_POINTER(index));
    if (cla_agreement_check(type, found, expected, &leeway, &worst))
        return NULL;

    g_autofree char *extent = cla_disagreement_describe(&worst);
    g_autofree char *value = cla_scalar_format(worst.scalar, worst.value);
    g_autofree char *other = cla_scalar_format(worst.scalar, worst.expected);
    return g_strdup_printf("in argument %d%s, %s: %s in place of %s", (int) type->index,
                           leeway.any_order ? " when it is sorted" : "", extent, value, other);
}

char *cla_sides_compare_one(const ClaSides *sides, const GPtrArray *found,
                            const GPtrArray *expected, guint index, const ClaComparing *how)
{
    /* A capture has no text, and two SDKs may disagree on whether there is any. */
    if (index >= MIN(found->len, expected->len) || index >= sides->orders->len)
        return NULL;

    const ClaOutput *a = found->pdata[index];
    const ClaOutput *b = expected->pdata[index];
    if (g_str_equal(a->digest, b->digest) || !*a->digest || !*b->digest ||
        (sides->only_printed && !b->printed) ||
        (b->printed && !how->strict_order && order_of(sides, index) == CLA_ORDER_RACING))
        return NULL;

    g_autoptr(GBytes) own = cla_agreement_load(a, sides->folder);
    g_autoptr(GBytes) right = cla_agreement_load(b, sides->folder);
    if (!own || !right)
        return g_strdup("the outputs can no longer be read");
    if (!b->printed)
        return compare_buffers(sides, b->untyped ? a : b, own, right, index, how);

    g_autoptr(GPtrArray) moved = load_moved(sides, index, how);
    g_autofree char *difference = cla_printed_compare(b, own, right, sides->tolerance, moved);
    return difference ? g_strconcat("in what it prints, ", difference, NULL) : NULL;
}

char *cla_sides_compare(const ClaSides *sides, const GPtrArray *found, const GPtrArray *expected,
                        const ClaComparing *how, guint *index)
{
    for (guint i = 0; i < expected->len; i++) {
        char *difference = cla_sides_compare_one(sides, found, expected, i, how);

        if (difference && index)
            *index = i;
        if (difference)
            return difference;
    }
    return NULL;
}

gboolean cla_sides_agree(const ClaSides *sides, const GPtrArray *found, const GPtrArray *expected,
                         const ClaComparing *how)
{
    g_autofree char *difference =
        found && expected ? cla_sides_compare(sides, found, expected, how, NULL) : g_strdup("");

    return !difference;
}

static ClaSide *find_side(const ClaSides *sides, GPtrArray *outputs)
{
    for (guint i = 0; i < sides->all->len; i++)
        if (cla_sides_agree(sides, outputs, ((const ClaSide *) sides->all->pdata[i])->outputs,
                            &(ClaComparing){0}))
            return sides->all->pdata[i];

    ClaSide *side = g_new0(ClaSide, 1);
    side->attempts = g_ptr_array_new_with_free_func(cla_record_unref);
    side->outputs = g_ptr_array_ref(outputs);
    side->seconded = g_ptr_array_new_with_free_func((GDestroyNotify) g_ptr_array_unref);
    side->nudged = g_ptr_array_new_with_free_func((GDestroyNotify) g_ptr_array_unref);
    side->others = g_ptr_array_new_with_free_func((GDestroyNotify) g_ptr_array_unref);
    g_ptr_array_add(sides->all, side);
    return side;
}

static gboolean shares_context(const ClaSide *a, const ClaSide *b)
{
    for (guint i = 0; i < a->attempts->len; i++)
        for (guint j = 0; j < b->attempts->len; j++)
            if (g_str_equal(((const ClaAttempt *) a->attempts->pdata[i])->context,
                            ((const ClaAttempt *) b->attempts->pdata[j])->context))
                return TRUE;
    return FALSE;
}

static gboolean departs(const ClaSides *sides, const GPtrArray *outputs, const ClaSide *side)
{
    return outputs && !cla_sides_agree(sides, outputs, side->outputs, &(ClaComparing){0});
}

void cla_sides_note_steadiness(const ClaSides *sides)
{
    for (guint i = 0; i < sides->all->len; i++) {
        ClaSide *side = sides->all->pdata[i];

        side->depends_on_order = departs(sides, side->backwards, side);
        side->unsteady = departs(sides, side->repeated, side);
        /* Two rounds of the run itself may have shown it. */
        for (guint j = 0; j < sides->all->len && !side->unsteady; j++) {
            const ClaSide *other = sides->all->pdata[j];

            side->unsteady =
                j != i && shares_context(side, other) && departs(sides, other->outputs, side);
        }
    }
}

/* Empty if the test was not captured. */
static GPtrArray *list_captured(const ClaAttempt *attempt)
{
    GPtrArray *outputs = g_ptr_array_new_with_free_func(cla_record_unref);

    for (guint i = 0; i < attempt->outputs->len; i++) {
        g_autoptr(ClaOutput) output = cla_record_copy(attempt->outputs->pdata[i]);

        if (!*output->captured)
            continue;
        cla_text_set(&output->digest, output->captured);
        g_ptr_array_add(outputs, g_steal_pointer(&output));
    }
    return outputs;
}

void cla_sides_fill(ClaSides *sides, const GPtrArray *attempts)
{
    const ClaAttempt *first = attempts->pdata[0];
    g_autoptr(GPtrArray) captured = list_captured(first);

    sides->all = g_ptr_array_new_with_free_func(free_side);
    sides->orders = g_array_new(FALSE, TRUE, sizeof(ClaOrder));
    sides->records = g_array_new(FALSE, TRUE, sizeof(gsize));
    g_array_set_size(sides->records, first->outputs->len);
    sides->racing = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify) g_bytes_unref);
    g_array_set_size(sides->orders, first->outputs->len);
    /* A side is run again with the SDK of its first attempt, and a simulator is slow. */
    for (int simulated = FALSE; simulated <= TRUE; simulated++) {
        for (guint i = 0; i < attempts->len; i++) {
            const ClaAttempt *attempt = attempts->pdata[i];

            if ((cla_sides_context(sides, attempt)->device_type == CLA_DEVICE_SIMULATOR) ==
                simulated)
                g_ptr_array_add(find_side(sides, attempt->outputs)->attempts,
                                cla_record_ref(attempt));
        }
    }
    if (captured->len > 0 && sides->captured_on)
        find_side(sides, captured)->has_capture = TRUE;
    cla_sides_note_steadiness(sides);
}

void cla_sides_find_records(ClaSides *sides, guint index)
{
    gsize *common = &g_array_index(sides->records, gsize, index);
    gboolean is_first = TRUE;

    for (guint i = 0; i < sides->all->len; i++) {
        const ClaSide *side = sides->all->pdata[i];

        if (!side->backwards || index >= MIN(side->outputs->len, side->backwards->len))
            continue;

        const ClaOutput *output = side->outputs->pdata[index];
        g_autoptr(GBytes) a = cla_agreement_load(output, sides->folder);
        g_autoptr(GBytes) b = cla_agreement_load(side->backwards->pdata[index], sides->folder);
        gsize size = a && b ? cla_records_find_size(a, b, cla_scalar_size(output->scalar)) : 0;

        *common = is_first || size == *common ? size : 0;
        is_first = FALSE;
    }
}

static void mark_changes(const ClaSides *sides, GByteArray *marks, const GPtrArray *before,
                         const GPtrArray *after, guint index)
{
    if (!after || index >= MIN(before->len, after->len))
        return;

    g_autoptr(GBytes) a = cla_agreement_load(before->pdata[index], sides->folder);
    g_autoptr(GBytes) b = cla_agreement_load(after->pdata[index], sides->folder);
    gsize size = a && b ? MIN(g_bytes_get_size(a), g_bytes_get_size(b)) : 0;

    for (gsize i = 0; i < size; i++) {
        if (i == marks->len)
            g_byte_array_append(marks, (const guint8[]){FALSE}, 1);
        marks->data[i] |= ((const guint8 *) g_bytes_get_data(a, NULL))[i] !=
                          ((const guint8 *) g_bytes_get_data(b, NULL))[i];
    }
}

void cla_sides_mark_race(ClaSides *sides, guint index)
{
    GByteArray *marks = g_byte_array_new();

    for (guint i = 0; i < sides->all->len; i++) {
        const ClaSide *side = sides->all->pdata[i];

        mark_changes(sides, marks, side->outputs, side->repeated, index);
        mark_changes(sides, marks, side->outputs, side->backwards, index);
    }
    g_hash_table_insert(sides->racing, GUINT_TO_POINTER(index), g_byte_array_free_to_bytes(marks));
}

void cla_sides_clear(ClaSides *sides)
{
    g_array_unref(sides->records);
    g_hash_table_unref(sides->racing);
    g_ptr_array_unref(sides->all);
    g_array_unref(sides->orders);
}

gboolean cla_side_is_live(const ClaSide *side)
{
    return side->attempts->len > 0;
}

ClaSide *cla_side_find_head(ClaSide *side)
{
    while (side->leader)
        side = side->leader;
    return side;
}

const ClaContext *cla_sides_context(const ClaSides *sides, const ClaAttempt *attempt)
{
    return cla_system_context(sides->system, attempt->context);
}

gboolean cla_sides_is_of_capture(const ClaSides *sides, const ClaAttempt *attempt)
{
    const ClaContext *context = cla_sides_context(sides, attempt);
    g_autofree char *own = g_strjoin(" ", context->platform, context->driver, NULL);
    g_autofree char *line = cla_text_line(own);

    return g_strcmp0(line, sides->captured_on) == 0;
}

/* The name of its platform is followed by that of its driver, with nothing to part them. */
static const char *find_family_of_capture(const ClaSides *sides)
{
    const GPtrArray *contexts = sides->system->contexts;
    const char *family = cla_sdk_family(sides->captured_on);

    for (guint i = 0; family == sides->captured_on && i < contexts->len; i++) {
        const char *platform = ((const ClaContext *) contexts->pdata[i])->platform;

        if (g_str_has_prefix(sides->captured_on, platform) &&
            sides->captured_on[strlen(platform)] == ' ')
            family = cla_sdk_family(platform);
    }
    return family;
}

/* A likeness that rests on a guess adds no voice. */
static gboolean speaks_for(const ClaSide *side, const ClaSide *head)
{
    while (side != head && side->leader && !side->by_guess)
        side = side->leader;
    return side == head;
}

static GStrv list_members(const ClaSides *sides, const ClaSide *head, gboolean by_family)
{
    GStrv names = g_new0(char *, 1);
    gboolean has_capture = FALSE;

    for (guint i = 0; i < sides->all->len; i++) {
        const ClaSide *side = sides->all->pdata[i];

        if (!speaks_for(side, head))
            continue;
        for (guint j = 0; j < side->attempts->len; j++) {
            const ClaContext *context = cla_sides_context(sides, side->attempts->pdata[j]);

            cla_text_append_once(&names,
                                 by_family ? cla_sdk_family(context->platform) : context->label);
        }
        has_capture |= side->has_capture;
    }
    if (has_capture)
        cla_text_append_once(&names, by_family ? find_family_of_capture(sides) : "the capture");
    return names;
}

guint cla_sides_count_voices(const ClaSides *sides, const ClaSide *head)
{
    g_auto(GStrv) families = list_members(sides, head, TRUE);

    return g_strv_length(families);
}

char *cla_sides_name(const ClaSides *sides, const ClaSide *head)
{
    g_auto(GStrv) labels = list_members(sides, head, FALSE);

    return g_strjoinv(", ", labels);
}

static int compare_sides(gconstpointer pa, gconstpointer pb, gpointer sides)
{
    const ClaSide *a = *(ClaSide *const *) pa;
    const ClaSide *b = *(ClaSide *const *) pb;
    int order = (int) cla_sides_count_voices(sides, b) - (int) cla_sides_count_voices(sides, a);

    return order ? order : (int) b->attempts->len - (int) a->attempts->len;
}

GPtrArray *cla_sides_list_open(const ClaSides *sides)
{
    GPtrArray *open = g_ptr_array_new();

    for (guint i = 0; i < sides->all->len; i++)
        if (!((const ClaSide *) sides->all->pdata[i])->leader)
            g_ptr_array_add(open, sides->all->pdata[i]);
    g_ptr_array_sort_with_data(open, compare_sides, (gpointer) sides);
    return open;
}
