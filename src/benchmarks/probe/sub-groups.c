/* An SDK may deal work-items out to sub-groups as it likes, so the host takes the kernel's word for
 * which sub-group each is in, and checks that all else follows from that. */
#include "benchmarks/probe/probe.h"
#include "benchmarks/registry.h"

/* Where sub-groups have 32 or 64 work-items, this leaves one of them short. */
#define GROUP 48

/* As in sub-groups.cl. */
enum {
    SUB_GROUP,
    PLACE,
    SIZE,
    SUM,
    SCAN,
    BROADCAST,
    OUTPUTS
};

static ClaProgram build(ClaTask *task)
{
    const ClaDevice *device = task->abilities;
    const char *options = "";

    if (!cla_program_has_extension(task, "cl_intel_subgroups")) {
        cla_probe_require(task,
                          device->sub_groups ||
                              (cla_program_has_extension(task, "cl_khr_subgroups") &&
                               (device->version >= 30 || device->language_version >= 20)),
                          "sub-groups");
        options = device->version >= 30 ? "-cl-std=CL3.0" : "-cl-std=CL2.0";
    }
    return cla_program_build(
        task, &(ClaBuild){cla_probe_source(task, "sub-groups"), options, .group = 1});
}

static ClaRange choose_range(ClaTask *task, ClaProgram program)
{
    gsize group = MIN(cla_steps_find_group_limit(task, program, "probe"), GROUP);

    return (ClaRange) CLA_PROBE_GROUPS(4 * group, group);
}

static void expect_item(const ClaProbeLaunch *launch, gsize item, guint32 *out)
{
    gsize local = launch->range.local[0];
    const double *own = launch->out + OUTPUTS * item;

    out[SUB_GROUP] = (guint32) MIN(own[SUB_GROUP], local - 1);
    for (gsize i = item - item % local; i < item - item % local + local; i++) {
        const double *other = launch->out + OUTPUTS * i;

        if (other[SUB_GROUP] != own[SUB_GROUP])
            continue;
        out[PLACE] += i != item && other[PLACE] <= own[PLACE];
        out[SIZE]++;
        out[SUM] += launch->in[i];
        out[SCAN] += other[PLACE] <= own[PLACE] ? launch->in[i] : 0;
        out[BROADCAST] += other[PLACE] == 0 ? launch->in[i] : 0;
    }
}

static void expect(const ClaProbeLaunch *launch, guint32 *out)
{
    for (gsize item = 0; item < launch->items; item++)
        expect_item(launch, item, out + OUTPUTS * item);
}

const ClaBenchmark cla_probe_sub_groups = {
    .name = "probe.sub-groups",
    .title = N_("Sub-groups"),
    .summary = N_("Sums, scans and broadcasts within sub-groups."),
    .any_local_size = TRUE,
    .detail = &(const ClaIntegerProbe){.build = build,
                                       .choose_range = choose_range,
                                       .outputs_each = OUTPUTS,
                                       .expect = expect},
    .method = &cla_integer_probe_method,
};
