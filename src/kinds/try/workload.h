/* A real program as a benchmark: a small job of our own making, and how to judge what comes of it.
 * Each works in a lasting folder of its own, so the user's settings play no part. */
#pragma once

#include "kinds/try/outputs.h"
#include "model/system.h"

#define CLA_WORKLOADS(X) X(darktable) X(ffmpeg) X(hashcat)

typedef struct {
    const char *name;
    const char *executable;
    const char *summary; /* what its time is of; untranslated */
    /* Writes its inputs into @folder; or NULL. */
    gboolean (*write_inputs)(const char *folder, GError **error);
    /* Adds its arguments, for @context, or with NULL for its own CPU path. It starts in the folder.
     */
    void (*add_arguments)(GStrvBuilder *words, const ClaContext *context);
    int exit_status;    /* when all is well */
    const char *result; /* the file that it writes there */
    /* Whether @result is right. NULL if it is held against that of its own CPU path. */
    gboolean (*check)(GBytes *result);
    ClaPixelLeeway leeway; /* for the latter */
    /* A regular expression for the seconds that it prints, which leave out its start. With @work,
     * it prints a rate, and the seconds are those of so much work. */
    const char *figure;
    double work;
    const char *complaint; /* another, for what it prints when it gives up on OpenCL */
} ClaWorkload;

#define CLA_DECLARE_WORKLOAD(name) extern const ClaWorkload cla_workload_##name;
CLA_WORKLOADS(CLA_DECLARE_WORKLOAD)

const ClaWorkload *cla_workload_find(const char *name, GError **error);

/* The path of the file @name in its folder. The caller frees the result. */
char *cla_workload_path(const ClaWorkload *workload, const char *name);

/* Makes the folder, with the inputs. It is the caller's alone until that closes the result, which
 * is a file descriptor or −1. */
int cla_workload_prepare(const ClaWorkload *workload, GError **error);

/* As cla_subject_list_words(). */
GStrv cla_workload_list_words(const ClaWorkload *workload, const ClaContext *context,
                              const char *home);

/* The seconds by what it has @printed; or 0. */
double cla_workload_read_seconds(const ClaWorkload *workload, const char *printed);

/* The first line of @printed that is a complaint; or NULL. The caller frees it. */
char *cla_workload_find_complaint(const ClaWorkload *workload, const char *printed);

/* For write_inputs(). */
gboolean cla_workload_write(const char *folder, const char *name, const GString *contents,
                            GError **error);
