#include "analysis/metric.h"

#include "analysis/ratio.h"
#include "base/text.h"

#include <math.h>

const char *const cla_better_names[] = {"", "more", "less", NULL};

#define READ(name, present, number)                                                                \
    static double read_##name(const ClaRow *row)                                                   \
    {                                                                                              \
        return (present) ? (double) (number) : NAN;                                                \
    }

static gboolean has_format(const ClaRow *row)
{
    return row->samples > 0 && row->benchmark && *row->benchmark->format;
}

READ(value, row->samples > 0, row->value)
READ(seconds, row->samples > 0, row->seconds)
READ(spread, row->samples > 0, row->spread)
READ(samples, row->samples > 0, row->samples)
READ(max_error, row->status == CLA_STATUS_OK, row->attempt->max_error)
READ(bandwidth, row->bandwidth > 0, row->bandwidth)
READ(conversion, has_format(row), row->conversion)
READ(rounds, row->samples > 0, row->rounds)
READ(margin, cla_row_is_timed(row), cla_ratio_margin(row))
READ(share, row->share > 0, row->share)
READ(clock, row->readings->clock > 0, row->readings->clock)
READ(power, row->readings->power > 0, row->readings->power)
READ(per_watt, row->per_watt > 0, row->per_watt)

const ClaMetric cla_metrics[] = {
    {"value", NULL, CLA_BETTER_NEITHER, .read = read_value},
    {"seconds", "s", CLA_BETTER_LESS, .read = read_seconds},
    {"spread", "", CLA_BETTER_LESS, .read = read_spread},
    {"samples", "", CLA_BETTER_NEITHER, .read = read_samples},
    {"max_error", "", CLA_BETTER_LESS, .read = read_max_error},
    {"bandwidth", "GB/s", CLA_BETTER_MORE, read_bandwidth, N_("Effective GB/s"), cla_text_figure},
    {"conversion_seconds", "s", CLA_BETTER_LESS, read_conversion, N_("Conversion"),
     cla_text_seconds},
    {"rounds", "", CLA_BETTER_NEITHER, .read = read_rounds},
    {"margin", "", CLA_BETTER_LESS, .read = read_margin},
    {"share", "", CLA_BETTER_MORE, .read = read_share},
    {"clock", "MHz", CLA_BETTER_NEITHER, read_clock, N_("Clock, MHz"), cla_text_figure},
    {"power", "W", CLA_BETTER_NEITHER, read_power, N_("Power, W"), cla_text_figure},
    {"per_watt", "value/W", CLA_BETTER_MORE, read_per_watt, N_("Per watt"), cla_text_figure},
    {0},
};

const ClaMetric *cla_metric_find(const char *name)
{
    for (const ClaMetric *metric = cla_metrics; metric->name; metric++)
        if (g_str_equal(metric->name, name))
            return metric;
    g_return_val_if_reached(cla_metrics);
}
