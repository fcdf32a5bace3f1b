/* The doctor holds what other programs see against what Clarena sees, and gives each gap a cause
 * and a cure. A cure that is a variable or a choice of SDKs is tried first. */
#pragma once

#include "present/document/document.h"

#include <gio/gio.h>

typedef struct {
    ClaDocument *document;
    GPtrArray *verdicts; /* of ClaProgramVerdict */
} ClaDoctorReport;

/* Whether the system has an ICD loader, without which even discovery may fail. */
gboolean cla_doctor_finds_loader(void);

/* Examines this machine in a thread. @system has all its SDKs; it may be NULL if there is no
 * loader. @programs are known names, or none for those that are installed. @timeout is as in
 * ClaPlan. */
void cla_doctor_examine_async(const ClaSystem *system, char *const *programs, double timeout,
                              GCancellable *cancellable, GAsyncReadyCallback done, gpointer data);

/* The caller frees the result. */
ClaDoctorReport *cla_doctor_examine_finish(GAsyncResult *result, GError **error);
void cla_doctor_report_free(ClaDoctorReport *report);

/* Takes one look, and blocks for that. The ids of the contexts on this machine that other programs
 * do not see; the caller frees them. */
GStrv cla_doctor_list_unseen(const ClaSystem *system);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaDoctorReport, cla_doctor_report_free)
