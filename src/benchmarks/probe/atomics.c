/* Probes of counters that many work-items update at once. */
#include "benchmarks/probe/probe.h"
#include "benchmarks/registry.h"

#define GROUPS_OF_16 CLA_PROBE_GROUPS(256, 16)
#define COMMON .any_local_size = TRUE, .method = &cla_integer_probe_method

static void expect_counters(const ClaProbeLaunch *launch, guint32 *out)
{
    for (gsize i = 0; i < launch->items; i++) {
        out[0] += launch->in[i];
        out[1]++;
        out[2] = MAX(out[2], launch->in[i]);
        out[3] ^= launch->in[i];
        out[4] |= 1U << launch->in[i] % 24;
    }
    out[5] = 7;
    out[6] = 1;
}

const ClaBenchmark cla_probe_atomics = {
    .name = "probe.atomics",
    .title = N_("Atomics"),
    .summary = N_("Updates 32-bit counters from many work-items at once."),
    .cases = (const char *const[]){"global", "local", NULL},
    .detail = (const ClaIntegerProbe[]){{"global", "global-atomics", GROUPS_OF_16, .zeroed = TRUE,
                                         .expect = expect_counters},
                                        {"local", "local-atomics", GROUPS_OF_16, .shares = TRUE,
                                         .expect = cla_probe_expect_sums}},
    COMMON,
};

static guint64 widen(const ClaProbeLaunch *launch, gsize item)
{
    return (guint64) launch->in[item] << 32 | launch->in[item + 1];
}

static void expect_base(const ClaProbeLaunch *launch, guint32 *out)
{
    guint64 counters[] = {0, -(guint64) launch->items, 7ULL << 40, 1};

    for (gsize i = 0; i < launch->items; i++)
        counters[0] += widen(launch, i);
    memcpy(out, counters, sizeof counters);
}

static void expect_extended(const ClaProbeLaunch *launch, guint32 *out)
{
    guint64 counters[3] = {0};

    for (gsize i = 0; i < launch->items; i++) {
        counters[0] = MAX(counters[0], widen(launch, i));
        counters[1] ^= widen(launch, i);
        counters[2] |= 1ULL << launch->in[i] % 56;
    }
    memcpy(out, counters, sizeof counters);
}

const ClaBenchmark cla_probe_atomics_64 = {
    .name = "probe.atomics-64",
    .title = N_("64-bit atomics"),
    .summary = N_("Updates 64-bit counters from many work-items at once."),
    .cases = (const char *const[]){"base", "extended", NULL},
    .detail =
        (const ClaIntegerProbe[]){{"base", "atomics-64", GROUPS_OF_16, "cl_khr_int64_base_atomics",
                                   .zeroed = TRUE, .expect = expect_base},
                                  {"extended", "atomics-64-extended", GROUPS_OF_16,
                                   "cl_khr_int64_extended_atomics", .zeroed = TRUE,
                                   .expect = expect_extended}},
    COMMON,
};
