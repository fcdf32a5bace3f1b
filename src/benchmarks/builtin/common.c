/* The common functions. Three of them take integers too. */
#include "benchmarks/builtin/overloads.h"
#include "benchmarks/registry.h"

static long double clamp_of(ClaLane *lane)
{
    if (!(lane->y <= lane->z))
        return cla_lane_undefined(lane);
    return fminl(fmaxl(lane->x, lane->y), lane->z);
}

static long double if_finite(ClaLane *lane, long double result)
{
    return isfinite(lane->x) && isfinite(lane->y) ? result : cla_lane_undefined(lane);
}

static long double mix_of(ClaLane *lane)
{
    lane->undefined = lane->z < 0 || lane->z > 1;
    lane->slack = 1e-3L;
    return lane->x + (lane->y - lane->x) * lane->z;
}

static long double smoothstep_of(ClaLane *lane)
{
    long double share = fminl(fmaxl((lane->z - lane->x) / (lane->y - lane->x), 0), 1);

    lane->undefined = lane->x >= lane->y;
    lane->slack = 1e-5L;
    return share * share * (3 - 2 * share);
}

CLA_LANE_REFERENCE(degrees_of, x * 180 / M_PIl)
CLA_LANE_REFERENCE(radians_of, x / 180 * M_PIl)
CLA_LANE_REFERENCE(max_of, if_finite(lane, fmaxl(x, y)))
CLA_LANE_REFERENCE(min_of, if_finite(lane, fminl(x, y)))
CLA_LANE_REFERENCE(sign_of, isnan(x) ? 0 : copysignl(x != 0, x))
CLA_LANE_REFERENCE(step_of, !(y < x))

/* Only in the full profile's fp32 is there a limit, which is the reference's slack. */
#define BY_SLACK                                                                                   \
    {                                                                                              \
        1, CLA_NO_LIMIT, CLA_NO_LIMIT, CLA_NO_LIMIT, CLA_NO_LIMIT                                  \
    }

static const ClaBuiltin functions[] = {
    {"clamp", CLA_ALL_TYPES, "TTTT|TTtt", .lane = clamp_of},
    {"degrees", CLA_REAL_TYPES, "TT", {2, 2, 2, 2, 2}, .lane = degrees_of},
    {"max", CLA_ALL_TYPES, "TTT|TTt", .lane = max_of},
    {"min", CLA_ALL_TYPES, "TTT|TTt", .lane = min_of},
    {"mix", CLA_REAL_TYPES, "TTTT|TTTt", BY_SLACK, CLA_BUILTIN_EVERYDAY, .lane = mix_of},
    {"radians", CLA_REAL_TYPES, "TT", {2, 2, 2, 2, 2}, .lane = radians_of},
    {"sign", CLA_REAL_TYPES, "TT", .flags = CLA_BUILTIN_SIGNED_ZERO, .lane = sign_of},
    {"smoothstep", CLA_REAL_TYPES, "TTTT|TttT", BY_SLACK, CLA_BUILTIN_EVERYDAY,
     .lane = smoothstep_of},
    {"step", CLA_REAL_TYPES, "TTT|TtT", .lane = step_of},
    {0},
};

const ClaBenchmark cla_builtin_common = {
    .name = "builtin.common",
    .title = N_("Common functions"),
    .summary = N_("Checks clamp, min, max, mix, step and their kin."),
    .method = &cla_builtin_method,
    .detail =
        &(const ClaBuiltinTable){functions, cla_overloads_list_forms, .functions_per_program = 9},
};
