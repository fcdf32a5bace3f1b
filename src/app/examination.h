/* The doctor's examination of this machine, which the pages share. There is one for each discovery,
 * made when a page first wants it and never during a run. It emits "changed" whenever what it has
 * to show may have. */
#pragma once

#include "app/run-controller.h"

G_DECLARE_FINAL_TYPE(ClaExamination, cla_examination, CLA, EXAMINATION, GObject)

/* @controller must be open until the result is closed. */
ClaExamination *cla_examination_new(ClaRunController *controller);

/* Stops what is going on. No signal follows. */
void cla_examination_close(ClaExamination *self);

/* The doctor's findings, which @self owns. While there are none it returns NULL, says why in
 * *@status, and begins if it can. */
ClaDocument *cla_examination_ask(ClaExamination *self, const char **status);
