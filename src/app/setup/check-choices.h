/* What a check runs: how often, and which of the user's kernels. */
#pragma once

#include "model/plan.h"

#include <gtk/gtk.h>

G_DECLARE_FINAL_TYPE(ClaCheckChoices, cla_check_choices, CLA, CHECK_CHOICES, GtkBox)

int cla_check_choices_get_repeat(ClaCheckChoices *self);

/* Lists the file or folder @path once it has been read, or says what is wrong with it. */
void cla_check_choices_add(ClaCheckChoices *self, const char *path);

/* Reads the listed files anew, into @plan. The result is a GTask that gives @plan with a reference.
 */
void cla_check_choices_read_async(ClaCheckChoices *self, ClaPlan *plan,
                                  GAsyncReadyCallback callback);
