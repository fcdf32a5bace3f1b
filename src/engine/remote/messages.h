/* What two hosts say to each other. A message is a line of JSON with a "type", and with the members
 * of the record that is named here. All ids are the remote host's own.
 *
 * To the host:
 * - discover (ClaRequest): it answers with "system", or with "ended" if it cannot
 * - file (ClaFilePart), earlier (ClaAttempt): what the next run needs
 * - run (ClaRequest): it answers with "progress", "attempt" and "points", and at last with "ended"
 * - stop, skip: as the backend's commands
 * - ping
 *
 * From the host:
 * - system (ClaSystem), attempt (ClaAttempt), points (ClaPoints)
 * - progress, ping, ended (ClaUpdate) */
#pragma once

#include "model/run.h"

/* Each side pings the other this often. */
#define CLA_PING_SECONDS 1

typedef struct {
    ClaRecord record;
    ClaRun *run; /* with no attempts; a discovery needs only its plan */
    char **icd_paths;
    gint64 failure; /* the earlier attempt to diagnose, counted from 1; or 0 */
    gboolean own;   /* the run is the user's, so the libraries that it names may be loaded */
} ClaRequest;

typedef struct {
    ClaRecord record;
    GBytes *path;  /* that it has on the user's machine */
    gint64 offset; /* of the data */
    GBytes *data;
} ClaFilePart;

typedef struct {
    ClaRecord record;
    char *context; /* these are as in ClaProgress */
    ClaJob *job;
    double fraction;
    double seconds_left;
    gint64 pass;
    gboolean comparing;
    gboolean diagnosing;
    gboolean contended;
    double stalled; /* these as in ClaStall */
    double allowed;
    gboolean skippable;
    gboolean stopped; /* and these tell of the end */
    char *fault;
} ClaUpdate;

CLA_DECLARE_RECORD(ClaRequest, cla_request)
CLA_DECLARE_RECORD(ClaFilePart, cla_file_part)
CLA_DECLARE_RECORD(ClaUpdate, cla_update)

/* After so many seconds of silence, each side takes the connection for lost. @timeout is the
 * plan's. */
double cla_messages_silence_limit(double timeout);
