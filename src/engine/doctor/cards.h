/* Why no SDK offers a GPU that the machine has. */
#pragma once

#include "engine/doctor/checkup.h"

/* Gives one cause for each, unless that of its SDK has been given. */
void cla_cards_examine(ClaCheckup *checkup);
