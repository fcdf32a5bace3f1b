/* The control for a failure under the user's build options or variables: the job without them. */
#pragma once

#include "engine/supervisor/runner-setup.h"

/* Remembers what it has shown on one context, since a bad setting fails job after job. */
typedef struct ClaSettingsControl ClaSettingsControl;

/* @setup must outlive it. */
ClaSettingsControl *cla_settings_control_new(const ClaRunnerSetup *setup);

/* If @job passes without a setting, says so in @failure, a misbehaviour; and makes it a fault of
 * the user, unless no healthy SDK would fail so with that setting. */
void cla_settings_control_run(ClaSettingsControl *control, const ClaJob *job, ClaAttempt *failure);

void cla_settings_control_free(ClaSettingsControl *control);
