#include "model/number-format.h"

#define ROW(id, name, ...) {__VA_ARGS__},
const ClaNumberFormat cla_number_formats[] = {CLA_NUMBER_FORMATS(ROW)};

#define NAME(id, name, ...) name,
const char *const cla_precision_names[] = {CLA_NUMBER_FORMATS(NAME) NULL};
