/* Taking in what a step of a dispute has shown, from the @count @reruns that it asked for. Each
 * then joins the sides whose difference has gone. */
#pragma once

#include "engine/kernels/dispute.h"
#include "engine/kernels/reruns.h"

/* Of the same launch once more. */
void cla_weigh_repeats(ClaDispute *dispute, ClaRerun *const *reruns, guint count);

/* With the work-items numbered backwards. */
void cla_weigh_backwards(ClaDispute *dispute, ClaRerun *const *reruns, guint count);

/* With one more freedom taken away. */
void cla_weigh_control(ClaDispute *dispute, ClaRerun *const *reruns, guint count);

/* Of the other families of SDKs on each side, under the controls so far. */
void cla_weigh_seconders(ClaDispute *dispute, ClaRerun *const *reruns, guint count);

/* With inputs and functions moved by the error that they may have. */
void cla_weigh_nudges(ClaDispute *dispute, ClaRerun *const *reruns, guint count);

/* After the last step: joins the sides that are alike by a guess at their type or order. */
void cla_weigh_guesses(ClaDispute *dispute);
