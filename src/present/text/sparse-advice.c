#include "present/text/sparse-advice.h"

#include "analysis/ratio.h"
#include "base/text.h"

#include <glib/gi18n.h>
#include <math.h>

/* Padding all rows to the longest makes at most so many times the entries, if they are even. */
#define EVEN_PADDING 1.25

static const ClaRow *find_csr(const ClaSparseRanking *ranking)
{
    for (guint i = 0; i < ranking->rows->len; i++) {
        const ClaRow *row = ranking->rows->pdata[i];

        if (g_str_equal(row->benchmark->format, "CSR"))
            return row;
    }
    return NULL;
}

/* Rounded up to two digits, since it comes from a difference. */
static double count_products(const ClaRow *winner, const ClaRow *csr)
{
    double cost = winner->conversion - csr->conversion;
    double products = MAX(cost / (csr->seconds - winner->seconds), 1);
    double step = pow(10, MAX(floor(log10(products)) - 1, 0));

    return step * ceil(products / step);
}

static void weigh_conversion(GString *text, const ClaRow *winner, const ClaRow *csr)
{
    ClaRatio gain = cla_ratio_of(winner, csr);

    if (gain.change != CLA_SPEED_FASTER) {
        cla_text_add_sentence(text,
                              _("It has not been shown to beat CSR, which needs no conversion."));
        return;
    }

    g_autofree char *cost = cla_text_seconds(winner->conversion);
    double products = count_products(winner, csr);

    cla_text_add_sentence(text, _("%s is %.2f× as fast as CSR."), winner->benchmark->format,
                          gain.value);
    cla_text_add_sentence(
        text,
        ngettext("Converting from CSR takes %s of one core, and pays after about %.0f product.",
                 "Converting from CSR takes %s of one core, and pays after about %.0f products.",
                 (gulong) products),
        cost, products);
}

static gboolean pads_rows(const ClaRow *row)
{
    return !g_strv_contains((const char *const[]){"CSR", "COO", NULL}, row->benchmark->format);
}

/* Whether the winner is shown to beat the formats that pad if it does not, or the reverse. */
static gboolean padding_decides(const ClaSparseRanking *ranking)
{
    const ClaRow *winner = ranking->rows->pdata[0];

    for (guint i = 1; i < ranking->rows->len; i++)
        if (pads_rows(ranking->rows->pdata[i]) != pads_rows(winner))
            return cla_ratio_of(winner, ranking->rows->pdata[i]).change == CLA_SPEED_FASTER;
    return FALSE;
}

/* Their lengths are given as a reason only if the ranking bears that out. */
static void describe_rows(GString *text, const ClaSparseRanking *ranking)
{
    const ClaRow *winner = ranking->rows->pdata[0];
    const ClaAttempt *attempt = winner->attempt;
    double mean = attempt->work / 2 / (double) attempt->size;
    double longest = (double) attempt->longest_row;
    gboolean even = longest <= EVEN_PADDING * mean;
    g_autofree char *usual = cla_text_figure(mean);

    if (mean < 0.5)
        cla_text_add_sentence(
            text, _("Most rows are empty: the mean length is %s, and the greatest %.0f."), usual,
            longest);
    else if (even != pads_rows(winner) || !padding_decides(ranking))
        cla_text_add_sentence(text, _("The rows’ mean length is %s, and the greatest %.0f."), usual,
                              longest);
    else
        cla_text_add_sentence(
            text,
            even ? _("The rows are even, which keeps padding low: their mean length is %s, and the "
                     "greatest %.0f.")
                 : _("The rows are uneven, which works against padding: their mean length is %s, "
                     "and the greatest %.0f."),
            usual, longest);
}

static void describe_columns(GString *text, const ClaRow *winner)
{
    const ClaAttempt *attempt = winner->attempt;

    if (attempt->narrow_share >= 0.5)
        cla_text_add_sentence(
            text,
            _("Neighbouring rows have nearby columns, so %s stores %.0f%% of them in 16 bits."),
            winner->benchmark->format, 100 * attempt->narrow_share);
    /* The hybrid format has panels only for its overflow, which may be empty. */
    if (attempt->panels > 1 && !pads_rows(winner))
        cla_text_add_sentence(
            text,
            _("The columns are scattered, so %s takes them in panels whose part of x suits the "
              "cache."),
            winner->benchmark->format);
}

char *cla_sparse_advice(const ClaSparseRanking *ranking)
{
    GString *text = g_string_new(NULL);
    const ClaRow *winner = ranking->rows->pdata[0];
    const ClaRow *csr = find_csr(ranking);

    if (csr && csr != winner)
        weigh_conversion(text, winner, csr);
    if (winner->attempt->longest_row > 0) {
        describe_rows(text, ranking);
        describe_columns(text, winner);
    }
    return g_string_free(text, FALSE);
}
