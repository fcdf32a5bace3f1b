#include "engine/kernels/dispute.h"

ClaDispute *cla_dispute_new(const ClaSides *sides, const ClaKernelTest *test,
                            const ClaTraits *traits)
{
    ClaDispute dispute = {*sides, test, traits, .hidden_macros = g_new0(char *, 1)};

    return g_memdup2(&dispute, sizeof dispute);
}

void cla_dispute_free(ClaDispute *dispute)
{
    cla_sides_clear(&dispute->sides);
    g_strfreev(dispute->hidden_macros);
    g_free(dispute);
}

gboolean cla_dispute_guesses_order(const ClaDispute *dispute)
{
    return !dispute->has_run_backwards && dispute->traits && dispute->traits->atomics;
}

/* A fault that comes and goes would seem to go with any control. */
static gboolean are_steady(const ClaSide *a, const ClaSide *b)
{
    return !a->unsteady && !b->unsteady;
}

static gboolean agree_under_controls(const ClaSides *sides, const ClaSide *a, const ClaSide *b)
{
    for (guint i = 0; i <= a->seconded->len; i++)
        for (guint j = 0; j <= b->seconded->len; j++)
            if (cla_sides_agree(sides, i ? a->seconded->pdata[i - 1] : a->controlled,
                                j ? b->seconded->pdata[j - 1] : b->controlled, &(ClaComparing){0}))
                return TRUE;
    return FALSE;
}

/* Whether, and through which freedoms, @side's outputs are explained by @head's. */
static gboolean explain(const ClaDispute *dispute, const ClaSide *side, const ClaSide *head,
                        guint *freedoms)
{
    const ClaSides *sides = &dispute->sides;
    g_autoptr(GPtrArray) all = g_ptr_array_new();

    *freedoms = CLA_FREEDOM_ORDER;
    if (cla_sides_agree(sides, side->outputs, head->outputs, &(ClaComparing){0}))
        return TRUE;
    /* But what lies outside an image may be other memory each time. */
    if (!are_steady(side, head) && !(dispute->telling & CLA_FREEDOM_BORDERS))
        return FALSE;
    *freedoms = dispute->telling;
    if (dispute->telling && agree_under_controls(sides, side, head))
        return TRUE;
    *freedoms |= head->nudged->len > 0 ? CLA_FREEDOM_ACCURACY : 0;
    if (cla_side_is_live(side))
        return head->nudged->len > 0 && cla_sides_agree(sides, side->controlled, head->controlled,
                                                        &(ClaComparing){.moved = head->nudged});
    /* The capture cannot be run again, so it has to lie within all that the other side has given.
     */
    if (dispute->telling & CLA_FREEDOMS_OF_PATH)
        return cla_sides_agree(sides, side->outputs, head->controlled,
                               &(ClaComparing){.moved = head->nudged});
    g_ptr_array_extend(all, head->others, NULL, NULL);
    g_ptr_array_extend(all, head->nudged, NULL, NULL);
    return all->len > 0 &&
           cla_sides_agree(sides, side->outputs, head->outputs, &(ClaComparing){.moved = all});
}

static gboolean are_alike_as_reals(const ClaDispute *dispute, const ClaSide *side,
                                   const ClaSide *head)
{
    ClaComparing how = {.leeway.guessing = TRUE};

    return cla_sides_agree(&dispute->sides, side->outputs, head->outputs, &how) ||
           (are_steady(side, head) &&
            cla_sides_agree(&dispute->sides, side->controlled, head->controlled, &how));
}

void cla_dispute_join_sides(const ClaDispute *dispute, gboolean guessing)
{
    g_autoptr(GPtrArray) open = cla_sides_list_open(&dispute->sides);

    for (guint i = 0; i < open->len; i++) {
        ClaSide *head = open->pdata[i];

        for (guint j = 0; j < open->len && cla_side_is_live(head) && !head->leader; j++) {
            ClaSide *side = open->pdata[j];

            if (side->leader || (j <= i && cla_side_is_live(side)))
                continue;
            if (guessing ? are_alike_as_reals(dispute, side, head)
                         : explain(dispute, side, head, &side->freedoms)) {
                side->leader = head;
                side->by_guess = guessing;
            }
        }
    }
}
