/* Rounds beyond the plan's. Each function adds the jobs of one more round to @turns, and returns
 * how many they are. @schedules holds a ClaSchedule for each context. */
#pragma once

#include "engine/measure/schedule.h"

/* For the figures that are still unsure. */
guint cla_extra_rounds_plan(const GPtrArray *schedules, ClaTurns *turns);

/* For a preset of one round, which cannot show how far rounds differ. */
guint cla_extra_rounds_plan_second_look(const GPtrArray *schedules, int rounds_done,
                                        ClaTurns *turns);
