/* What a worker says to one request. A driver shares its process, so none of it is trusted. */
#pragma once

#include "core/attempt.h"
#include "core/protocol.h"
#include "core/system.h"

typedef struct {
    ClaSystem *system;  /* NULL unless it was sent */
    gint64 size;        /* 0 unless it was sent */
    ClaAttempt *result; /* NULL unless it was sent */
    /* Never NULL. If the worker died, hung or was stopped, it says so, and where. */
    ClaAttempt *done;
} ClaAnswer;

/* Adds the message on @line to @answer, or replaces *@announcement. FALSE if it is no message. */
gboolean cla_answer_take(ClaAnswer *answer, ClaAnnouncement **announcement, const char *line);

void cla_answer_clear(ClaAnswer *answer);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClaAnswer, cla_answer_clear)
