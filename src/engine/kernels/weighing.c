#include "engine/kernels/weighing.h"

static void keep(GPtrArray **field, GPtrArray *outputs)
{
    g_clear_pointer(field, g_ptr_array_unref);
    *field = outputs ? g_ptr_array_ref(outputs) : NULL;
}

void cla_weigh_repeats(ClaDispute *dispute, ClaRerun *const *reruns, guint count)
{
    for (guint i = 0; i < count; i++) {
        ClaSide *side = reruns[i]->owner;

        keep(&side->repeated, reruns[i]->outputs);
        keep(&side->controlled, side->outputs);
    }
    cla_sides_note_steadiness(&dispute->sides);
    cla_dispute_join_sides(dispute, FALSE);
}

static gboolean moves(const ClaDispute *dispute, const ClaSide *side, guint index,
                      gboolean any_order)
{
    ClaComparing how = {.leeway.any_order = any_order, .strict_order = TRUE};
    g_autofree char *backwards =
        cla_sides_compare_one(&dispute->sides, side->backwards, side->outputs, index, &how);
    g_autofree char *repeated =
        side->repeated
            ? cla_sides_compare_one(&dispute->sides, side->repeated, side->outputs, index, &how)
            : NULL;

    return backwards || repeated;
}

/* What moves under one SDK alone may be that SDK's fault. */
static ClaOrder find_order(const ClaDispute *dispute, ClaRerun *const *reruns, guint count,
                           guint index)
{
    gboolean atomics = !dispute->traits || dispute->traits->atomics;
    gboolean keeps_values = FALSE;
    guint shown = 0;

    for (guint i = 0; i < count; i++) {
        const ClaSide *side = reruns[i]->owner;

        if (!side->backwards)
            continue;
        if (!moves(dispute, side, index, FALSE))
            return CLA_ORDER_FIXED;
        shown++;
        keeps_values |= !moves(dispute, side, index, TRUE);
    }
    if (shown == 0)
        return CLA_ORDER_FIXED;
    return atomics && keeps_values ? CLA_ORDER_SHUFFLED : CLA_ORDER_RACING;
}

void cla_weigh_backwards(ClaDispute *dispute, ClaRerun *const *reruns, guint count)
{
    GArray *orders = dispute->sides.orders;

    dispute->has_run_backwards = TRUE;
    for (guint i = 0; i < count; i++) {
        keep(&((ClaSide *) reruns[i]->owner)->backwards, reruns[i]->outputs);
        dispute->untried |= reruns[i]->outputs ? 0 : CLA_FREEDOM_ORDER;
    }
    for (guint i = 0; i < orders->len; i++) {
        g_array_index(orders, ClaOrder, i) = find_order(dispute, reruns, count, i);
        if (g_array_index(orders, ClaOrder, i) == CLA_ORDER_RACING)
            cla_sides_mark_race(&dispute->sides, i);
        if (g_array_index(orders, ClaOrder, i) == CLA_ORDER_SHUFFLED)
            cla_sides_find_records(&dispute->sides, i);
    }
    cla_sides_note_steadiness(&dispute->sides);
    cla_dispute_join_sides(dispute, FALSE);
}

/* A control counts only if all sides have run under it. */
void cla_weigh_control(ClaDispute *dispute, ClaRerun *const *reruns, guint count)
{
    for (guint i = 0; i < count; i++)
        dispute->untried |= reruns[i]->outputs ? 0 : dispute->asked;
    if (dispute->untried & dispute->asked)
        return;
    dispute->controls |= dispute->asked;
    for (guint i = 0; i < count; i++) {
        ClaSide *side = reruns[i]->owner;

        if (!side->unsteady &&
            !cla_sides_agree(&dispute->sides, reruns[i]->outputs, side->controlled,
                             &(ClaComparing){.leeway.exact = TRUE}))
            dispute->telling |= dispute->asked;
        keep(&side->controlled, reruns[i]->outputs);
        g_ptr_array_add(side->others, g_ptr_array_ref(reruns[i]->outputs));
    }
    cla_dispute_join_sides(dispute, FALSE);
}

void cla_weigh_seconders(ClaDispute *dispute, ClaRerun *const *reruns, guint count)
{
    for (guint i = 0; i < count; i++)
        if (reruns[i]->outputs)
            g_ptr_array_add(((ClaSide *) reruns[i]->owner)->seconded,
                            g_ptr_array_ref(reruns[i]->outputs));
    cla_dispute_join_sides(dispute, FALSE);
}

void cla_weigh_nudges(ClaDispute *dispute, ClaRerun *const *reruns, guint count)
{
    gboolean moved = FALSE;

    for (guint i = 0; i < count; i++) {
        ClaSide *side = reruns[i]->owner;

        dispute->untried |= reruns[i]->outputs ? 0 : CLA_FREEDOM_ACCURACY;
        if (!reruns[i]->outputs)
            continue;
        g_ptr_array_add(side->nudged, g_ptr_array_ref(reruns[i]->outputs));
        moved |= !cla_sides_agree(&dispute->sides, reruns[i]->outputs, side->controlled,
                                  &(ClaComparing){.leeway.exact = TRUE});
    }
    dispute->is_past_nudging = !moved;
    dispute->nudges += 2;
    cla_dispute_join_sides(dispute, FALSE);
}

void cla_weigh_guesses(ClaDispute *dispute)
{
    gboolean guesses_order = cla_dispute_guesses_order(dispute);
    GArray *orders = dispute->sides.orders;

    for (guint i = 0; guesses_order && i < orders->len; i++)
        g_array_index(orders, ClaOrder, i) = CLA_ORDER_SHUFFLED;
    if (guesses_order)
        cla_sides_note_steadiness(&dispute->sides);
    if (!dispute->traits || dispute->traits->reals || guesses_order)
        cla_dispute_join_sides(dispute, TRUE);
}
