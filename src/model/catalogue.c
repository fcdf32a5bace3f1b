#include "model/catalogue.h"

static const char *const rank_names[] = {"headline", "quick", "standard", NULL};

static const ClaField cla_parameter_fields[] = {
    CLA_FIELD(ClaParameter, variant, LINE, NULL),
    CLA_FIELD(ClaParameter, name, LINE, NULL),
    CLA_FIELD(ClaParameter, values, INTEGERS, NULL),
};
CLA_DEFINE_RECORD(ClaParameter, cla_parameter);

static const ClaField cla_benchmark_info_fields[] = {
    CLA_FIELD(ClaBenchmarkInfo, name, LINE, NULL),
    CLA_FIELD(ClaBenchmarkInfo, family, LINE, NULL),
    CLA_FIELD(ClaBenchmarkInfo, title, LINE, NULL),
    CLA_FIELD(ClaBenchmarkInfo, summary, LINE, NULL),
    CLA_FIELD(ClaBenchmarkInfo, unit, LINE, NULL),
    CLA_FIELD(ClaBenchmarkInfo, size_label, LINE, NULL),
    CLA_FIELD(ClaBenchmarkInfo, size_unit, LINE, NULL),
    CLA_FIELD(ClaBenchmarkInfo, format, LINE, NULL),
    CLA_FIELD(ClaBenchmarkInfo, cases, LINES, NULL),
    CLA_FIELD(ClaBenchmarkInfo, precisions, BITS, cla_precision_names),
    CLA_FIELD(ClaBenchmarkInfo, rank, ENUM, rank_names),
    CLA_FIELD(ClaBenchmarkInfo, per_second, NUMBER, NULL),
    CLA_FIELD(ClaBenchmarkInfo, takes_matrix, BOOLEAN, NULL),
    CLA_FIELD(ClaBenchmarkInfo, takes_shape, BOOLEAN, NULL),
    CLA_FIELD(ClaBenchmarkInfo, needs_matrix_units, BOOLEAN, NULL),
    CLA_FIELD(ClaBenchmarkInfo, shows_all_cases, BOOLEAN, NULL),
    CLA_FIELD(ClaBenchmarkInfo, maps_caches, BOOLEAN, NULL),
    CLA_FIELD(ClaBenchmarkInfo, sizes, INTEGERS, NULL),
    CLA_FIELD(ClaBenchmarkInfo, cpu_size, INTEGER, NULL),
    CLA_FIELD(ClaBenchmarkInfo, gpu_size, INTEGER, NULL),
    CLA_FIELD(ClaBenchmarkInfo, simulator_size, INTEGER, NULL),
    CLA_FIELD(ClaBenchmarkInfo, trial_size, INTEGER, NULL),
    CLA_FIELD(ClaBenchmarkInfo, growth, NUMBER, NULL),
    {"knobs", CLA_FIELD_RECORDS, offsetof(ClaBenchmarkInfo, parameters), &cla_parameter_type},
    CLA_FIELD(ClaBenchmarkInfo, any_local_size, BOOLEAN, NULL),
};
CLA_DEFINE_RECORD(ClaBenchmarkInfo, cla_benchmark_info);
