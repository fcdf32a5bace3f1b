#include "engine/kernels/ruling.h"

#include "base/text.h"

#include <glib/gi18n.h>

#define NO_PROOF "Nothing shows which is right"
#define SHAKY                                                                                      \
    "Under %s, the outputs change with the order of the work-items or from one launch to the next"

/* Each ends the sentence "It goes when …", in the order of ClaFreedoms. */
static const char *const controls[] = {
    "a * b + c is not fused and maths is not relaxed",
    "the precise functions stand in for native_ and half_ ones",
    "constants such as 0.1 are floats, as they are without fp64",
    "denormals are flushed to zero",
    "the source cannot ask about the device",
    "the local size is the same",
    "a sampler with no addressing mode stops at the edge, so that nothing undefined is read",
    "mul24 and mad24 take more than 24 bits",
    "the error that OpenCL allows in functions and their inputs is allowed for",
    "the order of atomics is left aside",
    NULL,
};

typedef struct {
    const ClaDispute *dispute;
    const ClaSides *sides;
    const ClaOpinion *opinion;
    GPtrArray *open; /* of ClaSide, as cla_sides_list_open() gives them */
    GArray *rulings;
} Court;

static void clear_ruling(gpointer data)
{
    g_free(((ClaRuling *) data)->detail);
    g_clear_pointer(&((ClaRuling *) data)->reference, cla_record_unref);
}

/* "Against PoCL 3.1: in argument 0, 1 of 8 values …", or NULL if nothing differs. */
static char *describe(const Court *court, const GPtrArray *outputs, const ClaSide *other,
                      const char *names, gboolean strict_order)
{
    ClaComparing how = {.strict_order = strict_order};
    g_autofree char *beyond = cla_sides_compare(court->sides, outputs, other->outputs, &how, NULL);

    how.leeway.exact = TRUE;

    g_autofree char *any =
        beyond ? NULL : cla_sides_compare(court->sides, outputs, other->outputs, &how, NULL);
    return beyond || any ? g_strdup_printf("Against %s: %s.", names, beyond ? beyond : any) : NULL;
}

static const char *name_first(const Court *court, const ClaSide *side)
{
    return side->attempts->len > 0
               ? cla_sides_context(court->sides, side->attempts->pdata[0])->label
               : "the capture";
}

static gboolean is_racing(const Court *court)
{
    for (guint i = 0; i < court->sides->orders->len; i++)
        if (g_array_index(court->sides->orders, ClaOrder, i) == CLA_ORDER_RACING)
            return TRUE;
    return FALSE;
}

/* How @outputs, which are of @side, stand to those that they agree with. */
static void add_agreement(const Court *court, const ClaSide *side, const GPtrArray *outputs,
                          GString *text)
{
    const ClaSide *other = side->leader ? side->leader : side;
    g_autofree char *difference = describe(court, outputs, other, name_first(court, other), TRUE);
    g_autofree char *when = cla_name_join_bits(controls, side->freedoms, ", and ");

    if (!difference)
        return;
    cla_text_add_sentence(text, "%s", difference);
    if (!side->leader)
        cla_text_add_sentence(text, "That is within the tolerance for rounding.");
    else if (side->by_guess && cla_dispute_guesses_order(court->dispute))
        cla_text_add_sentence(text, "That may be the order of atomics, which could not be tried.");
    else if (side->by_guess)
        cla_text_add_sentence(
            text, "That would be rounding if these bytes are reals, which nothing shows.");
    else if (!is_racing(court))
        cla_text_add_sentence(text, "OpenCL allows that: the difference goes when %s.", when);
}

static ClaRuling *rule(const Court *court, const ClaAttempt *attempt, ClaRulingKind kind,
                       const char *detail)
{
    g_array_append_vals(court->rulings, &(ClaRuling){attempt, kind, .detail = g_strdup(detail)}, 1);
    return &g_array_index(court->rulings, ClaRuling, court->rulings->len - 1);
}

static gboolean rests_on_guess(const ClaSide *side)
{
    return side && (side->by_guess || rests_on_guess(side->leader));
}

/* For @head's side and its followers, with @remark after what each has to say of itself. */
static void rule_on_allies(const Court *court, const ClaSide *head, ClaRulingKind kind,
                           const char *remark)
{
    for (guint i = 0; i < court->sides->all->len; i++) {
        ClaSide *side = court->sides->all->pdata[i];

        for (guint j = 0; cla_side_find_head(side) == head && j < side->attempts->len; j++) {
            const ClaAttempt *attempt = side->attempts->pdata[j];
            g_autoptr(GString) text = g_string_new(NULL);

            add_agreement(court, side, attempt->outputs, text);
            if (*remark)
                cla_text_add_sentence(text, "%s", remark);
            rule(court, attempt,
                 kind == CLA_RULING_AGREES && rests_on_guess(side) ? CLA_RULING_UNCHECKED : kind,
                 text->str);
        }
    }
}

/* For those attempts, each with how it differs from @other's side. If @own_only, that is just for
 * those of the capture's SDK, and the others agree. */
static void rule_against(const Court *court, const ClaSide *head, const ClaSide *other,
                         ClaRulingKind kind, const char *remark, gboolean own_only)
{
    g_autofree char *names = cla_sides_name(court->sides, other);

    for (guint i = 0; i < court->sides->all->len; i++) {
        ClaSide *side = court->sides->all->pdata[i];

        for (guint j = 0; cla_side_find_head(side) == head && j < side->attempts->len; j++) {
            const ClaAttempt *attempt = side->attempts->pdata[j];

            if (own_only && !cla_sides_is_of_capture(court->sides, attempt)) {
                rule(court, attempt, CLA_RULING_AGREES, "");
                continue;
            }

            g_autofree char *difference = describe(court, attempt->outputs, other, names, FALSE);
            g_autofree char *detail = g_strjoin(" ", difference ? difference : "", remark, NULL);
            ClaRuling *ruling = rule(court, attempt, kind, g_strstrip(detail));
            guint index = 0;

            if (kind != CLA_RULING_WRONG)
                continue;
            g_free(cla_sides_compare(court->sides, attempt->outputs, other->outputs,
                                     &(ClaComparing){0}, &index));
            ruling->reference = cla_record_copy(other->outputs->pdata[index]);
            ruling->reference->record_bytes =
                (gint64) g_array_index(court->sides->records, gsize, index);
            ruling->reference->any_order =
                g_array_index(court->sides->orders, ClaOrder, index) == CLA_ORDER_SHUFFLED;
        }
    }
}

static gboolean has_changed_anything(const ClaSide *side)
{
    for (guint i = 0; i < side->outputs->len; i++)
        if (((const ClaOutput *) side->outputs->pdata[i])->changed)
            return TRUE;
    return FALSE;
}

static gboolean prints_too_much(const ClaSide *side)
{
    for (guint i = 0; i < side->outputs->len; i++)
        if (!*((const ClaOutput *) side->outputs->pdata[i])->digest)
            return TRUE;
    return FALSE;
}

/* Among @head and its followers: the capture, or an attempt with its very SDK. */
static gboolean includes(const Court *court, const ClaSide *head, gboolean capture)
{
    for (guint i = 0; i < court->sides->all->len; i++) {
        ClaSide *side = court->sides->all->pdata[i];

        if (cla_side_find_head(side) != head)
            continue;
        if (capture && side->has_capture && !rests_on_guess(side))
            return TRUE;
        for (guint j = 0; !capture && j < side->attempts->len; j++)
            if (cla_sides_is_of_capture(court->sides, side->attempts->pdata[j]))
                return TRUE;
    }
    return FALSE;
}

static guint count_attempts(const ClaSides *sides)
{
    guint count = 0;

    for (guint i = 0; i < sides->all->len; i++)
        count += ((const ClaSide *) sides->all->pdata[i])->attempts->len;
    return count;
}

/* If the capture only follows, no attempt would tell of its difference. */
static char *describe_capture(const Court *court, const ClaSide *head)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < court->sides->all->len; i++) {
        const ClaSide *side = court->sides->all->pdata[i];

        if (side->attempts->len > 0 || side->leader != head || count_attempts(court->sides) > 1)
            continue;
        add_agreement(court, side, side->outputs, text);
        g_string_prepend(text, "The capture is not quite the same. ");
    }
    return g_string_free(text, FALSE);
}

static void rule_on_one_side(const Court *court, const ClaSide *head)
{
    gboolean is_reference = includes(court, head, TRUE) && includes(court, head, FALSE);
    g_autofree char *capture = describe_capture(court, head);

    if (is_racing(court))
        rule_on_allies(
            court, head, CLA_RULING_UNCHECKED,
            N_("The outputs depend on the order of the work-items, so they cannot be compared."));
    else if (prints_too_much(head))
        rule_on_allies(court, head, CLA_RULING_UNCHECKED,
                       N_("It prints more than 64 KiB, which is not compared."));
    else if (court->sides->all->len == 1 && !has_changed_anything(head))
        rule_on_allies(court, head, CLA_RULING_UNCHECKED,
                       N_("It changed no buffer, so there is nothing to compare."));
    else if (is_reference || cla_sides_count_voices(court->sides, head) > 1)
        rule_on_allies(court, head, CLA_RULING_AGREES, capture);
    else if (count_attempts(court->sides) > 1 && court->sides->all->len == 1)
        rule_on_allies(
            court, head, CLA_RULING_UNCHECKED,
            N_("Only versions or devices of one SDK agree, and those can be wrong together."));
    else
        rule_on_allies(court, head, CLA_RULING_UNCHECKED, capture);
}

static gboolean is_firm(const ClaSide *side)
{
    return !side->unsteady && !side->depends_on_order;
}

/* The sides that are not firm. The caller frees the result. */
static char *name_shaky(const Court *court)
{
    GString *names = g_string_new(NULL);

    for (guint i = 0; i < court->open->len; i++)
        if (!is_firm(court->open->pdata[i]))
            g_string_append_printf(names, "%s%s", names->len ? " and " : "",
                                   name_first(court, court->open->pdata[i]));
    return g_string_free(names, FALSE);
}

/* Independent SDKs agree, every time and in any order, and no others do. */
static gboolean has_majority(const Court *court)
{
    return cla_sides_count_voices(court->sides, court->open->pdata[0]) > 1 &&
           cla_sides_count_voices(court->sides, court->open->pdata[1]) < 2 &&
           is_firm(court->open->pdata[0]);
}

/* The sentence, if the kernel has been shown to have no one answer; or NULL. */
static char *find_race(const Court *court, const char *shaky)
{
    /* If the race has been found, what is left lies beyond its reach. */
    if (court->opinion->kind == CLA_OPINION_RACE &&
        (*shaky || !(has_majority(court) || is_racing(court))))
        return g_strconcat("The kernel has a race, so its outputs cannot be compared. ",
                           court->opinion->complaint, NULL);
    if (*shaky && !has_majority(court) && court->opinion->kind != CLA_OPINION_VALID)
        return g_strdup_printf(SHAKY ", so they cannot be compared.", shaky);
    return NULL;
}

/* The sentence, if anything but a fault of an SDK could still be the cause; or NULL. */
static char *find_doubt(const Court *court, const char *shaky)
{
    const ClaDispute *dispute = court->dispute;
    const ClaTraits *traits = dispute->traits;
    g_autofree char *untried = cla_name_join_bits(controls, dispute->untried, ", or ");

    if (court->opinion->complaint)
        return g_strconcat("The kernel itself may be at fault. ", court->opinion->complaint, NULL);
    if (*shaky && (court->opinion->kind != CLA_OPINION_VALID || !traits || traits->atomics))
        return g_strdup_printf(NO_PROOF ". " SHAKY ".", shaky);
    if (is_racing(court))
        return g_strdup(NO_PROOF ": other outputs depend on the order of the work-items.");
    if (*untried)
        return g_strdup_printf(NO_PROOF ": it could not be tried whether this goes when %s.",
                               untried);
    if (traits && traits->sub_groups && !dispute->has_run_backwards &&
        court->opinion->kind != CLA_OPINION_VALID)
        return g_strdup(NO_PROOF ": the kernel may depend on the size of a sub-group.");
    return NULL;
}

static const ClaSide *find_opponent(const Court *court, guint index)
{
    return court->open->pdata[index == 0];
}

static void rule_on_all(const Court *court, ClaRulingKind kind, const char *remark)
{
    for (guint i = 0; i < court->open->len; i++)
        rule_against(court, court->open->pdata[i], find_opponent(court, i), kind, remark, FALSE);
}

/* All that ran agree, but not with the capture. */
static void rule_against_capture(const Court *court, const char *doubt)
{
    const ClaSide *head = court->open->pdata[0];
    const ClaSide *capture = court->open->pdata[1];
    gboolean backed = cla_sides_count_voices(court->sides, head) > 1;

    if (!includes(court, head, FALSE) && backed)
        rule_on_allies(court, head, CLA_RULING_AGREES, "");
    else if (!includes(court, head, FALSE) && (court->dispute->telling & CLA_FREEDOMS_OF_PATH))
        rule_on_all(
            court, CLA_RULING_UNCHECKED,
            "The kernel may take another path on this SDK, and the capture cannot be run again.");
    else if (!includes(court, head, FALSE))
        rule_on_all(court, CLA_RULING_DIFFERS,
                    doubt ? doubt : NO_PROOF "; the SDK of the capture, or another one, would.");
    else if (backed)
        rule_against(
            court, head, capture, CLA_RULING_DIFFERS,
            "That was made with this very SDK, with which others now agree. Has the file changed?",
            TRUE);
    else
        rule_against(
            court, head, capture, doubt ? CLA_RULING_DIFFERS : CLA_RULING_WRONG,
            doubt ? doubt
                  : "That was made with this very SDK, and no freedom of OpenCL explains it.",
            FALSE);
}

static void rule_on_several_sides(const Court *court)
{
    const ClaSide *first = court->open->pdata[0];
    g_autofree char *shaky = name_shaky(court);
    g_autofree char *race = find_race(court, shaky);
    g_autofree char *doubt = find_doubt(court, shaky);

    if (race) {
        rule_on_all(court, CLA_RULING_UNCHECKED, race);
    } else if (court->open->len == 2 &&
               ((const ClaSide *) court->open->pdata[1])->attempts->len == 0) {
        rule_against_capture(court, doubt);
    } else if (doubt || !has_majority(court)) {
        rule_on_all(court, CLA_RULING_DIFFERS,
                    doubt ? doubt : NO_PROOF "; one more SDK, or expected values, would.");
    } else {
        rule_on_allies(court, first, CLA_RULING_AGREES, "");
        for (guint i = 1; i < court->open->len; i++)
            rule_against(court, court->open->pdata[i], first, CLA_RULING_WRONG,
                         is_firm(court->open->pdata[i])
                             ? "No freedom of OpenCL explains it."
                             : "It also differs from itself, though the kernel has no race.",
                         FALSE);
    }
}

gboolean cla_rulings_need_opinion(const ClaDispute *dispute)
{
    g_autoptr(GPtrArray) open = cla_sides_list_open(&dispute->sides);

    return open->len > 1;
}

GArray *cla_rulings_make(const ClaDispute *dispute, const ClaOpinion *opinion)
{
    g_autoptr(GPtrArray) open = cla_sides_list_open(&dispute->sides);
    Court court = {dispute, &dispute->sides, opinion, open,
                   g_array_new(FALSE, FALSE, sizeof(ClaRuling))};

    g_array_set_clear_func(court.rulings, clear_ruling);
    if (open->len == 1)
        rule_on_one_side(&court, open->pdata[0]);
    else
        rule_on_several_sides(&court);
    return court.rulings;
}
