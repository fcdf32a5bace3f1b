/* Carries the backend thread's news to the listener, in the listener's own thread and in order. The
 * functions mirror ClaBackendListener's, and keep or copy their arguments. */
#pragma once

#include "engine/backend.h"

typedef struct ClaMailbox ClaMailbox;

/* Delivers in the calling thread's main context. */
ClaMailbox *cla_mailbox_new(const ClaBackendListener *listener, gpointer data);

/* Frees @mailbox; what is undelivered is dropped. Call it in the listener's thread. */
void cla_mailbox_close(ClaMailbox *mailbox);

void cla_mailbox_discovering(ClaMailbox *mailbox, const ClaSystem *system, char *const *pending);
void cla_mailbox_discovered(ClaMailbox *mailbox, const ClaSystem *system, const GError *error);
void cla_mailbox_progress(ClaMailbox *mailbox, const ClaProgress *progress);

/* Appends @attempt, unless it is NULL, to @run on delivery. */
void cla_mailbox_run_changed(ClaMailbox *mailbox, ClaRun *run, const ClaAttempt *attempt);

/* Gives @run its @ending on delivery. The listener is not called. */
void cla_mailbox_run_closed(ClaMailbox *mailbox, ClaRun *run, ClaEnding ending);

void cla_mailbox_run_ended(ClaMailbox *mailbox, const ClaRun *run, const char *path,
                           gboolean stopped, const GError *error);
