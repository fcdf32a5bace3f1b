#include "analysis/ratio.h"

#include "analysis/statistics.h"

#include <math.h>

/* Standard errors to each side. Student's t for two rows of five rounds gives this at 95%. */
#define REACH 2.3

/* A few rounds can agree by chance, so the context's usual scatter counts as this many more. */
#define PRIOR_ROUNDS 2
#define LEAST_ROUNDS_FOR_USUAL 4
#define LEAST_ROWS_FOR_USUAL 8

/* Shorter than the scheduler's slices, an operation can wait for many times its own length. */
#define SLICE_SECONDS 4e-3

/* A GPU finishes a shorter kernel about as fast as the host can launch the next. */
#define LAUNCH_SECONDS 1.5e-5

/* What sets an operation's speed. */
typedef enum {
    PACE_HOST,
    PACE_THREADS,
    PACE_CARD,
    PACE_LAUNCHES,
    PACE_PINNED,
    PACE_PAGEABLE,
    PACES,
} Pace;

/* Standard deviations of a logarithm. */
typedef struct {
    double between_rounds; /* assumed where it has not been measured */
    double between_runs;   /* which no number of rounds averages away */
} Drift;

/* The host also runs everything else on the machine, and other virtual machines too. They share
 * its memory with a card's transfers, and its cores with the driver's thread. */
static const Drift drifts[PACES] = {
    [PACE_HOST] = {0.05, 0.025},   [PACE_CARD] = {0.02, 0.01},   [PACE_LAUNCHES] = {0.12, 0.06},
    [PACE_THREADS] = {0.12, 0.06}, [PACE_PINNED] = {0.08, 0.08}, [PACE_PAGEABLE] = {0.15, 0.15},
};

/* What the rows of one context show of how far its rounds differ. */
typedef struct {
    GArray *scatters; /* of the rows that have enough rounds for one of their own */
    /* The sum of all squared deviations, and their number. */
    double squares[PACES];
    guint repeats[PACES];
} Experience;

static Pace find_pace(const ClaRow *row)
{
    const ClaAttempt *attempt = row->attempt;

    if (!row->context || row->context->device_type != CLA_DEVICE_GPU)
        return row->seconds < CLA_LONG_KERNEL_SECONDS ? PACE_THREADS : PACE_HOST;
    if (cla_context_is_card(row->context) && attempt->bytes == 0 &&
        g_str_equal(row->benchmark->family, "transfer"))
        return g_str_equal(attempt->job->case_name, "pageable") ? PACE_PAGEABLE : PACE_PINNED;
    if (row->seconds < LAUNCH_SECONDS * (double) MAX(attempt->launches, 1))
        return PACE_LAUNCHES;
    if (row->seconds >= CLA_LONG_KERNEL_SECONDS &&
        (attempt->bytes > 0 || cla_row_counts_operations(row)))
        return PACE_CARD;
    return PACE_HOST;
}

gboolean cla_ratio_is_transfer(const ClaRow *row)
{
    return find_pace(row) == PACE_PINNED || find_pace(row) == PACE_PAGEABLE;
}

/* How far other programs may have moved the logarithm of a figure. A long operation loses about the
 * share that they took, and more where its threads wait for each other. */
static double doubt_disturbed(const ClaRow *row)
{
    if (!(row->flags & CLA_FLAG_DISTURBED))
        return 0;
    return row->seconds < SLICE_SECONDS ? 1 : 0.15 + row->disturbance / 2;
}

/* The variance of the logarithm of one round's time, and at least @assumed. */
static double find_round_variance(const ClaRow *row, const Experience *experience, double assumed)
{
    Pace pace = find_pace(row);

    return MAX(experience->squares[pace] / MAX(experience->repeats[pace], 1), assumed);
}

static double blend(double usual, double own, guint rounds)
{
    return (PRIOR_ROUNDS * usual + (rounds - 1) * own) / (PRIOR_ROUNDS + rounds - 1);
}

static void assess(ClaRow *row, const Experience *experience)
{
    Drift drift = drifts[find_pace(row)];
    double assumed = pow(drift.between_rounds, 2);
    double variance = find_round_variance(row, experience, assumed);

    row->drift = drift.between_runs;
    if (row->used_rounds >= LEAST_ROUNDS_FOR_USUAL) {
        gboolean known = experience->scatters->len >= LEAST_ROWS_FOR_USUAL;
        double usual = known ? cla_statistics_median(experience->scatters) : assumed;

        variance = blend(usual, row->scatter, row->used_rounds) / row->used_rounds;
    } else if (row->used_rounds > 1) {
        variance = blend(variance, row->full_scatter, row->used_rounds) / row->used_rounds;
    } else {
        row->drift = hypot(drift.between_runs, drift.between_rounds);
        variance += pow(row->spread, 2) / row->samples - assumed;
    }
    row->uncertainty = sqrt(pow(row->drift, 2) + variance + pow(doubt_disturbed(row), 2));
    /* Beyond this a figure says nothing, and its interval would overflow. */
    row->uncertainty = row->uncertainty < 1 ? row->uncertainty : 1;
}

static void free_experience(gpointer experience)
{
    g_array_unref(((Experience *) experience)->scatters);
    g_free(experience);
}

static void learn(GHashTable *by_context, const ClaRow *row)
{
    Experience *experience = g_hash_table_lookup(by_context, row->context);

    if (!experience) {
        experience = g_new0(Experience, 1);
        experience->scatters = g_array_new(FALSE, FALSE, sizeof(double));
        g_hash_table_insert(by_context, (gpointer) row->context, experience);
    }
    if (row->used_rounds >= LEAST_ROUNDS_FOR_USUAL)
        g_array_append_vals(experience->scatters, &row->scatter, 1);
    if (row->flags & CLA_FLAG_DISTURBED)
        return;
    experience->squares[find_pace(row)] += (row->used_rounds - 1) * row->full_scatter;
    experience->repeats[find_pace(row)] += row->used_rounds - 1;
}

void cla_ratio_assess(const GPtrArray *rows)
{
    g_autoptr(GHashTable) by_context = g_hash_table_new_full(NULL, NULL, NULL, free_experience);

    for (guint i = 0; i < rows->len; i++)
        if (cla_row_is_timed(rows->pdata[i]))
            learn(by_context, rows->pdata[i]);
    for (guint i = 0; i < rows->len; i++) {
        ClaRow *row = rows->pdata[i];

        if (cla_row_is_timed(row))
            assess(row, g_hash_table_lookup(by_context, row->context));
    }
}

double cla_ratio_margin(const ClaRow *row)
{
    return REACH * row->uncertainty;
}

void cla_ratio_add(ClaRatioSum *sum, const ClaRow *row, const ClaRow *base, double weight)
{
    double drift = hypot(row->drift, base->drift);

    sum->count++;
    sum->weights += weight;
    sum->logarithms +=
        weight * log(row->value / base->value) * (row->benchmark->per_second > 0 ? -1 : 1);
    sum->variances += weight * weight *
                      MAX(pow(row->uncertainty, 2) + pow(base->uncertainty, 2) - pow(drift, 2), 0);
    sum->drifts += weight * drift;
}

ClaRatio cla_ratio_mean(const ClaRatioSum *sum)
{
    double centre = sum->logarithms / sum->weights;
    double reach = REACH * hypot(sqrt(sum->variances), sum->drifts) / sum->weights;
    ClaRatio ratio = {exp(centre), exp(centre - reach), exp(centre + reach), CLA_SPEED_CLOSE,
                      reach / REACH};

    if (fabs(centre) > reach)
        ratio.change = centre > 0 ? CLA_SPEED_FASTER : CLA_SPEED_SLOWER;
    return ratio;
}

ClaRatio cla_ratio_of(const ClaRow *row, const ClaRow *base)
{
    ClaRatioSum sum = {0};

    cla_ratio_add(&sum, row, base, 1);
    return cla_ratio_mean(&sum);
}

gboolean cla_ratio_stands_out(ClaRatio ratio, guint among)
{
    /* The normal tail at this reach is at most that at REACH, over @among. */
    double reach = sqrt(REACH * REACH + 2 * log(MAX(among, 1)));

    return MAX(log(ratio.low), -log(ratio.high)) > (reach - REACH) * ratio.error;
}
