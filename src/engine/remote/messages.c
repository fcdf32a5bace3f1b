#include "engine/remote/messages.h"

#define LEAST_SILENCE 5
#define MOST_SILENCE 30

static const ClaField cla_request_fields[] = {
    CLA_FIELD(ClaRequest, run, RECORD, &cla_run_type),
    CLA_FIELD(ClaRequest, icd_paths, LINES, NULL),
    CLA_FIELD(ClaRequest, failure, INTEGER, NULL),
    CLA_FIELD(ClaRequest, own, BOOLEAN, NULL),
};
CLA_DEFINE_RECORD(ClaRequest, cla_request);

static const ClaField cla_file_part_fields[] = {
    CLA_FIELD(ClaFilePart, path, BYTES, NULL),
    CLA_FIELD(ClaFilePart, offset, INTEGER, NULL),
    CLA_FIELD(ClaFilePart, data, BYTES, NULL),
};
CLA_DEFINE_RECORD(ClaFilePart, cla_file_part);

static const ClaField cla_update_fields[] = {
    CLA_FIELD(ClaUpdate, context, LINE, NULL),
    CLA_FIELD(ClaUpdate, job, RECORD, &cla_job_type),
    CLA_FIELD(ClaUpdate, fraction, NUMBER, NULL),
    CLA_FIELD(ClaUpdate, seconds_left, NUMBER, NULL),
    CLA_FIELD(ClaUpdate, pass, INTEGER, NULL),
    CLA_FIELD(ClaUpdate, comparing, BOOLEAN, NULL),
    CLA_FIELD(ClaUpdate, diagnosing, BOOLEAN, NULL),
    CLA_FIELD(ClaUpdate, contended, BOOLEAN, NULL),
    CLA_FIELD(ClaUpdate, stalled, NUMBER, NULL),
    CLA_FIELD(ClaUpdate, allowed, NUMBER, NULL),
    CLA_FIELD(ClaUpdate, skippable, BOOLEAN, NULL),
    CLA_FIELD(ClaUpdate, stopped, BOOLEAN, NULL),
    CLA_FIELD(ClaUpdate, fault, LINE, NULL),
};
CLA_DEFINE_RECORD(ClaUpdate, cla_update);

double cla_messages_silence_limit(double timeout)
{
    return timeout > 0 ? CLAMP(timeout, LEAST_SILENCE, MOST_SILENCE) : MOST_SILENCE;
}
