#include "model/counters.h"

#include "base/text.h"

#include <glib/gi18n.h>
#include <math.h>

/* A link may lose one bit in 10¹², which at its fastest is one a second; and some packets whenever
 * it changes its speed. */
#define LINK_ERRORS_PER_SECOND 1
#define LINK_ERRORS_AT_FIRST 100

static const char *const defect_names[] = {"uncorrected", "remap-pending", "remap-failed", NULL};

static const char *const labels[CLA_COUNTER_KINDS] = {
    [CLA_COUNTER_ECC_CORRECTED] = N_("corrected memory errors"),
    [CLA_COUNTER_ECC_UNCORRECTED] = N_("uncorrected memory errors"),
    [CLA_COUNTER_REMAPPED_ROWS] = N_("remapped rows of memory"),
    [CLA_COUNTER_XIDS] = N_("Xid events"),
    [CLA_COUNTER_PCIE_REPLAYS] = N_("PCIe replays"),
    [CLA_COUNTER_AER_CORRECTED] = N_("corrected PCIe errors"),
    [CLA_COUNTER_AER_UNCORRECTED] = N_("uncorrected PCIe errors"),
    [CLA_COUNTER_RESETS] = N_("GPU resets"),
};

#define PLACE(counter) offsetof(ClaCounters, counts[CLA_COUNTER_##counter])

static const ClaField cla_counters_fields[] = {
    {"ecc_corrected", CLA_FIELD_COUNT, PLACE(ECC_CORRECTED), NULL},
    {"ecc_uncorrected", CLA_FIELD_COUNT, PLACE(ECC_UNCORRECTED), NULL},
    {"remapped_rows", CLA_FIELD_COUNT, PLACE(REMAPPED_ROWS), NULL},
    {"xids", CLA_FIELD_COUNT, PLACE(XIDS), NULL},
    {"pcie_replays", CLA_FIELD_COUNT, PLACE(PCIE_REPLAYS), NULL},
    {"aer_corrected", CLA_FIELD_COUNT, PLACE(AER_CORRECTED), NULL},
    {"aer_uncorrected", CLA_FIELD_COUNT, PLACE(AER_UNCORRECTED), NULL},
    {"resets", CLA_FIELD_COUNT, PLACE(RESETS), NULL},
    CLA_FIELD(ClaCounters, xid, READING, NULL),
    CLA_FIELD(ClaCounters, defects, BITS, defect_names),
};
CLA_DEFINE_RECORD(ClaCounters, cla_counters);

void cla_counters_count(ClaCounters *counters, ClaCounter counter, double count)
{
    if (count >= 0)
        counters->counts[counter] = fmax(counters->counts[counter], 0) + count;
}

/* Any program that shares the card can raise these, with a wrong address or by being killed. */
static gboolean is_programs_xid(double xid)
{
    return xid == 13 || xid == 31 || xid == 43 || xid == 45;
}

void cla_counters_note_xid(ClaCounters *counters, double xid)
{
    if (xid > 0 && (isnan(counters->xid) || is_programs_xid(counters->xid)))
        counters->xid = xid;
}

void cla_counters_add(ClaCounters *counters, const ClaCounters *more)
{
    for (ClaCounter counter = 0; counter < CLA_COUNTER_KINDS; counter++)
        cla_counters_count(counters, counter, more->counts[counter]);
    cla_counters_note_xid(counters, more->xid);
    counters->defects |= more->defects;
}

gboolean cla_counters_rose(const ClaCounters *counters)
{
    for (ClaCounter counter = 0; counter < CLA_COUNTER_KINDS; counter++)
        if (counters->counts[counter] > 0)
            return TRUE;
    return FALSE;
}

static double find_allowance(const ClaCounters *counters, ClaCounter counter, double seconds)
{
    if (counter == CLA_COUNTER_PCIE_REPLAYS || counter == CLA_COUNTER_AER_CORRECTED)
        return LINK_ERRORS_AT_FIRST + LINK_ERRORS_PER_SECOND * seconds;
    return counter == CLA_COUNTER_XIDS && is_programs_xid(counters->xid) ? INFINITY : 0;
}

gboolean cla_counters_show_fault(const ClaCounters *counters, double seconds)
{
    for (ClaCounter counter = 0; counter < CLA_COUNTER_KINDS; counter++)
        if (counters->counts[counter] > find_allowance(counters, counter, seconds))
            return TRUE;
    return counters->defects != 0;
}

char *cla_counters_list_risen(const ClaCounters *counters, gboolean translate)
{
    GString *text = g_string_new(NULL);

    for (ClaCounter counter = 0; counter < CLA_COUNTER_KINDS; counter++) {
        if (!(counters->counts[counter] > 0))
            continue;
        g_string_append_printf(text, "%s%s: %.0f", text->len ? ", " : "",
                               translate ? _(labels[counter]) : labels[counter],
                               counters->counts[counter]);
        if (counter == CLA_COUNTER_XIDS && counters->xid > 0)
            g_string_append_printf(text, " (Xid %.0f)", counters->xid);
    }
    return g_string_free(text, FALSE);
}

void cla_counters_name_defects(GString *text, const ClaCounters *counters)
{
    if (counters->defects & CLA_DEFECT_UNCORRECTED)
        cla_text_add_sentence(
            text, "%s", _("Its memory has had an uncorrected error since the driver was loaded."));
    if (counters->defects & CLA_DEFECT_REMAP_PENDING)
        cla_text_add_sentence(text, "%s",
                              _("Bad memory is waiting to be remapped, which takes a restart."));
    if (counters->defects & CLA_DEFECT_REMAP_FAILED)
        cla_text_add_sentence(text, "%s", _("It has bad memory that could not be remapped."));
}

void cla_counters_explain(GString *text, const ClaCounters *counters)
{
    g_autofree char *risen = cla_counters_list_risen(counters, TRUE);

    if (*risen)
        cla_text_add_sentence(text, _("The system counted %s."), risen);
    cla_counters_name_defects(text, counters);
}

void cla_counters_name_quiet(GString *text, const ClaCounters *counters)
{
    g_autoptr(GString) quiet = g_string_new(NULL);

    for (ClaCounter counter = 0; counter < CLA_COUNTER_KINDS; counter++)
        if (counters->counts[counter] == 0)
            g_string_append_printf(quiet, "%s%s", quiet->len ? ", " : "", _(labels[counter]));
    if (quiet->len > 0)
        cla_text_add_sentence(text, _("These counters did not rise: %s."), quiet->str);
    else if (!cla_counters_rose(counters))
        cla_text_add_sentence(text, "%s",
                              _("Hardware errors are unknown: no counter of them was read."));
}
