#include "analysis/expected-link.h"

#include "base/text.h"

#include <glib/gi18n.h>
#include <math.h>

#define MARGIN 1.1

/* Of PCIe 3.0. A link that has fallen back is slower still, and hardly any board is. */
#define OLD_BOARD_SPEED 8

#define LEAST_USUAL_WIDTH 8
#define SMALL_BAR_BYTES (256 << 20)

/* Cards with fewer lanes than their chips may advertise. */
static const struct {
    const char *names;
    double width;
} narrow_cards[] = {
    {"GT 1030|MX[1-5][0-9]0|RX 6[345]00|W6[34]00", 4},
    {"RTX (3050|[45]0[56]0)|[45]070 Laptop|RTX 2000E? Ada|RTX A(400|1000)|"
     "GT 7[13]0|RX (460|5[56]0|5[35]00|66[05]0|76[05]0)|W(66|7[56])00|Arc.* (A3[0-9]0|B5[78]0)",
     8},
};

char *cla_pcie_name(ClaPcie link)
{
    double generation = link.speed < 8 ? round(link.speed / 2.5) : round(log2(link.speed));

    return g_strdup_printf("PCIe %.0f.0 ×%.0f", generation, link.width);
}

/* The lanes that it has, as far as its name tells, and its link does not show more. */
static double count_wired_lanes(const ClaRow *row)
{
    g_autofree char *names = g_strjoin("; ", row->context->hardware_name, row->context->board,
                                       row->context->device, NULL);

    for (guint i = 0; i < G_N_ELEMENTS(narrow_cards); i++) {
        g_autofree char *pattern = g_strdup_printf("\\b(%s)(?![0-9])", narrow_cards[i].names);

        if (g_regex_match_simple(pattern, names, G_REGEX_CASELESS, 0))
            return fmax(narrow_cards[i].width, row->readings->link.width);
    }
    return INFINITY;
}

static ClaPcie narrow(ClaPcie link, double width)
{
    return (ClaPcie){link.speed, link.width > width ? width : link.width};
}

static char *describe_design(const ClaRow *row, ClaPcie card, ClaPcie slot)
{
    GString *text = g_string_new(NULL);
    double bar_bytes = row->readings->bar_bytes;

    /* Without the kernel's help, the card's own width is not known. */
    ClaPcie own = {card.speed, isnan(card.width) ? slot.width : card.width};
    if (cla_pcie_rate(slot) < cla_pcie_rate(own)) {
        g_autofree char *name = cla_pcie_name(own);

        cla_text_add_sentence(text, _("In a faster slot, the card could run as %s."), name);
    }
    if (isnan(card.width) && slot.width < LEAST_USUAL_WIDTH && isinf(count_wired_lanes(row)))
        cla_text_add_sentence(
            text, _("Only %.0f lanes are connected, so see whether the slot has no more."),
            slot.width);
    if (bar_bytes <= SMALL_BAR_BYTES && bar_bytes < (double) row->context->memory_bytes) {
        g_autofree char *size = g_format_size_full((guint64) bar_bytes, G_FORMAT_SIZE_IEC_UNITS);

        cla_text_add_sentence(
            text,
            _("Its BAR is small: the host sees only %s of its memory at once. Resizable BAR, in "
              "the firmware’s settings, can speed up transfers."),
            size);
    }
    return g_string_free(text, FALSE);
}

static void hold_against_current(ClaExpectation *expectation, const ClaRow *row, ClaPcie allowed,
                                 gboolean knows_slot)
{
    ClaPcie link = row->readings->link;

    /* A link that carried more than it can was read before it had woken up. */
    if (!(cla_pcie_rate(link) < cla_pcie_rate(allowed)) ||
        cla_fastest_rate(row) > MARGIN * cla_pcie_rate(link))
        return;

    g_autofree char *name = cla_pcie_name(link);
    if (knows_slot && link.width < allowed.width)
        expectation->fault =
            g_strdup_printf(_("The link is narrower than it should be: it runs as %s."), name);
    else if (knows_slot || link.speed < MIN(allowed.speed, OLD_BOARD_SPEED))
        expectation->fault =
            g_strdup_printf(_("The link is slower than it should be: it runs as %s."), name);
    else
        expectation->excuse = _(
            "The link is slower than the card, and the system does not say what the slot allows.");
}

ClaExpectation cla_expect_link(const ClaRow *best, G_GNUC_UNUSED const GPtrArray *peers)
{
    const ClaReadings *readings = best->readings;
    double lanes = count_wired_lanes(best);
    ClaPcie card = narrow(readings->card_link, lanes);
    ClaPcie slot = narrow(readings->slot_link, lanes);
    gboolean knows_slot = cla_pcie_rate(slot) > 0;
    ClaPcie allowed = knows_slot ? slot : card;

    if (isnan(cla_pcie_rate(allowed)))
        return cla_expect_nothing(_("The driver does not say what the card’s link can do."));
    if (cla_pcie_rate(readings->link) > cla_pcie_rate(allowed))
        return cla_expect_nothing(_("The link is said to be faster than the card allows."));

    g_autofree char *name = cla_pcie_name(allowed);
    ClaExpectation expectation = {
        cla_pcie_rate(allowed),
        g_strdup_printf(
            knows_slot ? _("%s, which card and slot allow together, before the cost of packets.")
                       : _("The card’s %s, before the cost of packets."),
            name),
        .note = describe_design(best, card, slot)};

    hold_against_current(&expectation, best, allowed, knows_slot);
    return cla_expect_unless_passed(best, expectation, MARGIN);
}
